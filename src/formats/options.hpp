// Checks that the options for reading agree with each other, and with the input's format.
#pragma once

#include <gridwalk/load.hpp>
#include <string_view>

namespace gridwalk::detail {

/// Throws on what is wrong whatever the input holds.
void check_options(const LoadOptions& options);

void check_format(const LoadOptions& options, Format format, std::string_view name);

}  // namespace gridwalk::detail

// Checks that the options for reading agree with each other, and with the input's format.
#pragma once

#include <gridwalk/load.hpp>
#include <string_view>

#include "formats/reading.hpp"

namespace gridwalk::detail {

/// Throws on what is wrong whatever the input holds.
void check_options(const LoadOptions& options, Caller caller);

void check_format(const LoadOptions& options, Format format, std::string_view name, Caller caller);

/// The preset that the options name, or the plainest rules.
inline Rules preset_of(const LoadOptions& options) {
  if (options.rules.empty()) return {};
  return Rules::preset(options.rules);
}

}  // namespace gridwalk::detail

// Works out how a problem writes its inputs, from its sample and from the flags.
#pragma once

#include <optional>
#include <string_view>

#include "front/generate/puzzle.hpp"

namespace gridwalk::front {

/// Sets the form's size line, separator, wall and tiles, and the options under which its inputs are
/// read. Returns whether they should have walls. Throws Error if the sample is malformed.
bool find_form(const std::optional<std::string_view>& sample, std::string_view name,
               InputForm& form, LoadOptions& options);

}  // namespace gridwalk::front

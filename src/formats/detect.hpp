// Tells cards, boards and tables apart.
#pragma once

#include <gridwalk/load.hpp>

#include "formats/text.hpp"

namespace gridwalk::detail {

/// The format that most of the first lines are in. Throws where rows of digits could be a board or
/// a column of numbers.
Format detect_format(const Text& text, const LoadOptions& options);

}  // namespace gridwalk::detail

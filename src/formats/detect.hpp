// Tells cards, boards and tables apart.
#pragma once

#include <gridwalk/load.hpp>

#include "formats/text.hpp"

namespace gridwalk::detail {

/// Goes by the middle one of the first rows, which is neither a title nor a footnote. Throws where
/// rows of digits could be a board or a column of numbers.
Format detect_format(const Text& text, const LoadOptions& options);

}  // namespace gridwalk::detail

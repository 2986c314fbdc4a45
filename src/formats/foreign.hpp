// Names the kinds of file that are not read.
#pragma once

#include <string>
#include <string_view>

namespace gridwalk::detail {

/// What the file is and the way to convert it, or nothing if it is no such kind.
std::string name_foreign_file(std::string_view content);

/// The same for decoded text, where a grid or a sequence is expected.
std::string name_foreign_text(std::string_view content);

}  // namespace gridwalk::detail

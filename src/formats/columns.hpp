// Keeps the columns that the user names.
#pragma once

#include <gridwalk/load.hpp>
#include <string>
#include <vector>

#include "formats/layout.hpp"

namespace gridwalk::detail {

/// Sets the layout's places. A choice is a name in the header, a number from 1, or a range of
/// those.
void keep_columns(const Text& text, const std::vector<std::string>& choices, Layout& layout);

/// The names of the columns that are kept, from the header or NumPy's comment. Empty if neither.
std::vector<std::string> names_of_columns(const Layout& layout);

/// Keeps columns of a grid that has been read whole, and has no header. `name` is the file's.
void keep_columns(std::string_view name, const std::vector<std::string>& choices, Grid& grid);

}  // namespace gridwalk::detail

// Which lines and columns of a table, or of a hand of cards, hold its cells.
#pragma once

#include <cstdint>
#include <gridwalk/load.hpp>
#include <string_view>
#include <vector>

#include "formats/heading.hpp"
#include "formats/reading.hpp"

namespace gridwalk::detail {

struct Layout {
  /// In place of a column's place among those that are kept.
  static constexpr std::int32_t unread = -1;
  static constexpr std::int32_t no_numbers = -2;  ///< Passed over, as long as that stays true.

  /// The place of any column, also past the end of `places`.
  [[nodiscard]] std::int64_t place_of(std::int64_t column) const {
    const std::int64_t past = column - std::ssize(places);
    return past < 0 ? places[column] : open_ended ? width + past : no_numbers;
  }

  Dialect dialect;
  Heading heading = {};
  std::string_view rest = {};  ///< The text from the first row on.
  std::vector<std::int32_t> places = {};
  std::int64_t width = 0;      ///< How many of `places` are kept.
  bool open_ended = false;     ///< Further columns are kept too.
  bool triangle = false;       ///< The first row has one cell, and each next row one more.
  bool ragged = false;         ///< Each row has a length of its own.
  bool may_be_labels = false;  ///< The first column is kept, and no flag says that it should be.
  bool has_index = false;      ///< The header leaves the first column without a name.
  bool keeps_gaps = false;     ///< A row of empty cells is a row.
  bool is_bare = false;        ///< See FileFacts.
};

/// Works it out from the first lines, and notes what is passed over. Throws where they have two
/// readings. With `any_separator` in the dialect, the cells are cards.
Layout find_layout(Text& text, LoadOptions options, Dialect dialect, const Reading& reading);

}  // namespace gridwalk::detail

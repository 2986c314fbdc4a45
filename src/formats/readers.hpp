// The reader of each format. `load.cpp` chooses among them.
#pragma once

#include <gridwalk/load.hpp>
#include <string>
#include <vector>

#include "formats/brackets.hpp"
#include "formats/number.hpp"
#include "formats/text.hpp"

namespace gridwalk::detail {

/// Tells cards, boards and tables apart by the middle one of the first rows, which is neither a
/// title nor a footnote. Throws where rows of digits could be a board or a column of numbers.
Format detect_format(const Text& text, const LoadOptions& options);

/// A set comes as a view for each series, and anything else as one view.
Grid read_table(Text& text, const LoadOptions& options, const Reading& reading);
Grid read_nested_table(Text& text, const LoadOptions& options, const Opening& opening);
/// Each row of the one view becomes a view of its own with one column, or else each column does.
void split_into_series(Grid& grid, bool by_column);

/// Among cards, a card stands where a table has a number.
CellKind card_kind_of(std::string_view cell);
Grid read_cards(Text& text, const LoadOptions& options);
/// Its rules are `rules` with the start and end tiles.
Grid read_board(Text& text, const LoadOptions& options, Rules rules);

/// For the games: each string is exactly one row, and a board has no wall at its top-left.
/// Messages give places as <rows>:row:column, from 1.
Grid cards_from_rows(const std::vector<std::string>& rows);
Grid board_from_rows(const std::vector<std::string>& rows);

/// These hold input to what the contests allow. The readers check that the rows match the size.
void check_contest_cards(const Text& text);
void check_contest_board(const Text& text);

bool is_npy(std::string_view content);
/// Views the bytes in place if they have an owner and the machine's byte order, else copies them.
/// With `allow_1d`, such an array is read as one row.
Grid read_npy(const Bytes& bytes, std::string_view name, bool allow_1d = false);

/// An ESRI ASCII grid: lines of a key and a value, then the cells from north to south.
bool is_asc(std::string_view content);
Grid read_asc(const Text& text, std::optional<bool> degrees);

bool is_moving_ai_map(std::string_view content);
Grid read_moving_ai_map(const Text& text);

struct Queries {
  std::vector<Cell> starts;
  std::vector<Cell> ends;
};

/// A Moving AI scenario, or lines of ROW,COL ROW,COL. Throws on a cell that is off the grid.
Queries read_queries(const Text& text, const GridView& grid);

}  // namespace gridwalk::detail

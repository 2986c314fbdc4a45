#include <cmath>

#include "cells/stored.hpp"
#include "formats/ambiguity.hpp"
#include "formats/columns.hpp"
#include "formats/number_store.hpp"
#include "formats/options.hpp"
#include "formats/readers.hpp"
#include "formats/rows.hpp"

namespace gridwalk::detail {
namespace {

// A sequence has no walls, so x is a name like any other.
CellKind kind_in_sequence(std::string_view cell) {
  return cell == "x" || cell == "X" || cell == "#" ? CellKind::word : kind_of(cell);
}

std::string fault_of(const Text& text, std::string_view cell, char decimal_mark, Content content) {
  const CellKind kind = kind_of(cell);
  if (content != Content::grid && kind <= CellKind::missing) {
    return concat(cell.empty() ? "this cell is empty" : concat(quote(cell), " is a missing value"),
                  ", and a sequence can have no gaps");
  }
  if (kind != CellKind::number || parse_number(cell, decimal_mark).kind != Number::invalid)
    return number_fault(cell);
  const bool comma = decimal_mark == ',';
  return concat(quote(cell), " is not a number where the decimal mark is a ",
                comma ? "comma" : "point", " (a file has one; ",
                text.word({"decimal", comma ? "point" : "comma"}), " names the other)");
}

// Gives each row of `grid`, whose cells start at `starts`, a view with one column.
void split_ragged(Grid& grid, const std::vector<std::int64_t>& starts) {
  grid.views.resize(starts.size() - 1, GridView(grid.views[0]));
  for (std::size_t row = 0; row < grid.views.size(); ++row) {
    GridView& view = grid.views[row];
    view.data = address_of(view, starts[row], 0);
    view.rows = starts[row + 1] - starts[row];
  }
}

}  // namespace

Grid read_table(Text& text, const LoadOptions& options, const Reading& reading) {
  const Content content = reading.content;
  const Layout layout =
      find_layout(text, options, {content == Content::grid ? kind_of : kind_in_sequence}, reading);
  const char mark = options.decimal ? *options.decimal : settle_decimal_mark(text, layout);
  const char separator = layout.dialect.separator;
  NumberStore store(options.nodata);
  store.reserve(likely_cells(layout));
  std::vector<std::int64_t> starts{0};
  RowSink sink{.plain_row =
                   [&](std::string_view row, std::int64_t width) {
                     return store.add_plain_row(row, separator, mark, width);
                   },
               .cell =
                   [&](std::string_view cell) {
                     if (separator == ' ' && layout.heading.width > 1 && has_grouping_space(cell))
                       return false;
                     Number number = parse_number(cell, mark);
                     if (number.kind == Number::wall && content != Content::grid) return false;
                     // A search passes over gaps, and in a set they pad the shorter series.
                     if (number.kind == Number::invalid && content >= Content::recording &&
                         kind_of(cell) <= CellKind::missing)
                       number = {.kind = Number::real, .value = NAN};
                     return store.add(number, cell);
                   },
               .fault = [&](std::string_view cell) { return fault_of(text, cell, mark, content); }};
  if (layout.ragged) sink.end_row = [&] { starts.push_back(store.size()); };
  const std::int64_t rows = read_rows(text, layout, sink);
  const bool named = !layout.heading.header.empty();
  Grid grid;
  if (layout.ragged) {
    grid = store.finish({.rows = store.size(), .cols = 1});
    split_ragged(grid, starts);
    if (layout.may_be_labels || (layout.has_index && options.labels == true))
      refuse_classes(text, layout, grid.views);
    if (named) refuse_rising_column(text, layout, grid.views);
  } else {
    const std::int64_t cols = layout.triangle ? rows : layout.width;
    check_size(text, layout.heading.size, rows, cols, cols > 1 && content == Content::grid);
    grid = store.finish({.rows = rows, .cols = cols, .triangle = layout.triangle});
    // Above two columns, a size line has the shape of a header.
    const std::optional<Size> size =
        named ? parse_size(layout.heading.header[0].text) : std::nullopt;
    if ((named && !layout.triangle && (!size || size->rows != rows)) || content != Content::grid)
      refuse_rising_column(text, layout, grid.views);
    if (is_one_sequence(content) && options.columns.empty() && options.labels != false &&
        !reading.time_along_rows)
      refuse_clocks(text, layout, grid.views[0], options.nodata);
    if (options.by_column) split_into_series(grid, true);
  }
  store.check_exact(text);
  facts_of(grid).is_bare = layout.is_bare;
  if (content != Content::grid) facts_of(grid).names = names_of_columns(layout);
  return grid;
}

Grid read_nested_table(Text& text, const LoadOptions& options, const Opening& opening) {
  const auto size = read_preamble(text, opening.line, options.header != false);
  refuse_grouping_commas(text, opening.bracket);
  NumberStore store(options.nodata);
  const Dimensions shape =
      for_each_nested(text, opening, preset_of(options).triangular, [&](std::string_view cell) {
        if (!store.add(parse_number(cell), cell)) text.fail(cell, number_fault(cell));
      });
  check_size(text, size, shape.rows, shape.cols, shape.cols > 1);
  store.check_exact(text);
  return store.finish(shape);
}

void split_into_series(Grid& grid, bool by_column) {
  const GridView table = oriented(grid.views[0], {.transposed = !by_column});
  grid.views.assign(table.cols, table);
  for (std::int64_t col = 0; col < table.cols; ++col) {
    GridView& series = grid.views[col];
    series.data = address_of(table, 0, col);
    if (series.walls.data) series.walls.data += col * table.walls.col_stride;
    series.cols = 1;
  }
}

}  // namespace gridwalk::detail

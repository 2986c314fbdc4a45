#include "formats/series.hpp"

#include "base/bytes.hpp"
#include "cells/stored.hpp"
#include "formats/brackets.hpp"
#include "formats/npy.hpp"
#include "formats/table.hpp"

namespace gridwalk::detail {
namespace {

GridView without(GridView view, std::int64_t rows, std::int64_t cols) {
  view.data = address_of(view, rows, cols);
  if (view.walls.data)
    view.walls.data += rows * view.walls.row_stride + cols * view.walls.col_stride;
  view.rows -= rows;
  view.cols -= cols;
  return view;
}

// Turns the grids of an array, or of nested brackets, into sequences.
void arrange(Grid& grid, SeriesOptions series, std::string_view name) {
  if (grid.batch) {
    if (!series.many) fail(escaped(name), ": this has three dimensions, and a sequence one or two");
    if (series.labels)
      fail(escaped(name), ": this has three dimensions, so it has no column of labels");
    return;
  }
  const GridView table = without(grid.views[0], 0, series.labels ? 1 : 0);
  grid.views.assign(series.many ? table.rows : 1, table);
  for (std::int64_t row = 0; series.many && row < table.rows; ++row) {
    GridView one = without(table, row, 0);
    one.rows = 1;
    grid.views[row] = oriented(one, {.transposed = true});
  }
}

Grid read_series(const Bytes& bytes, const LoadOptions& options, SeriesOptions series,
                 std::string_view name) {
  Grid grid;
  if (options.format ? options.format == Format::npy : is_npy(bytes.content)) {
    grid = read_npy(bytes, name, true);
    arrange(grid, series, name);
  } else {
    if (is_npy(bytes.content)) fail(escaped(name), ": this is an npy file, not text");
    Text text(bytes.content, name);
    const LoadOptions as_table{.format = Format::table, .header = options.header};
    if (find_opening(text.content())) {
      grid = read_table(text, as_table);
      arrange(grid, series, name);
    } else {
      grid = read_series_table(text, as_table, series);
    }
    grid.warnings = std::move(text.warnings);
  }
  if (!series.many && grid.views[0].rows == 1)
    grid.views[0] = oriented(grid.views[0], {.transposed = true});
  return grid;
}

}  // namespace

Grid load_series(const std::filesystem::path& path, const LoadOptions& options,
                 SeriesOptions series) {
  return read_series(read_bytes(path), options, series, input_name(path));
}

Grid parse_series(std::string_view content, const LoadOptions& options, SeriesOptions series) {
  return read_series({content}, options, series, "<text>");
}

}  // namespace gridwalk::detail

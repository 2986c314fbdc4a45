#include "formats/series.hpp"

#include "base/bytes.hpp"
#include "cells/stored.hpp"
#include "formats/brackets.hpp"
#include "formats/input.hpp"
#include "formats/npy.hpp"
#include "formats/table.hpp"

namespace gridwalk::detail {
namespace {

// Turns the grids of an array, or of nested brackets, into sequences.
Grid arranged(Grid grid, const Input& input, bool many) {
  if (grid.batch && !many)
    fail(escaped(input.name), ": this has three dimensions, and a sequence one or two");
  input.drop_labels(grid);
  if (grid.batch || !many) return grid;
  const GridView table = grid.views[0];
  grid.views.assign(table.rows, table);
  for (std::int64_t row = 0; row < table.rows; ++row) {
    GridView& one = grid.views[row];
    one.data = address_of(table, row, 0);
    if (one.walls.data) one.walls.data += row * table.walls.row_stride;
    one.rows = 1;
    one = oriented(one, {.transposed = true});
  }
  return grid;
}

Grid read_series(const Input& input, bool many) {
  const LoadOptions as_table{
      .format = Format::table, .header = input.options.header, .labels = input.options.labels};
  Grid grid = input.wants_npy() ? arranged(read_npy(input.bytes, input.name, true), input, many)
                                : input.read_text([&](Text& text) {
                                    return find_opening(text.content())
                                               ? arranged(read_table(text, as_table), input, many)
                                               : read_series_table(text, as_table, many);
                                  });
  if (!many && grid.views[0].rows == 1)
    grid.views[0] = oriented(grid.views[0], {.transposed = true});
  return grid;
}

}  // namespace

Grid load_series(const std::filesystem::path& path, const LoadOptions& options, bool many,
                 const Reading& reading) {
  return read_series({read_bytes(path, reading.most_copied), input_name(path), options, reading},
                     many);
}

Grid parse_series(std::string_view content, const LoadOptions& options, bool many) {
  return read_series({{content}, "<text>", options, {}}, many);
}

}  // namespace gridwalk::detail

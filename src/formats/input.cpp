#include "formats/input.hpp"

#include <utility>

#include "cells/stored.hpp"
#include "formats/foreign.hpp"
#include "formats/npy.hpp"

namespace gridwalk::detail {

bool Input::wants_npy() const {
  return options.format ? options.format == Format::npy : is_npy(bytes.content);
}

Grid Input::read_text(const std::function<Grid(Text&)>& reader) const {
  if (is_npy(bytes.content)) fail(escaped(name), ": this is an npy file, not text");
  Text text(bytes.content, name, reading.wording);
  text.progress = reading.progress;
  if (const std::string foreign = name_foreign_text(text.content());
      !foreign.empty() && options.tiles.empty()) {
    text.fail(trim_front(text.content()), "this is ", foreign);
  }
  Grid grid = reader(text);
  grid.warnings = std::move(text.warnings);
  return grid;
}

void Input::drop_labels(Grid& grid) const {
  if (options.labels != true) return;
  if (grid.batch) fail(escaped(name), ": this has three dimensions, so it has no column of labels");
  GridView& view = grid.views[0];
  if (view.cols == 1) fail(escaped(name), ": there is nothing here but labels");
  view.data = address_of(view, 0, 1);
  if (view.walls.data) view.walls.data += view.walls.col_stride;
  --view.cols;
}

}  // namespace gridwalk::detail

#include "explain/render/picture.hpp"

#include <algorithm>

#include "explain/render/wording.hpp"

namespace gridwalk::detail {

void Picture::add(Shape shape) { shapes.push_back(std::move(shape)); }

void Picture::caption(Point at, const std::string& text, double text_size, Colour colour,
                      bool bold) {
  add(Label{at, text, text_size, colour, false, bold});
  reach(at + Point{columns_of(text) * text_size * (bold ? 0.62 : 0.54), text_size / 2});
}

void Picture::reach(Point point) {
  size = {std::max(size.x, point.x + border), std::max(size.y, point.y + border)};
}

void Picture::badge(Point centre, const std::string& text) {
  shapes.emplace_back(Box{centre, {7.0 * columns_of(text) + 8, 15}, 7.5, ink});
  shapes.emplace_back(Label{centre, text, 11, white});
}

Picture draw(const Scene& scene) {
  constexpr std::int64_t longest_side = 64;  // Beyond it, a page cannot hold legible cells.
  const Explanation& explanation = scene.explanation;
  const GridView& grid = explanation.problem.grid;
  Picture picture;
  picture.caption({border, 32}, outcome_of(explanation), 22, ink, true);
  picture.caption({border, 58}, heading_of(scene), 13, faint_ink);
  if (explanation.cells.empty() || std::max(grid.rows, grid.cols) > longest_side) {
    draw_heat_map(picture, explanation);
  } else {
    draw_cells(picture, scene);
  }
  return picture;
}

}  // namespace gridwalk::detail

// A small grid as two panels: the route, and the reason why it is best.
#include <algorithm>
#include <array>
#include <cmath>
#include <set>

#include "base/message.hpp"
#include "cells/cells.hpp"
#include "explain/render/axes.hpp"
#include "explain/render/picture.hpp"
#include "explain/render/pieces.hpp"
#include "explain/render/wording.hpp"

namespace gridwalk::detail {
namespace {

constexpr double gap = 22;
constexpr Colour plain_edge = 0xC5CCD3;
constexpr Colour route_fill = 0xFFF3D1;
constexpr Colour unreached_fill = 0xE9ECEF;

struct Panel {
  Picture& picture;
  const Scene& scene;
  Point corner;
  Point face;  // The size of a cell.

  [[nodiscard]] const Explanation& facts() const { return scene.explanation; }
  [[nodiscard]] const GridView& grid() const { return facts().problem.grid; }
  [[nodiscard]] Region cells() const { return all_cells(grid()); }

  [[nodiscard]] Point size() const {
    return {(face.x + gap) * grid().cols + gap, (face.y + gap) * grid().rows + gap};
  }

  [[nodiscard]] Point centre(Cell cell) const {
    return corner + face * 0.5 +
           Point{gap + (face.x + gap) * cell.col, gap + (face.y + gap) * cell.row};
  }

  // From the edge of one cell to the edge of another, `aside` from the line between their centres.
  void arrow(Cell from, Cell to, double width, Colour colour, double aside = 0) const {
    if (from == to) return;
    const Point span = centre(to) - centre(from);
    const Point inside =
        span * (0.5 / std::max(std::abs(span.x) / (face.x + 4), std::abs(span.y) / (face.y + 4)));
    const Point shift = Point{-span.y, span.x} * (aside / std::hypot(span.x, span.y));
    draw_arrow(picture, centre(from) + inside + shift, centre(to) - inside + shift, width, colour);
  }
};

bool is_on_route(const Explanation& explanation, Cell cell) {
  return explanation.best &&
         std::ranges::find(explanation.best->route, cell) != explanation.best->route.end();
}

void draw_ground(const Panel& panel, Colour colour, const std::string& title,
                 const std::string& note) {
  Picture& picture = panel.picture;
  picture.caption(panel.corner + Point{0, -34}, title, 15, ink, true);
  picture.caption(panel.corner + Point{0, -14}, note, 12, faint_ink);
  picture.add(Box{panel.corner + panel.size() * 0.5, panel.size(), 12, colour});
  picture.reach(panel.corner + panel.size());
}

// Draws a wall or a blank face. Returns whether there is a face to draw on.
bool draw_face(const Panel& panel, Cell cell, Colour fill) {
  const Point centre = panel.centre(cell);
  if (!panel.facts().at(cell).open) {
    if (label_of(panel.scene, cell).empty()) return false;
    panel.picture.add(Box{centre, panel.face + Point{8, 8}, 3, wall_colour});
    panel.picture.add(Label{centre, "#", 20, 0x9AA5B1});
    return false;
  }
  const bool visited = is_on_route(panel.facts(), cell);
  const double edge = visited ? 3 : 1;
  panel.picture.add(Box{centre, panel.face + Point{edge, edge} * 2, 6 + edge,
                        visited ? route_colour : plain_edge});
  panel.picture.add(Box{centre, panel.face, 6, fill});
  return true;
}

void draw_route(const Panel& panel, Colour colour) {
  if (!panel.facts().best) return;
  const Route& route = panel.facts().best->route;
  std::set<std::pair<Cell, Cell>> moves;
  for (std::size_t k = 1; k < route.size(); ++k) moves.emplace(route[k - 1], route[k]);
  for (const auto& [from, to] : moves) {
    panel.arrow(from, to, 4, colour, moves.contains({to, from}) ? 9 : 0);
  }
  const Point below{0, panel.face.y / 2 + 4};
  const auto tag = [&](Cell cell, const std::string& text) {
    // On the side that the route leaves free.
    const Cell under{cell.row + 1, cell.col};
    const bool taken = moves.contains({cell, under}) || moves.contains({under, cell});
    panel.picture.badge(panel.centre(cell) + below * (taken ? -1 : 1), text);
  };
  if (route.front() != route.back()) tag(route.back(), "end");
  tag(route.front(), route.front() == route.back() ? "start, end" : "start");
}

void draw_tile(const Panel& panel, Cell cell) {
  const Problem& problem = panel.facts().problem;
  const Point centre = panel.centre(cell);
  const Score value = value_of(problem, cell);
  const double worth = as_double(value);
  const std::string label = label_of(panel.scene, cell);
  const bool faded = !panel.facts().at(cell).reachable;
  const Colour colour = faded ? faint_ink : ink;
  const Point corner = centre + Point{4, 9} - panel.face * 0.5;
  const bool marbles = label.size() == 1 && label == to_string(value) && worth > 0;
  if (problem.goal == Goal::max && marbles) {
    draw_marbles(panel.picture, centre + Point{3, 3}, static_cast<int>(worth),
                 cell.row * 3 + cell.col, faded);
    panel.picture.add(Label{corner, label, 12, colour, false, true});
    return;
  }
  for (const Step exit : tile_at(problem.grid, cell).exits) {
    const Point way = Point{1.0 * exit.dcol, 1.0 * exit.drow};
    const Point unit = way * (1 / std::hypot(way.x, way.y));
    draw_arrow(panel.picture, centre + unit * 13, centre + unit * 26, 2, colour);
  }
  panel.picture.add(Label{centre, label, 20, label == "0" ? faint_ink : colour});
  if (worth != 0 && label != brief(value)) {
    panel.picture.add(Label{corner, brief(value), 12, colour, false, true});
  }
}

void draw_grid_panel(const Panel& panel) {
  const Explanation& explanation = panel.facts();
  const bool cards = !panel.scene.suits.empty();
  const bool tiles = has_tiles(panel.grid());
  const bool some_unreached = std::ranges::any_of(
      explanation.cells, [](const CellFacts& facts) { return facts.open && !facts.reachable; });
  draw_ground(panel,
              cards   ? 0x1E6B47
              : tiles ? 0xEFE3CE
                      : 0xF1F4F7,
              explanation.best ? "The best route" : "The grid",
              some_unreached                 ? "Grey cells are out of reach."
              : cards                        ? "A is 1, J is 11, Q is 12, K is 13."
              : explanation.problem.weighted ? "What a cell costs depends on the step."
                                             : "Each cell counts once.");
  panel.cells().for_each([&](Cell cell) {
    const Colour fill = is_on_route(explanation, cell)   ? route_fill
                        : explanation.at(cell).reachable ? white
                                                         : unreached_fill;
    if (!draw_face(panel, cell, fill)) return;
    if (cards) {
      draw_card(panel.picture, panel.centre(cell), label_of(panel.scene, cell));
    } else if (tiles) {
      draw_tile(panel, cell);
    } else {
      panel.picture.add(Label{panel.centre(cell), label_of(panel.scene, cell), 17});
    }
  });
  for (const Portal& portal : explanation.problem.portals) {
    panel.arrow(portal.from, portal.to, 1.5, 0x7048E8);
  }
  draw_route(panel, cards ? 0xFFD43B : route_colour);
}

void draw_totals_panel(const Panel& panel) {
  const Explanation& explanation = panel.facts();
  draw_ground(panel, 0xF1F4F7, "The best total from each cell to the end",
              explanation.problem.weighted ? "Work back from the end. Arrows show the best move."
                                           : "Work back from the end: own value + best neighbour.");
  panel.cells().for_each([&](Cell cell) {
    const bool visited = is_on_route(explanation, cell);
    if (!draw_face(panel, cell, visited ? route_fill : white)) return;
    const std::optional<Score>& total = explanation.at(cell).to_end;
    panel.picture.add(
        Label{panel.centre(cell), total ? brief(*total) : "-", 17, ink, true, visited});
  });
  panel.cells().for_each([&](Cell cell) {
    const std::optional<Cell>& next = explanation.at(cell).next;
    if (next && !is_on_route(explanation, cell)) panel.arrow(cell, *next, 1.5, faint_ink);
  });
  draw_route(panel, route_colour);
}

void draw_groups_panel(const Panel& panel) {
  constexpr std::array<Colour, 6> tints{0xA5D8FF, 0xB2F2BB, 0xEEBEFA, 0xFFEC99, 0x99E9F2, 0xFFC9C9};
  const Explanation& explanation = panel.facts();
  const std::vector<std::string> names = group_names(explanation);
  draw_ground(panel, 0xF1F4F7, "The best total from each cell onwards",
              "Cells with one letter all reach each other: one total.");
  const auto tint = [&](Cell cell) {
    const int group = explanation.at(cell).group;
    if (group < 0) return unreached_fill;
    return names[group].empty() ? white : tints[(names[group].back() - 'A') % tints.size()];
  };
  panel.cells().for_each([&](Cell cell) {
    const int group = explanation.at(cell).group;
    for (const Cell other : {Cell{cell.row, cell.col + 1}, Cell{cell.row + 1, cell.col}}) {
      if (group < 0 || !is_on_grid(panel.grid(), other.row, other.col)) continue;
      if (explanation.at(other).group != group) continue;
      const Point span = panel.centre(other) - panel.centre(cell);
      panel.picture.add(
          Box{panel.centre(cell) + span * 0.5, panel.face + span + Point{14, 14}, 12, tint(cell)});
    }
  });
  panel.cells().for_each([&](Cell cell) {
    const CellFacts& facts = explanation.at(cell);
    if (!draw_face(panel, cell, mix(tint(cell), white, facts.group < 0 ? 0 : 0.5))) return;
    const Point centre = panel.centre(cell);
    const bool known = facts.reachable && facts.to_end;
    panel.picture.add(Label{centre, known ? brief(*facts.to_end) : "-", 17, ink, true,
                            is_on_route(explanation, cell)});
    if (facts.group < 0 || names[facts.group].empty()) return;
    panel.picture.add(
        Label{centre + Point{4, 9} - panel.face * 0.5, names[facts.group], 12, ink, false, true});
  });
  draw_route(panel, route_colour);
}

}  // namespace

void draw_cells(Picture& picture, const Scene& scene) {
  const Explanation& explanation = scene.explanation;
  const bool tiles = has_tiles(explanation.problem.grid);
  Panel panel{picture,
              scene,
              {border + row_axis_width(explanation.problem.grid.rows), picture.size.y + 36},
              {52, tiles ? 58.0 : 44.0}};
  if (tiles) panel.face.x = 58;
  if (!scene.suits.empty()) panel.face.y = 72;
  panel.cells().for_each([&](Cell cell) {
    const int columns = std::max(columns_of(label_of(scene, cell)),
                                 columns_of(brief(explanation.at(cell).to_end.value_or(Score{}))));
    panel.face.x = std::max(panel.face.x, 11.0 * columns + 10);
  });
  draw_grid_panel(panel);
  const Point size = panel.size();
  const Point inset{gap / 2, gap / 2};
  draw_axes(picture, panel.corner + inset, size - inset * 2, panel.grid().rows, panel.grid().cols,
            gap / 2);

  if (size.x > 600 && size.x > size.y) {
    panel.corner.y += size.y + col_axis_height + 64;
  } else {
    panel.corner.x += std::max(size.x, 230.0) + 32;
  }
  if (explanation.problem.method == Method::collect) {
    draw_groups_panel(panel);
  } else {
    draw_totals_panel(panel);
  }
}

}  // namespace gridwalk::detail

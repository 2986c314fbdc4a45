// A small grid as two panels: the route, and the reason why it is best.
#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <set>

#include "base/message.hpp"
#include "explain/render/axes.hpp"
#include "explain/render/picture.hpp"
#include "explain/render/pieces.hpp"
#include "explain/render/wording.hpp"

namespace gridwalk::detail {
namespace {

constexpr std::int64_t most_roomy_side = 10;
constexpr Colour plain_edge = 0xC5CCD3;
constexpr Colour route_fill = 0xFFF3D1;
constexpr Colour unreached_fill = 0xE9ECEF;

struct Panel {
  Picture& picture;
  const Scene& scene;
  Point corner;
  Point face;  // The size of a cell.
  bool dense;  // Many cells must fit on a screen (20 x 20 marbles on 1366 x 768), so they have
               // numbers and no drawings.
  double gap = dense ? 5 : 22;
  std::vector<double> widths = {};  // Of each column's cells, if they differ from `face`.

  [[nodiscard]] Point face_of(Cell cell) const {
    return {widths.empty() ? face.x : widths[cell.col], face.y};
  }

  // From the panel's left edge to the column's.
  [[nodiscard]] double left_of(std::int64_t col) const {
    if (widths.empty()) return gap + (face.x + gap) * col;
    return std::accumulate(widths.begin(), widths.begin() + col, gap * (col + 1));
  }

  // Shrinks to fit the face.
  void number(Cell cell, const std::string& text, Colour colour = ink, bool bold = false,
              double down = 0) const {
    const double size = dense ? std::min(widths.empty() ? 14.0 : 12,
                                         (face_of(cell).x - 1) / (0.62 * columns_of(text)))
                              : 17;
    picture.add(Label{centre(cell) + Point{0, down}, text, size, colour, true, bold});
  }

  [[nodiscard]] const Explanation& facts() const { return scene.explanation; }
  [[nodiscard]] const GridView& grid() const { return facts().problem.grid; }
  [[nodiscard]] Region cells() const { return all_cells(grid()); }

  [[nodiscard]] Point size() const {
    return {left_of(grid().cols), (face.y + gap) * grid().rows + gap};
  }

  [[nodiscard]] Point centre(Cell cell) const {
    return corner + face_of(cell) * 0.5 + Point{left_of(cell.col), gap + (face.y + gap) * cell.row};
  }

  // From the edge of one cell to the edge of another, `aside` from the line between their centres.
  void arrow(Cell from, Cell to, double width, Colour colour, double aside = 0) const {
    if (from == to) return;
    const Point span = centre(to) - centre(from);
    const Point clear = face + (dense ? Point{-4, -4} : Point{4, 4});
    const Point inside =
        span * (0.5 / std::max(std::abs(span.x) / clear.x, std::abs(span.y) / clear.y));
    if (dense) width /= 3;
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
  const Point face = panel.face_of(cell);
  if (!panel.facts().at(cell).open) {
    if (label_of(panel.scene, cell).empty()) return false;
    panel.picture.add(Box{centre, face + Point{1, 1} * (panel.dense ? 2 : 8), 3, wall_colour});
    panel.picture.add(Label{centre, "#", panel.dense ? 13.0 : 20, 0x9AA5B1});
    return false;
  }
  const bool visited = is_on_route(panel.facts(), cell);
  const double radius = panel.dense ? 3 : 6;
  const double edge = visited && !panel.dense ? 3 : 1;
  panel.picture.add(Box{centre, face + Point{edge, edge} * 2, radius + edge,
                        visited ? route_colour : plain_edge});
  panel.picture.add(Box{centre, face, radius, fill});
  return true;
}

void draw_route(const Panel& panel, Colour colour) {
  if (!panel.facts().best) return;
  const Route& route = panel.facts().best->route;
  std::set<std::pair<Cell, Cell>> moves;
  for (std::size_t k = 1; k < route.size(); ++k) moves.emplace(route[k - 1], route[k]);
  for (const auto& [from, to] : moves) {
    panel.arrow(from, to, 4, colour, moves.contains({to, from}) ? panel.face.x * 0.16 : 0);
  }
  const Point below{0, panel.face.y / 2 + 4};
  const auto tag = [&](Cell cell, const std::string& text) {
    if (panel.dense) return;  // The heading names both cells instead.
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
  if (problem.goal() == Goal::max && marbles) {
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

std::string title_of(const Panel& panel) {
  const std::optional<Result>& best = panel.facts().best;
  if (!best) return "The grid";
  return concat(
      "The best route",
      panel.dense ? concat(", from ", best->route.front(), " to ", best->route.back()) : "");
}

void draw_grid_panel(const Panel& panel) {
  const auto visits = numbered_visits(panel.facts());
  const Explanation& explanation = panel.facts();
  const bool cards = !panel.scene.suits.empty();
  const bool tiles = has_tiles(panel.grid());
  const bool some_unreached = std::ranges::any_of(
      explanation.cells, [](const CellFacts& facts) { return facts.open && !facts.reachable; });
  draw_ground(panel,
              cards   ? 0x1E6B47
              : tiles ? 0xEFE3CE
                      : 0xF1F4F7,
              title_of(panel),
              !visits.empty()  ? concat("Orange numbers count the moves (+: it comes back).",
                                       some_unreached ? " Grey cells are out of reach." : "")
              : some_unreached ? "Grey cells are out of reach."
              : cards          ? "A is 1, J is 11, Q is 12, K is 13."
              : !explanation.problem.moves.semiring.accumulates() ? "Only the worst cell counts."
              : explanation.problem.moves.is_weighted() ? "What a cell costs depends on the step."
                                                        : "Each cell counts once.");
  panel.cells().for_each([&](Cell cell) {
    const Colour fill = is_on_route(explanation, cell)   ? route_fill
                        : explanation.at(cell).reachable ? white
                                                         : unreached_fill;
    if (!draw_face(panel, cell, fill)) return;
    if (panel.dense) {
      const bool numbered = visits.contains(cell);
      panel.number(cell, label_of(panel.scene, cell),
                   explanation.at(cell).reachable ? ink : faint_ink, false, numbered ? -6 : 0);
    } else if (cards) {
      draw_card(panel.picture, panel.centre(cell), label_of(panel.scene, cell));
    } else if (tiles) {
      draw_tile(panel, cell);
    } else {
      panel.number(cell, label_of(panel.scene, cell));
    }
  });
  for (const Portal& portal : explanation.problem.portals) {
    panel.arrow(portal.from, portal.to, 1.5, 0x7048E8);
  }
  draw_route(panel, cards ? 0xFFD43B : route_colour);
  for (const auto& [cell, text] : visits) {
    const Point place =
        panel.dense ? Point{0, 7} : panel.face * 0.5 - Point{4.0 + 3.5 * columns_of(text), 8};
    panel.picture.add(
        Label{panel.centre(cell) + place, text, panel.dense ? 10.0 : 12, route_colour, true, true});
  }
}

void draw_counts_panel(const Panel& panel, bool best) {
  draw_ground(panel, 0xF1F4F7,
              best ? "The number of best routes to each cell" : "The number of routes to each cell",
              best ? "Add up the cells from which a move gives the best total."
                   : "Add up the cells that lead there. A start has 1 of its own.");
  panel.cells().for_each([&](Cell cell) {
    const bool reachable = panel.facts().at(cell).reachable;
    const bool end = reachable && panel.facts().problem.ends.contains(cell);
    if (draw_face(panel, cell, end ? route_fill : reachable ? white : unreached_fill))
      panel.number(cell, count_of(panel.facts(), cell), ink, end && !panel.dense);
  });
}

void draw_totals_panel(const Panel& panel) {
  const Explanation& explanation = panel.facts();
  draw_ground(
      panel, 0xF1F4F7, "The best total from each cell to the end",
      explanation.problem.moves.has(Feature::turns)
          ? "For a route that starts there. Arrows show its first move."
      : explanation.problem.moves.is_weighted() || !explanation.problem.moves.semiring.accumulates()
          ? "Work back from the end. Arrows show the best move."
          : "Work back from the end: own value + best neighbour.");
  panel.cells().for_each([&](Cell cell) {
    const bool visited = is_on_route(explanation, cell);
    const CellFacts& facts = explanation.at(cell);
    if (!draw_face(panel, cell, visited ? route_fill : facts.reachable ? white : unreached_fill))
      return;
    panel.number(cell, total_of(facts), ink, visited && !panel.dense);
  });
  panel.cells().for_each([&](Cell cell) {
    const std::optional<Cell>& next = explanation.at(cell).next;
    if (next && explanation.at(cell).reachable && !is_on_route(explanation, cell))
      panel.arrow(cell, *next, 1.5, faint_ink);
  });
  draw_route(panel, route_colour);
}

void draw_groups_panel(const Panel& panel) {
  constexpr std::array<Colour, 6> tints{0xA5D8FF, 0xB2F2BB, 0xEEBEFA, 0xFFEC99, 0x99E9F2, 0xFFC9C9};
  const Explanation& explanation = panel.facts();
  const std::vector<std::string> names = group_names(explanation);
  draw_ground(panel, 0xF1F4F7, "The best total from each cell onwards",
              panel.dense ? "Cells joined by a colour all reach each other: one total."
                          : "Cells with one letter all reach each other: one total.");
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
      panel.picture.add(Box{panel.centre(cell) + span * 0.5,
                            panel.face + span + Point{1, 1} * (0.64 * panel.gap),
                            panel.dense ? 4.0 : 12, tint(cell)});
    }
  });
  panel.cells().for_each([&](Cell cell) {
    const CellFacts& facts = explanation.at(cell);
    if (!draw_face(panel, cell, mix(tint(cell), white, facts.group < 0 ? 0 : 0.5))) return;
    const Point centre = panel.centre(cell);
    panel.number(cell, total_of(facts), ink, is_on_route(explanation, cell) && !panel.dense);
    if (panel.dense || facts.group < 0 || names[facts.group].empty()) return;
    panel.picture.add(
        Label{centre + Point{4, 9} - panel.face * 0.5, names[facts.group], 12, ink, false, true});
  });
  if (!panel.dense) draw_route(panel, route_colour);
}

// Counts grow fast, and most would be tiny or far apart if all columns suited the longest.
Panel with_room_for_counts(Panel panel) {
  panel.widths.assign(panel.grid().cols, panel.face.x);
  panel.cells().for_each([&](Cell cell) {
    double& width = panel.widths[cell.col];
    width = std::max(width, 7.5 * columns_of(count_of(panel.facts(), cell)) + 4);
  });
  return panel;
}

void draw_grid_with_axes(const Panel& panel) {
  draw_grid_panel(panel);
  const Point inset{panel.gap / 2, panel.gap / 2};
  draw_axes(panel.picture, panel.corner + inset, panel.size() - inset * 2, panel.grid().rows,
            panel.grid().cols, panel.gap / 2);
}

}  // namespace

void draw_cells(Picture& picture, const Scene& scene) {
  const Explanation& explanation = scene.explanation;
  const bool tiles = has_tiles(explanation.problem.grid);
  Panel panel{
      picture,
      scene,
      {border + row_axis_width(explanation.problem.grid.rows), picture.size.y + 36},
      {52, tiles ? 58.0 : 44.0},
      std::max(explanation.problem.grid.rows, explanation.problem.grid.cols) > most_roomy_side};
  if (tiles) panel.face.x = 58;
  if (!scene.suits.empty()) panel.face.y = 72;
  if (panel.dense) panel.face = {25, 24};
  const bool many_counts = explanation.counts && panel.dense;
  panel.cells().for_each([&](Cell cell) {
    const std::string note =
        explanation.counts ? count_of(explanation, cell) : total_of(explanation.at(cell));
    const int columns =
        std::max(columns_of(label_of(scene, cell)), many_counts ? 0 : columns_of(note));
    panel.face.x = std::max(panel.face.x, panel.dense ? 6.0 * columns + 1 : 11.0 * columns + 10);
  });
  const Point size = panel.size();
  if (many_counts) {
    // They may fill a screen by themselves, so they come first.
    draw_counts_panel(with_room_for_counts(panel), explanation.counts->counting.best);
    panel.corner.y += size.y + 64;
    draw_grid_with_axes(panel);
    return;
  }
  draw_grid_with_axes(panel);

  if (size.x > 620 && size.x > size.y) {
    panel.corner.y += size.y + col_axis_height + 64;
  } else {
    panel.corner.x += std::max({size.x, 230.0, picture.size.x - border - panel.corner.x}) + 32;
  }
  if (explanation.counts) {
    draw_counts_panel(panel, explanation.counts->counting.best);
  } else if (explanation.problem.method == Method::collect) {
    draw_groups_panel(panel);
  } else {
    draw_totals_panel(panel);
  }
}

}  // namespace gridwalk::detail

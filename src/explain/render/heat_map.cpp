// A large grid as pixels of colour. Neither the work nor the picture grows with the grid's area.
#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include "base/message.hpp"
#include "cells/cells.hpp"
#include "explain/render/axes.hpp"
#include "explain/render/picture.hpp"
#include "explain/render/wording.hpp"

namespace gridwalk::detail {
namespace {

constexpr int most_samples = 2;  // of values, along a block's side
constexpr std::size_t most_points = 4000;
constexpr double long_side = 720;
constexpr double least_side = 120;
constexpr int shades = 48;

Colour shade(int level) {
  constexpr std::array<Colour, 5> ramp{0xFFFBE0, 0xC4E6B8, 0x62BFC0, 0x2F7FB8, 0x283A8C};
  const double at = level * (ramp.size() - 1.0) / shades;
  const auto below = static_cast<std::size_t>(at);
  return mix(ramp[below], ramp[below + 1], at - below);
}

// The cells under one pixel.
struct Block {
  double mean = 0;  // of the open cells that were read
  int open = 0;
  double walls = 0;  // how grey to draw it, from 0 to 1
  bool kept = false;
};

bool is_wall(const Problem& problem, std::int64_t row, std::int64_t col) {
  if (!problem.kept.cols_of(row).contains(col)) return false;
  if (is_masked(problem.grid.walls, row, col)) return true;
  return problem.grid.data && !std::isfinite(value_at<double>(problem, cell_at(row, col)));
}

// Whether a wall goes on to both sides, unlike a speck.
bool is_in_a_line(const Problem& problem, std::int64_t row, std::int64_t col) {
  return std::ranges::any_of(std::array<Step, 4>{{{0, 1}, {1, 0}, {1, 1}, {1, -1}}},
                             [&](Step step) {
                               return is_wall(problem, row + step.drow, col + step.dcol) &&
                                      is_wall(problem, row - step.drow, col - step.dcol);
                             });
}

// A wall that crosses the block meets its middle row or its middle column, so those are read whole,
// up to a limit. Such a wall is drawn strongly, however little of the block it covers.
double wall_strength(const Problem& problem, Interval rows, Interval cols) {
  constexpr std::int64_t longest_arm = 32;
  constexpr double thin_wall = 0.65;
  double read = 0;
  double walls = 0;
  bool crossed = false;
  const auto look = [&](std::int64_t row, std::int64_t col) {
    ++read;
    if (!is_wall(problem, row, col)) return;
    ++walls;
    crossed = crossed || is_in_a_line(problem, row, col);
  };
  const std::int64_t middle_row = rows.begin + rows.size() / 2;
  const std::int64_t middle_col = cols.begin + cols.size() / 2;
  for (auto row = rows.begin; row < rows.end; row += divide_up(rows.size(), longest_arm))
    look(row, middle_col);
  for (auto col = cols.begin; col < cols.end; col += divide_up(cols.size(), longest_arm))
    look(middle_row, col);
  return std::max(walls / read, crossed ? thin_wall : 0);
}

Block sample(const Problem& problem, Interval rows, Interval cols) {
  Block block;
  for (auto row = rows.begin; row < rows.end; row += divide_up(rows.size(), most_samples)) {
    const Interval kept = cols.within(problem.kept.cols_of(row));
    for (auto col = kept.begin; col < kept.end; col += divide_up(kept.size(), most_samples)) {
      block.kept = true;
      const auto value = value_at<double>(problem, cell_at(row, col));
      if (is_masked(problem.grid.walls, row, col) || !std::isfinite(value)) continue;
      ++block.open;
      block.mean += value / block.open - block.mean / block.open;
    }
  }
  const bool may_have_walls =
      problem.grid.walls.data || (problem.grid.data && is_floating(problem.grid.type));
  if (block.kept && may_have_walls) block.walls = wall_strength(problem, rows, cols);
  return block;
}

struct Heat {
  Pixels pixels;
  double low = 0;
  double high = 0;
  bool has_walls = false;
};

// A block for each pixel of the map, or for each cell where those are fewer.
Heat measure(const Problem& problem, Point size) {
  const GridView& grid = problem.grid;
  const auto width = static_cast<int>(std::min(static_cast<double>(grid.cols), size.x));
  const auto height = static_cast<int>(std::min(static_cast<double>(grid.rows), size.y));
  std::vector<Block> blocks;
  std::vector<double> means;
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      blocks.push_back(sample(problem, {y * grid.rows / height, (y + 1) * grid.rows / height},
                              {x * grid.cols / width, (x + 1) * grid.cols / width}));
      if (blocks.back().open > 0) means.push_back(blocks.back().mean);
    }
  }
  Heat heat{{width, height, {}}};
  if (!means.empty()) {
    // A few outliers must not flatten the rest, unless they are all that there is to see.
    std::ranges::sort(means);
    std::size_t cut = means.size() / 100;
    if (means[cut] == means[means.size() - 1 - cut]) cut = 0;
    heat.low = means[cut];
    heat.high = means[means.size() - 1 - cut];
  }
  const double half_range = heat.high / 2 - heat.low / 2;
  for (const Block& block : blocks) {
    const double share = half_range > 0 ? (block.mean / 2 - heat.low / 2) / half_range : 0;
    const Colour colour = shade(static_cast<int>(std::clamp(share, 0.0, 1.0) * (shades - 1)));
    heat.pixels.colours.push_back(block.kept ? mix(colour, wall_colour, block.walls) : 0xF1F3F5);
    heat.has_walls |= block.walls > 0;
  }
  return heat;
}

Point place_of(Cell cell, const GridView& grid, const Bitmap& map) {
  return map.corner + Point{(cell.col + 0.5) * map.size.x / grid.cols,
                            (cell.row + 0.5) * map.size.y / grid.rows};
}

// The route without the detail that nobody could see; nothing if it is still too long for a line.
std::vector<Point> thinned(const Route& route, const GridView& grid, const Bitmap& map) {
  std::vector<Point> points{place_of(route.front(), grid, map)};
  for (const Cell cell : route) {
    const Point point = place_of(cell, grid, map);
    const Point moved = point - points.back();
    if (std::abs(moved.x) + std::abs(moved.y) >= 2) points.push_back(point);
    if (points.size() > most_points) return {};
  }
  points.push_back(place_of(route.back(), grid, map));
  return points;
}

void tint_route(Pixels& pixels, const Route& route, const GridView& grid) {
  std::vector<bool> tinted(pixels.colours.size());
  for (const Cell cell : route) {
    const std::int64_t index = std::int64_t{cell.row} * pixels.height / grid.rows * pixels.width +
                               std::int64_t{cell.col} * pixels.width / grid.cols;
    if (!tinted[index]) pixels.colours[index] = mix(pixels.colours[index], route_colour, 0.7);
    tinted[index] = true;
  }
}

void draw_scale(Picture& picture, Point corner, const Heat& heat) {
  Pixels scale{shades, 1, {}};
  for (int level = 0; level < shades; ++level) scale.colours.push_back(shade(level));
  picture.add(Bitmap{corner, {5 * shades, 12}, std::move(scale)});
  picture.caption(corner + Point{5 * shades + 12, 6},
                  concat("from ", brief(heat.low), " to ", brief(heat.high),
                         heat.has_walls ? "; walls are grey" : ""),
                  12, faint_ink);
}

}  // namespace

void draw_heat_map(Picture& picture, const Explanation& explanation) {
  const GridView& grid = explanation.problem.grid;
  // A whole number of pixels a cell keeps walls and corridors evenly thick.
  double scale = long_side / std::max(grid.rows, grid.cols);
  if (scale > 0.7) scale = std::round(scale);
  const Point size{std::max(std::round(grid.cols * scale), least_side),
                   std::max(std::round(grid.rows * scale), least_side)};
  const Heat heat = measure(explanation.problem, size);
  Bitmap map{{border + row_axis_width(grid.rows), std::round(picture.size.y)}, size, heat.pixels};
  draw_axes(picture, map.corner, size, grid.rows, grid.cols);
  const Point foot = map.corner + Point{0, map.size.y + col_axis_height + 18};
  picture.reach(map.corner + map.size);
  draw_scale(picture, foot, heat);
  if (!explanation.best) {
    picture.add(std::move(map));
    return;
  }
  const Route& route = explanation.best->route;
  const std::vector<Point> line = thinned(route, grid, map);
  if (line.empty()) tint_route(map.pixels, route, grid);
  picture.add(map);
  if (!line.empty() && heat.has_walls) {
    picture.add(
        Polyline{line, std::clamp(scale, 1.5, 2.5), route_colour});  // A halo would hide them.
  } else if (!line.empty()) {
    picture.add(Polyline{line, 4.5, white});
    picture.add(Polyline{line, 2.5, route_colour});
  }
  picture.badge(place_of(route.back(), grid, map), "end");
  picture.badge(place_of(route.front(), grid, map), "start");
  picture.caption(foot + Point{0, 30},
                  concat("The route makes ", counted(std::ssize(route) - 1, "move"),
                         line.empty() ? ", through the cells tinted orange." : "."),
                  12, faint_ink);
}

}  // namespace gridwalk::detail

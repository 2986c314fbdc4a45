// A large grid as blocks of colour. Neither the work nor the picture grows with the grid's area.
#include <algorithm>
#include <array>
#include <cmath>

#include "base/message.hpp"
#include "cells/cells.hpp"
#include "explain/render/axes.hpp"
#include "explain/render/picture.hpp"
#include "explain/render/wording.hpp"

namespace gridwalk::detail {
namespace {

constexpr std::int64_t most_blocks = 180;  // along a side
constexpr int most_samples = 4;            // along a block's side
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

struct Block {
  double mean = 0;
  int open = 0;
  int walls = 0;
};

// Reads at most `samples` cells down and across.
Block sample(const Problem& problem, Interval rows, Interval cols, Cell samples) {
  Block block;
  for (auto row = rows.begin; row < rows.end; row += divide_up(rows.size(), samples.row)) {
    const Interval kept = cols.within(problem.kept.cols_of(row));
    for (auto col = kept.begin; col < kept.end; col += divide_up(kept.size(), samples.col)) {
      const auto value = value_at<double>(problem, cell_at(row, col));
      if (!is_masked(problem.grid.walls, row, col) && std::isfinite(value)) {
        ++block.open;
        block.mean += value / block.open - block.mean / block.open;
      } else {
        ++block.walls;
      }
    }
  }
  return block;
}

struct Heat {
  Pixels pixels;
  double low = 0;
  double high = 0;
};

// Reads no more cells than the map has pixels.
Heat measure(const Problem& problem, Point size) {
  const GridView& grid = problem.grid;
  const Cell pixels{static_cast<int>(size.y), static_cast<int>(size.x)};
  const auto width = static_cast<int>(std::min({grid.cols, most_blocks, std::int64_t{pixels.col}}));
  const auto height =
      static_cast<int>(std::min({grid.rows, most_blocks, std::int64_t{pixels.row}}));
  const Cell samples{std::min(pixels.row / height, most_samples),
                     std::min(pixels.col / width, most_samples)};
  std::vector<Block> blocks;
  std::vector<double> means;
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      blocks.push_back(sample(problem, {y * grid.rows / height, (y + 1) * grid.rows / height},
                              {x * grid.cols / width, (x + 1) * grid.cols / width}, samples));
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
    const int seen = block.open + block.walls;
    heat.pixels.colours.push_back(seen == 0 ? 0xF1F3F5
                                            : mix(colour, wall_colour, 1.0 * block.walls / seen));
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
                  concat("from ", brief(heat.low), " to ", brief(heat.high), "; walls are grey"),
                  12, faint_ink);
}

}  // namespace

void draw_heat_map(Picture& picture, const Explanation& explanation) {
  const GridView& grid = explanation.problem.grid;
  const double scale = long_side / std::max(grid.rows, grid.cols);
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
  if (!line.empty()) {
    picture.add(Line{line, 4.5, white});
    picture.add(Line{line, 2.5, route_colour});
  }
  picture.badge(place_of(route.back(), grid, map), "end");
  picture.badge(place_of(route.front(), grid, map), "start");
  picture.caption(foot + Point{0, 30},
                  concat("The route makes ", counted(std::ssize(route) - 1, "move"),
                         line.empty() ? ", through the blocks tinted orange." : "."),
                  12, faint_ink);
}

}  // namespace gridwalk::detail

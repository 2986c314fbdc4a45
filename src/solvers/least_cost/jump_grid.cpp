#include "solvers/least_cost/jump_grid.hpp"

#include <algorithm>

#include "cells/stored.hpp"
#include "solvers/supported.hpp"

namespace gridwalk::detail {

bool suits_jumps(const Problem& problem) {
  const MoveTable& moves = problem.moves;
  const auto is_plain = [&](const Move& move) {
    return move.offset.is_short() && std::ranges::count(moves, move.offset, &Move::offset) == 1;
  };
  // A line takes whole words, which would be much memory on a very thin grid.
  return std::min(problem.grid.rows, problem.grid.cols) >= 4 &&
         supported::jump_points.covers(moves.features) && moves.has(Feature::geometric) &&
         moves.diagonals == Diagonals::both_open && moves.size() == 8 &&
         std::ranges::all_of(moves, is_plain) && moves.cell_size.height == moves.cell_size.width &&
         problem.sum == Sum::float64;
}

BitLines::BitLines(std::int64_t lines, std::int64_t length)
    : width_(divide_up(length, 64) + 1),
      walls_((lines + 2) * width_ + 3, ~std::uint64_t{0}),
      stops_{walls_, walls_} {}

void BitLines::find_stops(std::int64_t word) {
  std::array<std::uint64_t, 2> stops{walls_[word], walls_[word]};
  for (const std::int64_t beside : {word - width_, word + width_}) {
    const std::uint64_t walls = walls_[beside];
    stops[0] |= ~walls & (walls << 1 | walls_[beside - 1] >> 63);
    stops[1] |= ~walls & (walls >> 1 | walls_[beside + 1] << 63);
  }
  stops_[0][word] = stops[0];
  stops_[1][word] = stops[1];
}

void BitLines::find_stops() {
  for (std::int64_t word = width_ + 1; word + width_ + 1 < std::ssize(walls_); ++word)
    find_stops(word);
}

void BitLines::set(std::int64_t line, std::int64_t at, bool wall) {
  const std::int64_t own = word_of(line, at);
  const std::uint64_t bit = std::uint64_t{1} << (at & 63);
  walls_[own] = wall ? walls_[own] | bit : walls_[own] & ~bit;
  for (const std::int64_t middle : {own - width_, own, own + width_}) {
    const Interval words =
        Interval{middle - 1, middle + 2}.within({width_ + 1, std::ssize(walls_) - width_ - 1});
    for (std::int64_t word = words.begin; word < words.end; ++word) find_stops(word);
  }
}

std::int64_t BitLines::opened_since(const BitLines& other) const {
  std::int64_t count = 0;
  for (std::size_t word = 0; word < walls_.size(); ++word)
    count += std::popcount(other.walls_[word] & ~walls_[word]);
  return count;
}

JumpGrid::JumpGrid(const Problem& problem, const std::uint8_t* open, double least, double largest,
                   Progress& progress)
    : rows(problem.grid.rows, problem.grid.cols),
      cols(problem.grid.cols, problem.grid.rows),
      value(std::isinf(least) ? 1 : least) {
  const GridView& grid = problem.grid;
  std::vector<std::uint64_t> down(grid.cols);  // the last rows of each column
  for (std::int64_t row = 0; row < grid.rows; ++row, open += grid.cols) {
    for (std::int64_t first = 0; first < grid.cols; first += 64) {
      std::uint64_t across = 0;
      for (std::int64_t col = std::min(first + 64, grid.cols) - 1; col >= first; --col)
        across = 2 * across + open[col];
      rows.open(row, first, across);
    }
    for (std::int64_t col = 0; col < grid.cols; ++col)
      down[col] |= std::uint64_t{open[col]} << (row & 63);
    for (std::int64_t col = 0; (row % 64 == 63 || row == grid.rows - 1) && col < grid.cols; ++col)
      cols.open(col, row, std::exchange(down[col], 0));
    for (std::int64_t col = 0; least < largest && col < grid.cols; ++col)
      odd_cells += open[col] != 0 && stored_value<double>(grid, cell_at(row, col)) != value ? 1 : 0;
    progress.busy(grid.cols);
  }
  rows.find_stops();
  cols.find_stops();
}

void JumpGrid::update(Cell cell, std::optional<double> before, std::optional<double> after) {
  odd_cells += int{after.value_or(value) != value} - int{before.value_or(value) != value};
  if (before.has_value() == after.has_value()) return;
  rows.set(cell.row, cell.col, !after);
  cols.set(cell.col, cell.row, !after);
  if (landmarks && landmarks->rows.is_wall(cell.row, cell.col)) opened += after ? 1 : -1;
}

void JumpGrid::use(std::shared_ptr<const Landmarks> measured) {
  landmarks = std::move(measured);
  opened = landmarks ? rows.opened_since(landmarks->rows) : 0;
}

}  // namespace gridwalk::detail

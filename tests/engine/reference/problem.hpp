// The model in its plainest form. Nothing under reference/ calls the engine.
#pragma once

#include <cstddef>
#include <cstdint>
#include <gridwalk/grid.hpp>
#include <gridwalk/rules.hpp>
#include <gridwalk/solve.hpp>
#include <optional>
#include <vector>

namespace gridwalk::test {

/// A grid and its rules, free of any memory layout. Tables run row by row.
struct Problem {
  int rows = 0;
  int cols = 0;
  Type type = Type::int64;
  /// Doubles if `type` is floating, else integers. `type` holds each of them exactly.
  std::vector<Score> values = {};
  std::vector<std::uint8_t> mask = {};  ///< Nonzero on a wall; empty if there is no mask.
  std::optional<Board> board = std::nullopt;
  Rules rules = {};

  [[nodiscard]] std::size_t size() const { return index({rows, 0}); }
  [[nodiscard]] std::size_t index(Cell cell) const {
    return static_cast<std::size_t>((std::int64_t{cell.row} * cols) + cell.col);
  }
  /// Under wrap, a cell past one side is one at the other.
  [[nodiscard]] Cell around(Cell cell) const {
    while (rules.wrap && cell.col < 0) cell.col += cols;
    while (rules.wrap && cell.col >= cols) cell.col -= cols;
    return cell;
  }
  [[nodiscard]] bool contains(Cell cell) const {
    return cell.row >= 0 && cell.row < rows && cell.col >= 0 && cell.col < cols;
  }
};

struct Move {
  Cell from;
  Cell to;
  std::vector<Step> parts;
  double penalty = 0;
  std::size_t listed = 0;  ///< Its place among the rules' steps.

  /// What it adds to a route.
  [[nodiscard]] Route cells() const;
};

bool is_floating(Type type);
/// Whether floating cells are summed in float32.
bool sums_in_float32(const Problem& problem);
double worst_infinity(Goal goal);

/// In row-major order.
std::vector<Cell> all_cells(const Problem& problem);

/// Under the mask or outside the band or window, where the value does not matter.
bool is_ignored(const Problem& problem, Cell cell);
bool is_open(const Problem& problem, Cell cell);
bool is_start(const Problem& problem, Cell cell);
bool is_end(const Problem& problem, Cell cell);

/// The parts of each step in the list.
std::vector<std::vector<Step>> whole_steps(const std::vector<Step>& parts);
Step sum_of(const std::vector<Step>& parts);

/// The cells under the line between two centres, in order, with the length in each as a multiple of
/// that in the first.
std::vector<std::pair<Cell, double>> line_between(Cell from, Cell to);

/// The rules' own steps from a cell, in order, where nothing is in their way. No board is asked.
std::vector<Move> steps_from(const Problem& problem, Cell from);

/// The moves that land on an open cell: the rules' steps in order, then exits, then portals.
std::vector<Move> moves_from(const Problem& problem, Cell from);

inline constexpr int orientations = 8;

/// Bit 0 of `orientation` mirrors the rows, bit 1 mirrors the columns, and bit 2 then transposes.
std::vector<Step> oriented(std::vector<Step> steps, int orientation);

bool is_one_way(const Problem& problem);

}  // namespace gridwalk::test

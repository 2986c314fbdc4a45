// What the search by jump points reads: where a straight run of open cells must stop, a bit for
// each cell.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "base/buffer.hpp"
#include "base/progress.hpp"
#include "model/problem.hpp"

namespace gridwalk::detail {

/// Whether the moves are octile's, on square cells. Every open cell must cost the same too.
bool suits_jumps(const Problem& problem);

/// The rows of a grid, or its columns, with walls all around.
class BitLines {
 public:
  BitLines(std::int64_t lines, std::int64_t length);

  /// `line` and `at` may be one off the grid.
  [[nodiscard]] bool is_wall(std::int64_t line, std::int64_t at) const {
    return (walls_[word_of(line, at)] >> (at & 63) & 1) != 0;
  }

  /// The first place after `at`, going the way of `step`, that is a wall or a jump point: one
  /// beside which a wall has just ended.
  [[nodiscard]] std::int64_t next_stop(std::int64_t line, std::int64_t at, int step) const {
    at += step;
    const std::uint64_t* word = &stops_[step > 0 ? 0 : 1][word_of(line, at)];
    if (step > 0) {
      if (const std::uint64_t bits = *word >> (at & 63)) return at + std::countr_zero(bits);
      for (at = (at | 63) + 1; *++word == 0;) at += 64;
      return at + std::countr_zero(*word);
    }
    if (const std::uint64_t bits = *word << (63 - (at & 63))) return at - std::countl_zero(bits);
    for (at = (at & -64) - 1; *--word == 0;) at -= 64;
    return at - std::countl_zero(*word);
  }

  /// Opens cells, before `find_stops`.
  void open(std::int64_t line, std::int64_t first, std::uint64_t bits) {
    walls_[word_of(line, first)] &= ~bits;
  }
  void find_stops();
  void set(std::int64_t line, std::int64_t at, bool wall);

  /// How many cells are open here, and not in the other.
  [[nodiscard]] std::int64_t opened_since(const BitLines& other) const;

 private:
  [[nodiscard]] std::int64_t word_of(std::int64_t line, std::int64_t at) const {
    return (line + 1) * width_ + (at >> 6) + 2;
  }
  void find_stops(std::int64_t word);

  std::int64_t width_;  // in words, of which the first of each line is all wall
  std::vector<std::uint64_t> walls_;
  std::array<std::vector<std::uint64_t>, 2> stops_;  // forwards, and backwards
};

/// Each cell's distance from a few others. Two cells are at least as far apart as their distances
/// differ.
struct Landmarks {
  static constexpr int count = 16;
  using Distances = std::array<std::int16_t, count>;

  BitLines rows;              ///< The walls when they were measured.
  double unit;                ///< Of a distance, in straight steps.
  Buffer<Distances> by_cell;  ///< Rounded down; 0 where no route arrives.
};

struct JumpGrid {
  /// `open` is as for OpenMoves, and the other two bound the open cells' values.
  JumpGrid(const Problem& problem, const std::uint8_t* open, double least, double largest,
           Progress& progress);

  [[nodiscard]] bool is_uniform() const { return odd_cells == 0 && value > 0; }

  /// A cell's value before and after an edit; nothing for a wall.
  void update(Cell cell, std::optional<double> before, std::optional<double> after);

  void use(std::shared_ptr<const Landmarks> measured);

  /// Null unless they hold. New walls only lengthen routes, but a new opening could be a short cut.
  [[nodiscard]] const Landmarks* valid_landmarks() const {
    return opened == 0 ? landmarks.get() : nullptr;
  }

  BitLines rows;
  BitLines cols;
  double value;
  std::int64_t odd_cells = 0;  ///< Those that are open, and have another value.
  std::shared_ptr<const Landmarks> landmarks;
  std::int64_t opened = 0;  ///< Cells that were walls to the landmarks.
};

}  // namespace gridwalk::detail

// The steps that can be taken from each cell, worked out for the whole grid at once.
#pragma once

#include <cstdint>

#include "base/buffer.hpp"
#include "base/progress.hpp"
#include "model/problem.hpp"

namespace gridwalk::detail {

class OpenMoves {
 public:
  OpenMoves() = default;
  OpenMoves(const OpenMoves& other);
  OpenMoves(OpenMoves&&) = default;
  OpenMoves& operator=(OpenMoves&&) = default;
  /// `open` has 1 for each open cell and 0 for each other, row by row.
  OpenMoves(const Problem& problem, const std::uint8_t* open, Progress& progress);

  /// Bit k is set if step k is allowed from the cell at this position, and leads to an open cell
  /// without wrapping.
  std::uint32_t operator[](std::int64_t index) const {
    return wide_ ? words_[index] : bytes_[index];
  }

  /// Null if there are more than eight steps.
  [[nodiscard]] const std::uint8_t* bytes() const { return bytes_.data(); }

  /// Calls `visitor` with the array of every cell's moves, in whichever type it has.
  template <class Visitor>
  void visit(const Visitor& visitor) const {
    wide_ ? visitor(words_.data()) : visitor(bytes_.data());
  }

  /// After a cell has become open, or a wall.
  void update_around(const Problem& problem, Cell cell);

 private:
  std::int64_t size_ = 0;
  bool wide_ = false;  // more than eight steps
  Buffer<std::uint8_t> bytes_;
  Buffer<std::uint32_t> words_;
};

}  // namespace gridwalk::detail

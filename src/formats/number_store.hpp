// Gathers the numbers of a text as they are read: as int64 until the first real, then as float64.
#pragma once

#include <cstdint>
#include <gridwalk/load.hpp>
#include <optional>
#include <string_view>
#include <vector>

#include "base/bytes.hpp"
#include "formats/brackets.hpp"
#include "formats/number.hpp"
#include "formats/text.hpp"

namespace gridwalk::detail {

class NumberStore {
 public:
  /// `nodata` makes a wall of an integer that is too long to be stored, if it is that value.
  explicit NumberStore(std::optional<double> nodata) : nodata_(nodata) {}

  void reserve(std::size_t cells) { cells_.values.reserve(cells * sizeof(double)); }
  [[nodiscard]] std::int64_t size() const { return cells_.values.size<double>(); }

  /// Adds a row of `width` plain numbers, or of any number if that is 0; or else adds nothing.
  bool add_plain_row(std::string_view row, char separator, char decimal_mark, std::size_t width);

  /// Returns false if the number, which was read from `cell`, is not valid.
  bool add(Number number, std::string_view cell);

  Grid finish(const Dimensions& shape);

  /// Throws if an integer has been rounded, as other cells are floating.
  void check_exact(const Text& text) const;

 private:
  struct Cells {
    GrowingBuffer values;
    std::vector<std::uint8_t> walls;  // Ends at the last wall until the grid is finished.
  };

  void turn_floating();
  void square_triangle(std::size_t rows);

  Cells cells_;
  std::optional<double> nodata_;
  bool floating_ = false;
  std::string_view inexact_;  // The first integer that float64 cannot hold.
};

}  // namespace gridwalk::detail

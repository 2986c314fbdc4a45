#include "cells/stored_survey.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <limits>
#include <numeric>

#include "base/message.hpp"
#include "cells/stored.hpp"
#include "model/bounds.hpp"
#include "model/gates.hpp"

namespace gridwalk::detail {
namespace {

struct Findings {
  std::int64_t open = 0;
  double largest = 0;
  double least = std::numeric_limits<double>::infinity();
  bool has_negative = false;
  std::uint64_t largest_integer = 0;
};

[[noreturn]] void refuse(const Problem& problem, std::int64_t row, std::int64_t col) {
  const Cell cell = cell_at(row, col);
  const auto value = stored_value<double>(problem.grid, cell);
  if (std::isnan(value)) fail("cell ", cell, " is NaN");
  if (std::isinf(value)) {
    fail("cell ", cell, " is ", value, " (under ", problem.goal() == Goal::min ? "min" : "max",
         ", only ", -value, " is allowed, as a wall)");
  }
  if (problem.sum == Sum::float32 && std::isinf(static_cast<float>(value))) {
    fail("cell ", cell, " is ", value, ", which overflows float32");
  }
  fail("cell ", cell, " is negative (", value,
       "): a minimum over moves that may loop, or on a Map, needs cells of 0 or more");
}

// The least and the largest of some floats, or NaN if one is not finite. Each place in a group has
// its own running values, which lets the compiler use vectors.
template <class T>
std::pair<double, double> range_of(const std::byte* values, int count) {
  constexpr int group = 32;
  std::array<T, group> low;
  std::array<T, group> high;
  std::array<T, group> zeros{};
  low.fill(read<T>(values));
  high = low;
  for (int first = 0; first < count; first += group) {
    const std::byte* const some = values + std::min(first, count - group) * sizeof(T);
    for (int k = 0; k < group; ++k) {
      const T value = read<T>(some + k * sizeof(T));
      low[k] = std::min(low[k], value);
      high[k] = std::max(high[k], value);
      zeros[k] += value * 0;
    }
  }
  const T zero = std::reduce(zeros.begin(), zeros.end());
  return {std::ranges::min(low) + zero, std::ranges::max(high) + zero};
}

// `Packed` makes the strides constants, which lets the compiler use vectors.
template <class Stored, bool Packed>
void survey_part(const Problem& problem, std::int64_t row, Interval part,
                 std::uint8_t* __restrict open, Findings& findings) {
  using Value = decltype(read<Stored>(nullptr));
  const GridView& grid = problem.grid;
  const std::byte* values = address_of(grid, row, part.begin);
  const std::ptrdiff_t stride = Packed ? sizeof(Stored) : grid.col_stride;
  const auto size = static_cast<int>(part.size());
  if (grid.walls.data) {
    const std::ptrdiff_t wall_stride = Packed ? 1 : grid.walls.col_stride;
    const std::uint8_t* walls =
        grid.walls.data + (row * grid.walls.row_stride + part.begin * wall_stride);
    for (int k = 0; k < size; ++k) open[k] = walls[k * wall_stride] == 0;
  } else {
    std::fill_n(open, size, 1);
  }
  for (int k = 0; problem.moves.has(Feature::zero_walls) && k < size; ++k)
    open[k] &= !is_wall_value(problem, static_cast<double>(read<Stored>(values + k * stride)));
  const double wall = worst_infinity(problem.goal());
  // The largest double that still rounds to a finite float32.
  const double ceiling = problem.sum == Sum::float32 ? std::nextafter(0x1.ffffffp127, 0.0)
                                                     : std::numeric_limits<double>::max();
  const bool any_sign =
      problem.method != Method::least_cost || !problem.moves.semiring.accumulates();
  const double floor = any_sign ? -ceiling : 0;
  if constexpr (Packed && std::is_floating_point_v<Stored>) {
    if (size >= 256 && !std::memchr(open, 0, size)) {
      if (const auto [least, most] = range_of<Stored>(values, size);
          least >= floor && most <= ceiling) {
        findings.open += size;
        findings.least = std::min(findings.least, least);
        findings.has_negative |= least < 0;
        findings.largest = std::max({findings.largest, -least, most});
        return;
      }
    }
  }
  constexpr Value highest = std::numeric_limits<Value>::max();
  Value low = highest;
  Value high = 0;
  int count = 0;
  for (int k = 0; k < size; ++k) {
    const Value stored = read<Stored>(values + k * stride);
    if constexpr (std::is_floating_point_v<Value>) open[k] &= stored != wall;
    const Value value = open[k] ? stored : 0;
    if constexpr (std::is_floating_point_v<Value>) {
      if (std::isnan(value) || value < floor || value > ceiling)
        refuse(problem, row, part.begin + k);
    }
    low = std::min(low, open[k] ? stored : highest);
    high = std::max(high, value);
    count += open[k];
  }
  if (count > 0) findings.least = std::min(findings.least, static_cast<double>(low));
  low = std::min<Value>(low, 0);
  for (int k = 0; k < size && static_cast<double>(low) < floor; ++k) {
    const auto value = static_cast<double>(read<Stored>(values + k * stride));
    if (open[k] && value < floor) refuse(problem, row, part.begin + k);
  }
  findings.open += count;
  findings.has_negative |= static_cast<double>(low) < 0;
  findings.largest =
      std::max({findings.largest, -static_cast<double>(low), static_cast<double>(high)});
  if constexpr (std::is_integral_v<Value>) {
    findings.largest_integer =
        std::max({findings.largest_integer, 0 - static_cast<std::uint64_t>(low),
                  static_cast<std::uint64_t>(high)});
  }
}

void check_integer_range(const Problem& problem, const Findings& findings) {
  const std::int64_t cells =
      problem.method == Method::sweep ? problem.longest_route : findings.open;
  if (fits_int64(problem.moves, cells, findings.largest_integer)) return;
  const double times = problem.moves.largest_weight;
  const double penalty = constant_bound(problem.moves);
  fail("the score could overflow int64: a route may count ", terms_in(problem.moves, cells),
       " cells of magnitude up to ", findings.largest_integer,
       times == 1 ? "" : concat(", each ", times, " times"),
       penalty == 0 ? "" : concat(", with penalties of up to ", penalty));
}

}  // namespace

Surveyed survey_stored(const Problem& problem, Progress& progress, std::uint8_t* open) {
  constexpr std::int64_t part_cols = 4096;
  const GridView& grid = problem.grid;
  const bool packed = grid.col_stride == size_of(grid.type) && grid.walls.col_stride == 1;
  std::array<std::uint8_t, part_cols> unwanted;
  Findings findings;
  for (std::int64_t row = 0; row < grid.rows; ++row) {
    const Interval cols = problem.kept.cols_of(row);
    std::uint8_t* open_row = open ? open + row * grid.cols : nullptr;
    if (open) {
      std::fill(open_row, open_row + cols.begin, 0);
      std::fill(open_row + cols.end, open_row + grid.cols, 0);
    }
    for (std::int64_t col = cols.begin; col < cols.end; col += part_cols) {
      const Interval part = cols.within({col, col + part_cols});
      visit_type(grid.type, [&](auto zero) {
        using Stored = decltype(zero);
        (packed ? survey_part<Stored, true>
                : survey_part<Stored, false>)(problem, row, part,
                                              open ? open_row + col : unwanted.data(), findings);
      });
      progress.busy(part.size());
    }
  }
  if (problem.sum == Sum::int64) check_integer_range(problem, findings);
  return {findings.largest, findings.has_negative, findings.least};
}

}  // namespace gridwalk::detail

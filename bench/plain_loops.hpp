// What a careful programmer would write without vectors, built with the library's own flags.
#pragma once

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <future>
#include <limits>
#include <vector>

#include "race.hpp"

namespace bench {

/// Steps right and down, and if `Diagonal` down-right too, from corner to corner: a branch-free
/// loop over one row of totals that notes a byte for each cell, then the walk back.
template <class Total, gridwalk::Goal Aim, bool Diagonal, class T>
Contender scalar_loop(const Matrix<T>& grid, bool from_the_bottom = false) {
  const auto run = [&grid, from_the_bottom] {
    using Limits = std::numeric_limits<Total>;
    constexpr bool maximum = Aim == gridwalk::Goal::max;
    constexpr Total worst = maximum ? Limits::lowest() : Limits::max();
    const auto better = [](Total a, Total b) { return maximum ? std::max(a, b) : std::min(a, b); };
    const std::int64_t rows = grid.rows;
    const std::int64_t cols = grid.cols;
    const gridwalk::detail::Buffer<std::uint8_t> choices(rows * cols);
    std::vector<Total> row_totals(cols, worst);
    if (!Diagonal) row_totals[0] = 0;
    for (std::int64_t row = 0; row < rows; ++row) {
      const T* __restrict values = &grid.values[(from_the_bottom ? rows - 1 - row : row) * cols];
      std::uint8_t* __restrict chosen = &choices[row * cols];
      Total* __restrict totals = row_totals.data();
      Total left = worst;
      Total corner = row == 0 ? 0 : worst;
      for (std::int64_t col = 0; col < cols; ++col) {
        const Total up = totals[col];
        const Total above = Diagonal ? better(corner, up) : up;
        const Total best = better(above, left);
        chosen[col] =
            static_cast<std::uint8_t>(int{best == left} | int{Diagonal && best == corner} << 1);
        totals[col] = left = best + values[col];
        corner = up;
      }
    }
    gridwalk::Route route{
        {static_cast<std::int32_t>(rows - 1), static_cast<std::int32_t>(cols - 1)}};
    while (route.back() != gridwalk::Cell{0, 0}) {
      const auto [row, col] = route.back();
      const int choice = choices[row * cols + col];
      route.push_back({row - int{choice != 1}, col - int{choice != 0}});
    }
    std::ranges::reverse(route);
    return static_cast<double>(row_totals.back());
  };
  return {"branch-free scalar loop", run};
}

inline double read_bytes(const std::byte* bytes, std::int64_t size) {
  std::array<std::uint64_t, 16> sums{};
  for (std::int64_t at = 0; at + 128 <= size; at += 128) {
    __builtin_prefetch(bytes + at + 2048);
    __builtin_prefetch(bytes + at + 2048 + 64);
    for (std::size_t k = 0; k < sums.size(); ++k) {
      std::uint64_t word = 0;
      std::memcpy(&word, bytes + at + 8 * k, sizeof word);
      sums[k] += word;
    }
  }
  return static_cast<double>(std::ranges::max(sums));
}

/// Reads every byte once, as fast as one or two cores can.
template <class T>
Contender one_read(const Matrix<T>& grid, bool two_threads = false) {
  const auto run = [&grid, two_threads] {
    const auto* bytes = reinterpret_cast<const std::byte*>(grid.values.data());
    const std::int64_t size = grid.rows * grid.cols * std::int64_t{sizeof(T)};
    if (!two_threads) return read_bytes(bytes, size);
    auto rest = std::async(std::launch::async, read_bytes, bytes + size / 2, size / 2);
    const double first = read_bytes(bytes, size / 2);
    return first + rest.get();
  };
  return {two_threads ? "one read, two threads" : "one read of the array", run, 0, false};
}

}  // namespace bench

// Times contenders in turn, in one run, and prints how they compare.
#pragma once

#include <cstdint>
#include <functional>
#include <gridwalk/gridwalk.hpp>
#include <random>
#include <string>
#include <utility>
#include <vector>

#include "base/buffer.hpp"

namespace bench {

struct Contender {
  std::string name;
  std::function<double()> run;  ///< Returns the score.
  std::int64_t cells = 0;       ///< If not the race's own.
  bool same_score = true;       ///< False if it does another job than the first contender.
};

/// Whether the command line asks for this race.
bool wanted(const std::string& title);
void want_only(std::vector<std::string> words);

/// Prints each contender's median time, its ratio to the first one's, and its peak memory beyond
/// the input. Throws if the scores differ.
void race(const std::string& title, std::int64_t cells, const std::vector<Contender>& contenders);

/// The user's whole call.
Contender ours(std::string name, const gridwalk::GridView& view, const gridwalk::Rules& rules,
               const gridwalk::Options& options = {.threads = 1});

/// The same, for a contender that is compared in time a cell alone.
Contender variant(std::string name, const gridwalk::GridView& view, const gridwalk::Rules& rules,
                  const gridwalk::Options& options = {.threads = 1});

/// Seeded values from `low` up to `high`, in huge pages like a large NumPy array.
template <class T>
struct Matrix {
  Matrix(std::int64_t row_count, std::int64_t col_count, double low, double high)
      : rows(row_count), cols(col_count), values(rows * cols) {
    std::mt19937_64 random(1);
    for (std::int64_t k = 0; k < rows * cols; ++k) {
      values[k] =
          static_cast<T>(low + (high - low) * static_cast<double>(random() >> 11) * 0x1p-53);
    }
  }

  [[nodiscard]] gridwalk::GridView view() const { return {values.data(), rows, cols}; }

  std::int64_t rows;
  std::int64_t cols;
  gridwalk::detail::Buffer<T> values;
};

/// The transposed grid, on the same memory.
inline gridwalk::GridView in_fortran_order(gridwalk::GridView view) {
  std::swap(view.rows, view.cols);
  std::swap(view.row_stride, view.col_stride);
  return view;
}

void race_sweeps();
void race_cliffs();
void race_searches();

/// The marble score by Boost.Graph, building of the graph included.
std::int64_t boost_marbles(const std::vector<std::string>& board);

}  // namespace bench

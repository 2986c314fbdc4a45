// Warps a different pair of sequences in each lane, from corner to corner, with the sweep's bits.
//
// It abandons early, as PrunedDTW does. A cell is dead if its total, plus a lower bound on the rest
// of the way, is past its pair's cut-off. Columns are dropped from either side of a row once they
// are dead in every lane.
#pragma once

#include <span>
#include <vector>

#include "base/buffer.hpp"
#include "base/progress.hpp"
#include "solvers/warp/envelopes.hpp"
#include "solvers/warp/loops.hpp"

namespace gridwalk::detail {

/// Columns are numbered in floats, and so must be fewer than this.
inline constexpr std::int64_t longest_warp = 1 << 22;

template <class T>
struct WarpPair {
  Track<T> x;
  Track<T> y;
  double cutoff = std::numeric_limits<double>::infinity();
};

struct WarpTask {
  const Rules& rules;  ///< For their band or window.
  WarpSteps steps;
  Metric metric;
  std::int64_t features;
  bool keeps_tables = false;  ///< For routes.
};

template <class T>
class Warper {
 public:
  /// No total may overflow. With a cut-off, no step may lower one, and with envelopes (of floats)
  /// the steps must cost at least as much as plain ones.
  Warper(Target target, const WarpTask& task, Progress& progress);

  [[nodiscard]] std::size_t lanes() const { return lanes_; }

  /// The score of each pair; infinity if it has no route within its cut-off. Valid until the next
  /// call.
  std::span<const T> solve(std::span<const WarpPair<T>> pairs);

  /// For each pair of the last call, its route from the end to the start, or an empty one.
  std::span<const std::span<const Cell>> trace();

 private:
  struct Lengths {
    std::int64_t rows = 0;
    std::int64_t cols = 0;
    friend bool operator==(const Lengths&, const Lengths&) = default;
  };

  struct StripFacts {
    Interval any_kept;
    Interval all_kept;
    bool has_ends = false;
  };

  template <bool Priced>
  std::span<const std::span<const Cell>> walk_back();
  void reserve(Lengths shape);
  void set_shapes(std::span<const WarpPair<T>> pairs);
  bool keep_diagonals();
  void keep_any_cells();
  void load(std::span<const WarpPair<T>> pairs, Track<T> WarpPair<T>::* side, std::int64_t count,
            T* out);
  void bound_rest(std::span<const WarpPair<T>> pairs, bool of_rows, std::int64_t count, T* out);
  [[nodiscard]] T* frame_in(const Buffer<T>& frames, std::int64_t frame) const {
    return &frames[(frame + 1) * task_.features * lanes_];
  }
  [[nodiscard]] T* table_row(std::int64_t row) const;

  const WarpLoops<T>& loops_;
  const EnvelopeLoops& envelopes_;
  WarpTask task_;
  Progress& progress_;
  std::ptrdiff_t lanes_;
  typename WarpLoops<T>::Kernel kernel_;

  Lengths room_;       // what the buffers can take
  Lengths largest_;    // among the lanes
  double margin_ = 1;  // a bound is summed in another order than the total
  std::vector<Lengths> shapes_;
  std::vector<StripFacts> strips_;
  Buffer<T> x_, y_;        // each with a frame of zeros before its first
  std::vector<T> drifts_;  // under twe, by col - row
  Buffer<T> begins_, ends_;
  Buffer<T> row_rest_, col_rest_;
  Buffer<T> terms_;  // a row for each lane
  Buffer<T>
      totals_;  // a row above, and then a strip or the whole table; each has a column before it
  Buffer<T> cutoffs_;
  std::vector<T> scores_;
  std::vector<Cell> cells_;
  std::vector<std::span<const Cell>> routes_;
};

}  // namespace gridwalk::detail

// Dynamic time warping from two sequences. A sequence is a GridView with one frame in each row.
#pragma once

#include <cstdint>
#include <gridwalk/grid.hpp>
#include <gridwalk/rules.hpp>
#include <gridwalk/solve.hpp>
#include <memory>
#include <optional>
#include <span>
#include <vector>

namespace gridwalk {

/// The distance between two frames, with SciPy's names and meanings.
enum class Metric : std::uint8_t { euclidean, sqeuclidean, cityblock, cosine };

/// A grid whose cell (i, j) is the distance from frame i of `x` to frame j of `y`. It copies the
/// sequences, never stores the cells, and goes wherever a GridView goes.
class Pair {
 public:
  /// Throws Error on unequal feature counts, NaN, infinity, an integer that float64 would round,
  /// and a zero frame under `cosine`.
  Pair(const GridView& x, const GridView& y, Metric metric = Metric::euclidean,
       const Options& options = {});

  /// Valid while this Pair or a copy of it lives. Its `data` is null; `walls` may be set on a copy.
  [[nodiscard]] const GridView& view() const { return view_; }
  operator const GridView&() const { return view_; }

 private:
  std::shared_ptr<const void> storage_;
  GridView view_;
};

/// solve(Pair(x, y, metric), rules, options).
std::optional<Result> dtw(const GridView& x, const GridView& y, Metric metric = Metric::euclidean,
                          const Rules& rules = Rules::dtw(), const Options& options = {});

/// The score of each of `xs` against each of `ys`, or of `xs` itself, row by row; the worst
/// infinity where there is no route. Frames of NaN at the end of a sequence are padding.
std::vector<double> dtw_pairwise(std::span<const GridView> xs,
                                 std::optional<std::span<const GridView>> ys = std::nullopt,
                                 Metric metric = Metric::euclidean,
                                 const Rules& rules = Rules::dtw(), const Options& options = {});

/// Up to `k` matches of `query` (the rows) in `series` (the columns), best first, none worse than
/// `limit`. Each is the best route from top to bottom whose span of columns overlaps no earlier
/// match's, and comes with that route whatever the options say. Without `k` it gives all that are
/// within the limit, or one if there is no limit.
std::vector<Result> dtw_search(const GridView& query, const GridView& series,
                               std::optional<std::int64_t> k = std::nullopt,
                               std::optional<double> limit = std::nullopt,
                               Metric metric = Metric::euclidean, const Rules& rules = Rules::dtw(),
                               const Options& options = {});

}  // namespace gridwalk

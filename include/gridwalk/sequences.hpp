// Dynamic time warping from two sequences. A sequence is a GridView with one frame in each row.
#pragma once

#include <cstdint>
#include <gridwalk/grid.hpp>
#include <gridwalk/rules.hpp>
#include <gridwalk/solve.hpp>
#include <limits>
#include <memory>
#include <optional>
#include <span>
#include <vector>

namespace gridwalk {

/// The first four are distances between two frames, with SciPy's names and meanings. Under `msm`
/// (move-split-merge) and `twe` (time warp edit), what a step costs depends on the step too.
enum class Metric : std::uint8_t { euclidean, sqeuclidean, cityblock, cosine, msm, twe };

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

struct Gradient {
  double score = 0;        ///< The worst infinity if there is no route. The derivatives are then 0.
  std::vector<double> dx;  ///< By each value of x, frame after frame, with 0 on padding.
  std::vector<double> dy;

  friend bool operator==(const Gradient&, const Gradient&) = default;
};

/// The score of `xs[k]` against `ys[k]`, and its derivatives. With `rules.gamma` and `sqeuclidean`
/// that is soft-DTW. Without a `gamma`, the derivatives follow the best route.
std::vector<Gradient> dtw_gradient(std::span<const GridView> xs, std::span<const GridView> ys,
                                   Metric metric, const Rules& rules, const Options& options = {});

struct Neighbour {
  double score = std::numeric_limits<double>::infinity();
  std::int64_t index = -1;

  friend auto operator<=>(const Neighbour&, const Neighbour&) = default;
};

/// The `k` best of `series` for each query in turn, as a stable sort of its row of dtw_pairwise
/// gives them. Without `series`, those are the other queries. Where there are too few routes, the
/// rest are Neighbour{}.
std::vector<Neighbour> dtw_nearest(std::span<const GridView> queries,
                                   std::optional<std::span<const GridView>> series = std::nullopt,
                                   std::int64_t k = 1, Metric metric = Metric::euclidean,
                                   const Rules& rules = Rules::dtw(), const Options& options = {});

/// The barycentre of `xs` under `sqeuclidean`, frame after frame. Each round moves every frame to
/// the mean of those that are aligned with it, or under a `gamma` of all frames, weighted by their
/// marginals. It starts from `initial`, or else from the medoid.
std::vector<double> dtw_average(std::span<const GridView> xs,
                                const std::optional<GridView>& initial = std::nullopt,
                                std::int64_t iterations = 30, const Rules& rules = Rules::dtw(),
                                const Options& options = {});

/// Up to `k` matches of `query` (the rows) in `series` (the columns), best first, none worse than
/// `limit`. Each is the best route from top to bottom whose span of columns overlaps no earlier
/// match's, and comes with that route whatever the options say. Without `k` it gives all that are
/// within the limit, or one if there is no limit. No match crosses a frame of the series that has
/// a NaN or is masked.
///
/// With `normalize`, a match is a stretch as long as the query. Both are z-normalised, and warped
/// from corner to corner.
std::vector<Result> dtw_search(const GridView& query, const GridView& series,
                               std::optional<std::int64_t> k = std::nullopt,
                               std::optional<double> limit = std::nullopt,
                               Metric metric = Metric::euclidean, const Rules& rules = Rules::dtw(),
                               const Options& options = {}, bool normalize = false);

}  // namespace gridwalk

#include "solvers/warp/ribbon.hpp"

#include <algorithm>
#include <limits>
#include <vector>

#include "base/builtins.hpp"
#include "cells/cells.hpp"
#include "cells/pair.hpp"
#include "solvers/warp/steps.hpp"

namespace gridwalk::detail {
namespace {

constexpr std::int64_t ring_size = 64;  // more than any row keeps
constexpr std::int64_t chunk_rows = 256;

// KeptCells::cols_of, but quick enough for rows of five cells.
class RowCols {
 public:
  explicit RowCols(const Problem& problem)
      : kept_(&problem.kept), diagonals_(kept_->diagonals()), all_{0, problem.grid.cols} {}

  Interval operator()(std::int64_t row) const {
    return diagonals_ ? diagonals_->shifted(row).within(all_) : kept_->cols_of(row);
  }

  [[nodiscard]] std::int64_t widest() const {
    if (diagonals_) return diagonals_->size();
    std::int64_t widest = 0;
    for (std::int64_t row = 0; row < kept_->mirror().rows; ++row)
      widest = std::max(widest, kept_->cols_of(row).size());
    return widest;
  }

 private:
  const KeptCells* kept_;
  std::optional<Interval> diagonals_;
  Interval all_;
};

template <class T>
class Ribbon {
 public:
  Ribbon(const Problem& problem, const Job& job)
      : problem_(problem),
        pair_(*pair_of(problem.grid)),
        steps_(warp_steps(problem.moves).value_or(WarpSteps{})),
        cols_of_(problem),
        job_(job),
        width_(job.route ? cols_of_.widest() : 0),
        choices_(problem.grid.rows * width_) {
    totals_.fill(none);
  }

  std::optional<Result> solve(Progress& progress) {
    const GridView& grid = problem_.grid;
    const std::int64_t features = pair_.x().features();
    const std::int64_t chunk = divide_up(chunk_rows, pair_.effort());
    for (std::int64_t row = 0; row < grid.rows; row += chunk) {
      const Interval rows{row, std::min(row + chunk, grid.rows)};
      const Interval cols{cols_of_(row).begin, cols_of_(rows.end - 1).end};
      // The window moves right faster than it is wide, so somewhere no step joins two rows.
      if (cols.size() > rows.size() * ring_size) return std::nullopt;
      x_.resize(rows.size() * features);
      y_.resize(cols.size() * features);
      pair_.x().copy_frames(rows, x_.data(), features, 1);
      pair_.y().copy_frames(cols, y_.data(), features, 1);
      job_.route ? compute<true>(rows, cols.begin) : compute<false>(rows, cols.begin);
      progress.advance(rows.size() * above_.size());
    }
    const T total = above_.contains(grid.cols - 1) ? totals_[(grid.cols - 1) % ring_size] : none;
    if (total == none) return std::nullopt;
    return Result{problem_.score(total), job_.route ? trace(progress) : Route{}};
  }

 private:
  static constexpr T none = std::numeric_limits<T>::infinity();

  template <bool Traced>
  void compute(Interval rows, std::int64_t first_col) {
    const Metric metric = pair_.x().metric();
    const std::int64_t features = pair_.x().features();
    const auto any = [=](const T* x, const T* y) { return distance<T>(metric, x, y, features); };
    const auto squared = [](const T* x, const T* y) { return (*x - *y) * (*x - *y); };
    const auto absolute = [](const T* x, const T* y) { return std::abs(*x - *y); };
    Policies::visit_relaxation<T, Goal::min>(steps_.semiring, steps_.pricing, [&]<class R>(R) {
      if constexpr (R::accumulates) {
        if (features == 1 && metric == Metric::sqeuclidean)
          return compute<Traced, R>(rows, first_col, 1, squared);
        if (features == 1 && metric != Metric::cosine)
          return compute<Traced, R>(rows, first_col, 1, absolute);
      }
      compute<Traced, R>(rows, first_col, features, any);
    });
  }

  // One ring holds the totals of the row above, and each is replaced in turn.
  template <bool Traced, class R, class Distance>
  GRIDWALK_INLINE void compute(Interval rows, std::int64_t first_col, std::int64_t features,
                               const Distance& between) {
    const auto slot = [&](std::int64_t col) -> T& { return totals_[col & (ring_size - 1)]; };
    const RowCols cols_of = cols_of_;
    const std::array prices = steps_.prices<T>(WarpSteps::down);
    Interval above = above_;
    for (std::int64_t row = rows.begin; row < rows.end; ++row) {
      Interval cols = cols_of(row);
      const Interval kept = cols;
      T corner = above.contains(cols.begin - 1) ? slot(cols.begin - 1) : none;
      T left = none;
      const T* const x = x_.data() + (row - rows.begin) * features;
      const T* y = y_.data() + (cols.begin - first_col) * features;
      std::uint8_t* choice = choices_.data() + row * width_;
      if (row == 0 && cols.contains(0)) {
        slot(0) = left = between(x, y);
        ++cols.begin;
        y += features;
        choice += Traced ? 1 : 0;
      }
      for (std::int64_t col = cols.begin; col < cols.end; ++col, y += features) {
        const T value = between(x, y);
        const T up = col < above.end ? slot(col) : none;
        const std::array offers{R::by_move(corner, prices[0], value),
                                R::by_move(up, prices[1], value),
                                R::by_move(left, prices[2], value)};
        const T best = R::plus(R::plus(offers[0], offers[1]), offers[2]);
        if constexpr (Traced) {
          *choice++ =
              int{best >= offers[0]} + 2 * int{best >= offers[1]} + 4 * int{best >= offers[2]};
        }
        corner = up;
        slot(col) = left = R::entered(best, value);
      }
      above = kept;
    }
    above_ = above;
  }

  // A choice has a bit for each step that gives the best total.
  Route trace(Progress& progress) const {
    std::array<Offset, 8> taken{};
    for (unsigned bits = 1; bits < taken.size(); ++bits) {
      taken[bits] = WarpSteps::offsets[*std::ranges::find_if(
          steps_.tie_order, [&](int step) { return (bits >> step & 1) != 0; })];
    }
    const GridView& grid = problem_.grid;
    Route route;
    route.reserve(std::min(grid.rows + grid.cols, job_.tuning.route_cells));
    prefer_huge_pages(route.data(), route.capacity() * sizeof(Cell));
    for (Cell cell = cell_at(grid.rows - 1, grid.cols - 1);;) {
      extend_route(route, cell, job_.tuning.route_cells);
      if (cell == Cell{}) break;
      cell = cell - taken[choices_[cell.row * width_ + cell.col - cols_of_(cell.row).begin]];
      progress.busy(1);
    }
    std::ranges::reverse(route);
    return route;
  }

  const Problem& problem_;
  const PairSource& pair_;
  WarpSteps steps_;
  RowCols cols_of_;
  const Job& job_;
  std::int64_t width_;  // of a row of choices
  Buffer<std::uint8_t> choices_;
  std::vector<T> x_;  // the frames of one chunk
  std::vector<T> y_;
  Interval above_;
  std::array<T, ring_size> totals_{};
};

}  // namespace

bool suits_ribbon(const Problem& problem, const Tuning& tuning) {
  const GridView& grid = problem.grid;
  const auto* const pair = pair_of(grid);
  if (!pair || problem.kept.keeps_all() || !pair->is_whole() || grid.walls.data) return false;
  const std::int64_t most =
      std::min(tuning.narrow_cols, ring_size - 1) / (pair->effort() > 1 ? 4 : 1);
  return problem.kept.count() <= most * grid.rows && RowCols(problem).widest() <= most &&
         problem.joins_corners() && warp_steps(problem.moves) && pair_cannot_overflow(problem);
}

std::optional<Result> warp_ribbon(const Problem& problem, const Job& job, Progress& progress) {
  return problem.sum == Sum::float32 ? Ribbon<float>(problem, job).solve(progress)
                                     : Ribbon<double>(problem, job).solve(progress);
}

}  // namespace gridwalk::detail

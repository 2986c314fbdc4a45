#include "solvers/batch/lane_solver.hpp"

#include <algorithm>
#include <bit>
#include <cassert>
#include <limits>

#include "solvers/suitable.hpp"

namespace gridwalk::detail {
namespace {

// Columns that are staged at a time, so that their values stay in the first-level cache.
constexpr std::int64_t chunk_cols = 32;

template <class T>
constexpr T none = -std::numeric_limits<T>::infinity();

}  // namespace

template <class T>
LaneSolver<T>::LaneSolver(const LaneKernels<T>& kernels)
    : kernels_(kernels), lanes_(kernels.lanes), values_(chunk_cols * lanes_) {
  assert(lanes_ % 8 == 0);
  std::fill_n(values_.data(), chunk_cols * lanes_, 0);  // A stager may pass over the unused lanes.
}

template <class T>
void LaneSolver<T>::set_problems(std::span<const Problem* const> problems,
                                 Orientation orientation) {
  assert(!problems.empty() && std::ssize(problems) <= lanes_);
  groups_.clear();
  cells_ = 0;
  std::int64_t rows = 0;
  std::int64_t cols = 0;
  for (std::int64_t lane = 0; lane < std::ssize(problems); ++lane) {
    const Problem& problem = *problems[lane];
    assert(problem.method == Method::sweep && suits_lanes(problem.moves));
    cells_ += problem.kept.count();
    if (lane > 0 && problems[lane - 1] == &problem) {
      ++groups_.back().lanes.end;
      continue;
    }
    const Mirror mirror(orientation, problem.grid.rows, problem.grid.cols);
    groups_.push_back({{lane, lane + 1},
                       problem.kept.oriented(orientation),
                       mirror.mirrored(problem.starts),
                       mirror.mirrored(problem.ends)});
    rows = std::max(rows, mirror.rows);
    cols = std::max(cols, mirror.cols);
  }
  rows_.assign(rows, {{}, {0, cols}, false, false});
  for (const Group& group : groups_) {
    for (std::int64_t row = 0; row < rows; ++row) {
      RowFacts& facts = rows_[row];
      const Interval kept = group.kept.cols_of(row);
      facts = {facts.cols.joined(kept), facts.common.within(kept),
               facts.has_starts || group.starts.rows.contains(row),
               facts.has_ends || group.ends.rows.contains(row)};
    }
  }

  const Problem& first = *problems.front();
  form_ = first.moves.form();
  start_mark_ = fast_lanes<T>(first).empty;
  moves_.clear();
  margin_ = 0;
  unsigned depth = 0;
  for (int k = 0; k < first.moves.size(); ++k) {
    const Offset step = orientation.apply(first.moves[k].offset);
    moves_.push_back({step.drow, step.dcol, lane_price<T>(first, k)});
    margin_ = std::max<std::int64_t>(margin_, std::abs(step.dcol));
    depth = std::max<unsigned>(depth, step.drow);
  }
  takes_gaps_ = !has_prices(form_) && are_three_neighbours<T>(moves_);
  width_ = cols + 2 * margin_;
  written_.assign(std::bit_ceil(depth + 1), {});
  const std::int64_t size = (std::ssize(written_) + 1) * width_ * lanes_;
  if (size > capacity_) {
    memory_ = Buffer<T>(size);
    capacity_ = size;
  }
  std::fill_n(memory_.data(), size, none<T>);
}

template <class T>
bool LaneSolver<T>::solve(LaneStager<T>& stager, std::span<T> best, Progress& progress) {
  std::ranges::fill(best, none<T>);
  for (std::int64_t row = -std::ssize(written_); row < 0; ++row) clear_stale(row);
  for (std::int64_t row = 0; row < std::ssize(rows_); ++row) {
    const RowFacts& facts = rows_[row];
    clear_stale(row);
    auto gaps =
        takes_gaps_ && !facts.has_starts && !facts.common.empty() ? stager.gaps(row) : std::nullopt;
    if (!gaps) {
      if (!run_staged(stager, row, facts.cols)) return false;
    } else {
      const Interval common = facts.common;
      if (facts.cols.begin < common.begin)
        run_staged(stager, row, {facts.cols.begin, common.begin});
      const std::ptrdiff_t first = common.begin * lanes_;
      gaps->moving += first;
      kernels_.over_gaps(form_, *gaps, totals_of(row - 1) + first, totals_of(row) + first,
                         common.size());
      if (common.end < facts.cols.end) run_staged(stager, row, {common.end, facts.cols.end});
    }
    if (facts.has_ends) compare_ends(row, best);
    progress.busy(facts.cols.size());
  }
  progress.advance(cells_);
  return true;
}

template <class T>
bool LaneSolver<T>::run_staged(LaneStager<T>& stager, std::int64_t row, Interval part) {
  const RowFacts& facts = rows_[row];
  if (facts.has_starts) mark_starts(row, start_mark_);
  T* const totals = totals_of(row);
  for (LaneMove<T>& move : moves_)
    move.back = totals - totals_of(row - move.drow) + move.dcol * lanes_;
  const auto kernel = kernels_.choose(moves_, form_, facts.has_starts);
  bool fits = true;
  for (std::int64_t col = part.begin; fits && col < part.end; col += chunk_cols) {
    const Interval cols{col, std::min(col + chunk_cols, part.end)};
    fits = stager.stage(row, cols, values_.data());
    if (cols.within(facts.common) != cols) close_unkept(row, cols);
    kernel({moves_, values_.data(), memory_.data() + col * lanes_, totals + col * lanes_,
            cols.size()});
  }
  if (facts.has_starts) mark_starts(row, none<T>);
  return fits;
}

template <class T>
T* LaneSolver<T>::totals_of(std::int64_t row) const {
  const std::int64_t slot = row & (std::ssize(written_) - 1);
  return memory_.data() + ((slot + 1) * width_ + margin_) * lanes_;
}

// Gives the row its slot of the ring, with `none` in all the columns that it will not write.
template <class T>
void LaneSolver<T>::clear_stale(std::int64_t row) {
  Interval& written = written_[row & (std::ssize(written_) - 1)];
  const Interval wanted = row < 0 ? Interval{} : rows_[row].cols;
  T* const totals = totals_of(row);
  // Most rows keep all their columns or lose a few, so these loops are short.
  const auto clear = [&](std::int64_t begin, std::int64_t end) {
    for (std::int64_t at = begin * lanes_; at < end * lanes_; at += 8)
      std::fill_n(totals + at, 8, none<T>);
  };
  clear(written.begin, std::min(written.end, wanted.begin));
  clear(std::max(written.begin, wanted.end), written.end);
  written = wanted;
}

template <class T>
void LaneSolver<T>::close_unkept(std::int64_t row, Interval cols) {
  for (const Group& group : groups_) {
    for_each_side(cols, group.kept.cols_of(row), [&](Interval closed) {
      for (std::int64_t col = closed.begin; col < closed.end; ++col) {
        std::fill_n(&values_[(col - cols.begin) * lanes_ + group.lanes.begin], group.lanes.size(),
                    none<T>);
      }
    });
  }
}

template <class T>
void LaneSolver<T>::mark_starts(std::int64_t row, T mark) {
  for (const Group& group : groups_) {
    group.starts.for_each_in(row, rows_[row].cols, [&](std::int64_t col) {
      std::fill_n(&memory_[col * lanes_ + group.lanes.begin], group.lanes.size(), mark);
    });
  }
}

template <class T>
void LaneSolver<T>::compare_ends(std::int64_t row, std::span<T> best) const {
  for (const Group& group : groups_) {
    group.ends.for_each_in(row, rows_[row].cols, [&](std::int64_t col) {
      const T* const totals = totals_of(row) + col * lanes_;
      for (std::int64_t lane = group.lanes.begin; lane < group.lanes.end; ++lane) {
        best[lane] = std::max(best[lane], totals[lane]);
      }
    });
  }
}

template class LaneSolver<float>;
template class LaneSolver<double>;

}  // namespace gridwalk::detail

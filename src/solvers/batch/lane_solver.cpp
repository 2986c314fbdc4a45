#include "solvers/batch/lane_solver.hpp"

#include <algorithm>
#include <bit>
#include <cassert>
#include <limits>

#include "model/limits.hpp"
#include "solvers/supported.hpp"

namespace gridwalk::detail {
namespace {

// Columns that are staged at a time, so that their values stay in the first-level cache.
constexpr std::int64_t chunk_cols = 32;

template <class T>
constexpr T none = -std::numeric_limits<T>::infinity();

}  // namespace

template <class T>
LaneSolver<T>::LaneSolver(Target target)
    : kernels_(*lane_kernels<T>(target)),
      cost_loops_(cost_loops<T>(target)),
      lanes_(kernels_.lanes),
      plane_size_((chunk_cols + 1) * lanes_),
      values_((max_steps + 1) * plane_size_) {
  assert(lanes_ % 8 == 0);
  std::fill_n(values_.data(), plane_size_, 0);  // A stager may pass over the unused lanes.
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
    assert(supported::lane_kernels.covers(problem.moves.features));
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

  set_moves(*problems.front(), orientation, cols);
}

template <class T>
void LaneSolver<T>::set_moves(const Problem& problem, Orientation orientation, std::int64_t cols) {
  const MoveTable& moves = problem.moves;
  first_ = &problem;
  one_ = fast_lanes<T>(problem).one;
  moves_.clear();
  margin_ = 0;
  unsigned depth = 0;
  for (int k = 0; k < moves.size(); ++k) {
    const Offset step = orientation.apply(moves[k].offset);
    moves_.push_back({step.drow, step.dcol, lane_price<T>(problem, k)});
    moves[k].for_each_crossing([&](Offset from, Offset) {
      margin_ = std::max<std::int64_t>(margin_, std::abs(orientation.apply(from).dcol));
    });
    depth = std::max<unsigned>(depth, step.drow);
  }
  const Pricing pricing = moves.pricing();
  const bool neighbours = pricing != Pricing::staged && moves_.size() == 3 &&
                          find_move<T>(moves_, 0, 1) && find_move<T>(moves_, 1, 0) &&
                          find_move<T>(moves_, 1, 1);
  kernel_ = kernels_.choose(moves.semiring.kind, pricing, false);
  without_starts_ = kernels_.choose(moves.semiring.kind, pricing, neighbours);
  takes_differences_ = neighbours && !moves.has(Feature::zero_walls);
  width_ = cols + 2 * margin_;
  written_.assign(std::bit_ceil(depth + 1), {});
  const std::int64_t slots = std::ssize(written_);
  costs_.clear();
  for (std::int64_t slot = 0; pricing == Pricing::staged && slot < slots; ++slot) {
    for (int k = 0; k < moves.size(); ++k) {
      costs_.emplace_back(moves, k, Goal::max, [&](Offset offset) {
        const auto [drow, dcol] = orientation.apply(offset);
        return ((slot - ((slot - drow) & (slots - 1))) * width_ + dcol) * lanes_;
      });
    }
  }
  ring_size_ = costs_.empty() ? 0 : slots * width_ * lanes_;
  const std::int64_t size = (slots + 1) * width_ * lanes_ + ring_size_;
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
    for (LaneMove<T>& move : moves_)
      move.back = totals_of(row) - totals_of(row - move.drow) + move.dcol * lanes_;
    auto differences = takes_differences_ && !facts.has_starts && !facts.common.empty()
                           ? stager.differences(row)
                           : std::nullopt;
    if (!differences) {
      if (!run_staged(stager, row, facts.cols)) return false;
    } else {
      const Interval common = facts.common;
      if (facts.cols.begin < common.begin)
        run_staged(stager, row, {facts.cols.begin, common.begin});
      const std::ptrdiff_t first = common.begin * lanes_;
      differences->moving += first;
      without_starts_(
          {moves_, nullptr, nullptr, totals_of(row) + first, common.size(), 0, &*differences});
      if (common.end < facts.cols.end) run_staged(stager, row, {common.end, facts.cols.end});
    }
    if (facts.has_ends) compare_ends(row, best);
    progress.busy(facts.cols.size());
  }
  progress.advance(cells_);
  return true;
}

template <class T>
bool LaneSolver<T>::stage_values(LaneStager<T>& stager, std::int64_t row, Interval cols,
                                 T* out) const {
  if (!stager.stage(row, cols, out)) return false;
  if (first_->moves.has(Feature::zero_walls)) close_zeros(out, cols.size() * lanes_, none<T>);
  for (const Group& group :
       std::span(groups_).first(cols.within(rows_[row].common) == cols ? 0 : groups_.size())) {
    for_each_side(cols, group.kept.cols_of(row), [&](Interval closed) {
      for (std::int64_t col = closed.begin; col < closed.end; ++col)
        std::fill_n(out + (col - cols.begin) * lanes_ + group.lanes.begin, group.lanes.size(),
                    none<T>);
    });
  }
  return true;
}

template <class T>
bool LaneSolver<T>::run_staged(LaneStager<T>& stager, std::int64_t row, Interval part) {
  const bool has_starts = rows_[row].has_starts;
  T* const totals = totals_of(row);
  // A move may read a cell further along its row, so staged costs need the whole row first.
  if (!costs_.empty() && !part.empty() &&
      !stage_values(stager, row, part, totals + ring_size_ + part.begin * lanes_))
    return false;
  for (std::int64_t col = part.begin; col < part.end; col += chunk_cols) {
    const Interval cols{col, std::min(col + chunk_cols, part.end)};
    if (!costs_.empty()) {
      const T* const values = totals + ring_size_ + col * lanes_;
      if (has_starts) std::copy_n(values, cols.size() * lanes_, values_.data());
      const MoveCosts<T>* const costs = &costs_[(row & (std::ssize(written_) - 1)) * moves_.size()];
      for (std::ptrdiff_t k = 0; k < std::ssize(moves_); ++k)
        cost_loops_.stage(costs[k], {values, &values_[(k + 1) * plane_size_],
                                     static_cast<std::ptrdiff_t>(cols.size() * lanes_)});
    } else if (!stage_values(stager, row, cols, values_.data())) {
      return false;
    }
    if (has_starts) mark_starts(row, cols, true);
    (has_starts ? kernel_ : without_starts_)({moves_, values_.data(),
                                              has_starts ? &memory_[col * lanes_] : nullptr,
                                              totals + col * lanes_, cols.size(), plane_size_});
    if (has_starts) mark_starts(row, cols, false);
  }
  return true;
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
    for (std::int64_t at = begin * lanes_; at < end * lanes_; at += 8) {
      std::fill_n(totals + at, 8, none<T>);
      if (ring_size_ > 0) std::fill_n(totals + ring_size_ + at, 8, none<T>);
    }
  };
  clear(written.begin, std::min(written.end, wanted.begin));
  clear(std::max(written.begin, wanted.end), written.end);
  written = wanted;
}

// The kernel extends a mark by the cell, so that of a start that is not counted cancels its value.
template <class T>
void LaneSolver<T>::mark_starts(std::int64_t row, Interval cols, bool marked) {
  const bool cancels = marked && first_->moves.has(Feature::free_start);
  for (const Group& group : groups_) {
    group.starts.for_each_in(row, cols, [&](std::int64_t col) {
      for (std::int64_t lane = group.lanes.begin; lane < group.lanes.end; ++lane) {
        const T value = values_[(col - cols.begin) * lanes_ + lane];
        memory_[col * lanes_ + lane] = !marked || value == none<T> ? none<T>
                                       : cancels                   ? -value
                                                                   : one_;
      }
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

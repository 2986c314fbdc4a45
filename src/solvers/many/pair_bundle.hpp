// Scores one sequence against a bundle of others, which are in the lanes.
#pragma once

#include <deque>

#include "cells/pair.hpp"
#include "solvers/batch/lane_solver.hpp"
#include "solvers/many/dispatch.hpp"

namespace gridwalk::detail {

/// Wider rows would not stay in the cache, and keep a wavefront busy by themselves. `reach` is
/// that of the window.
inline bool suits_a_lane(const Sequence& sequence, std::int64_t reach, const Tuning& tuning) {
  const std::int64_t width = std::min(sequence.size(), 2 * reach + 1);
  return 2 * width <= tuning.lane_cells && width * sequence.features() <= 2 * tuning.lane_cells &&
         sequence.size() * sequence.features() <= 64 * tuning.lane_cells;
}

template <class T>
class PairBundle {
 public:
  /// The lane kernels support the moves. If `transposed`, the members are the grids' rows.
  PairBundle(const Rules& rules, const MoveTable& moves, bool transposed, Target target)
      : rules_(rules), moves_(moves), transposed_(transposed), target_(target), solver_(target) {}

  /// They must outlive their use.
  void set_members(std::span<const Sequence* const> members) {
    stager_.emplace(members, rules_.goal == Goal::min, target_);
    std::vector<std::int64_t> sizes;
    for (const Sequence* member : members) sizes.push_back(member->size());
    if (std::exchange(sizes_, sizes) != sizes) single_size_ = 0;
    members_ = members;
    scores_.resize(members.size());
  }

  /// False if the lanes cannot take these pairs. Solving each alone then names any fault.
  bool solve(const Sequence& single, Progress& progress) {
    if (std::exchange(single_size_, single.size()) != single.size()) limit_ = set_problems(single);
    return stager_->set_rows(single) <= limit_ && solver_.solve(*stager_, scores_, progress);
  }

  [[nodiscard]] double score(std::size_t member) const {
    return from_lane(problems_.front(), scores_[member]);
  }

 private:
  // Returns the limit for a distance, which is negative if the lanes cannot take the problems.
  T set_problems(const Sequence& single) {
    problems_.clear();
    std::vector<const Problem*> by_lane;
    T limit = std::numeric_limits<T>::max();
    for (std::size_t lane = 0; lane < members_.size(); ++lane) {
      if (lane == 0 || sizes_[lane] != sizes_[lane - 1]) {
        const Sequence& x = transposed_ ? *members_[lane] : single;
        const Sequence& y = transposed_ ? single : *members_[lane];
        try {
          problems_.push_back(
              within_slope_limits(make_problem(PairSource(x, y).view(), rules_, moves_)));
          problems_.back().grid = computed_view(nullptr, x.size(), y.size());  // the shape alone
        } catch (const Error&) {
          return -1;
        }
        limit = std::min(limit, fast_lanes<T>(problems_.back()).limit);
      }
      by_lane.push_back(&problems_.back());
    }
    solver_.set_problems(by_lane, {.transposed = transposed_});
    return limit;
  }

  const Rules& rules_;
  const MoveTable& moves_;
  bool transposed_;
  Target target_;
  LaneSolver<T> solver_;
  std::optional<PairLanes<T>> stager_;
  std::span<const Sequence* const> members_;
  std::vector<std::int64_t> sizes_;
  std::int64_t single_size_ = 0;  // for which the problems are set
  T limit_ = -1;
  std::deque<Problem> problems_;
  std::vector<T> scores_;
};

}  // namespace gridwalk::detail

#include "cells/edit_costs.hpp"

#include "cells/pair.hpp"

namespace gridwalk::detail {
namespace {

template <class T>
T first_feature(const Sequence& sequence, std::int64_t frame) {
  return sequence.visit_frame<T>(frame, [](const auto values) { return values[0]; });
}

}  // namespace

template <class T>
T edit_cost(const Problem& problem, const Move& move, Cell entered) {
  const MoveTable& moves = problem.moves;
  const Sequence& x = pair_of(problem.grid)->x();
  const Sequence& y = pair_of(problem.grid)->y();
  const auto [i, j] = entered;
  if (!move.offset.is_straight()) {
    const T cell = distance<T>(x, i, y, j);
    if (moves.edit_metric == Metric::msm) return cell;
    return EditCost::twe_diagonal(cell, distance<T>(x, i - 1, y, j - 1), drift_of<T>(moves, i - j));
  }
  const bool down = move.offset.drow > 0;
  const Sequence& moving = down ? x : y;
  const std::int64_t frame = down ? i : j;
  const auto penalty = static_cast<T>(move.penalty);
  if (moves.edit_metric == Metric::twe)
    return EditCost::twe_straight(distance<T>(moving, frame, moving, frame - 1),
                                  static_cast<T>(moves.stiffness)) +
           penalty;
  const T value = first_feature<T>(moving, frame);
  return EditCost::msm_straight(value - first_feature<T>(moving, frame - 1),
                                value - first_feature<T>(down ? y : x, down ? j : i), T{0}) +
         penalty;
}

template <class T>
EditStager<T>::EditStager(const Problem& problem, Orientation orientation, int skew,
                          std::int64_t margin, Target target)
    : moves_(problem.moves),
      loops_(cost_loops<T>(target)),
      orientation_(orientation),
      skew_(skew),
      margin_(margin),
      rows_(frames_of(orientation.transposed ? pair_of(problem.grid)->y()
                                             : pair_of(problem.grid)->x())),
      cols_(frames_of(orientation.transposed ? pair_of(problem.grid)->x()
                                             : pair_of(problem.grid)->y())) {
  if (moves_.edit_metric != Metric::twe) return;
  for (std::int64_t apart = -std::ssize(rows_.changes); apart < std::ssize(cols_.changes); ++apart)
    drifts_.push_back(drift_of<T>(moves_, apart));
}

template <class T>
typename EditStager<T>::Frames EditStager<T>::frames_of(const Sequence& sequence) const {
  Frames frames{std::vector<T>(sequence.size() + 2 * margin_),
                std::vector<T>(sequence.size() + 2 * margin_)};
  T* const values = &frames.values[margin_];
  const bool is_msm = moves_.edit_metric == Metric::msm;
  if (is_msm) sequence.copy_frames({0, sequence.size()}, values, 1, 1);
  for (std::int64_t k = 1; k < sequence.size(); ++k)
    frames.changes[margin_ + k] =
        is_msm ? values[k] - values[k - 1] : distance<T>(sequence, k, sequence, k - 1);
  return frames;
}

template <class T>
void EditStager<T>::stage(const MoveCosts<T>& move, const CostRows<T>& rows, std::int64_t row,
                          std::int64_t col) const {
  col -= skew_ * row;
  const Offset step = orientation_.apply(move.price.move->offset);
  loops_.stage_edits(
      move, rows,
      {.step = step,
       .skew = skew_,
       .x = &rows_.values[margin_ + row],
       .y = &cols_.values[margin_ + col],
       .changes = step.drow > 0 ? &rows_.changes[margin_ + row] : &cols_.changes[margin_ + col],
       .drifts = drifts_.empty() ? nullptr : &drifts_[std::ssize(rows_.changes) + col - row]});
}

template float edit_cost(const Problem&, const Move&, Cell);
template double edit_cost(const Problem&, const Move&, Cell);
template class EditStager<float>;
template class EditStager<double>;

}  // namespace gridwalk::detail

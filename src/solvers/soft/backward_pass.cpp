#include "solvers/soft/backward_pass.hpp"

#include <algorithm>

namespace gridwalk::detail {

BackwardPass::BackwardPass(const Fronts& fronts, const SoftMoves& moves, FrontCells& cells,
                           const SoftLoops& loops, std::int64_t lanes)
    : fronts_(fronts),
      moves_(moves),
      cells_(cells),
      loops_(loops),
      lanes_(lanes),
      margin_(round_up(fronts.widest * lanes, soft_padding) + 2 * soft_padding),
      live_(fronts.slots),
      flows_(3 * margin_ * live_.size()),
      derivatives_(margin_ + soft_padding) {}

void BackwardPass::seed(std::int64_t front, std::int64_t entry, double flow) {
  flows(front)[entry] += flow;
  Interval& live = live_[fronts_.slot_of(front)];
  live = live.joined({entry, entry + 1});
}

std::int64_t BackwardPass::distance_back(std::int64_t front, FrontShift back) const {
  return (fronts_.rows(front).begin - back.rows - fronts_.rows(front - back.fronts).begin) * lanes_;
}

void BackwardPass::propagate(std::int64_t front, const double* shares, std::int64_t stride,
                             std::size_t ways) {
  Interval live = std::exchange(live_[fronts_.slot_of(front)], {});
  if (live.empty()) return;
  double* const own = flows(front);
  loops_.flush(own + live.begin - live.begin % soft_padding, live.size() + 2 * soft_padding);
  // Unless gamma is large, only a few cells around the best route have any flow.
  if (front % 16 < fronts_.depth) {
    while (!live.empty() && own[live.begin] == 0) ++live.begin;
    while (!live.empty() && own[live.end - 1] == 0) --live.end;
    if (live.empty()) return;
  }
  const Interval flowing = live;
  live.begin -= live.begin % soft_padding;  // No loop then reads past the shares of this front.
  const auto add_flow = [&](std::size_t way, double weight, double* out) {
    loops_.add_product(own + live.begin, shares + way * stride + live.begin, weight, live.size(),
                       out);
  };

  for (std::size_t way = 0; way + 1 < moves_.ways.size(); ++way) {
    const FrontShift shift = moves_.ways[way].shift;
    const std::int64_t earlier = front - shift.fronts;
    const std::int64_t back = distance_back(front, shift);
    const Interval held = flowing.shifted(back).within(all_entries(earlier));
    if (held.empty()) continue;
    add_flow(way, 1, flows(earlier) + live.begin + back);
    Interval& theirs = live_[fronts_.slot_of(earlier)];
    theirs = theirs.joined(held);
  }

  const bool is_plain = moves_.is_plain && ways < moves_.ways.size();
  if (is_plain) cells_.add_derivatives(front, live, own + live.begin);
  for (std::size_t layer = 0; !is_plain && layer < moves_.layers.size(); ++layer) {
    const FrontShift back = moves_.layers[layer];
    const Interval paid = live.shifted(distance_back(front, back));
    const Interval held = paid.within(all_entries(front - back.fronts));
    if (held.empty()) continue;
    std::fill_n(derivatives_.data(), live.size() + soft_padding, 0.0);
    for (std::size_t way = 0; way < ways; ++way) {
      for (const SoftMoves::Term& term : moves_.costs[moves_.ways[way].cost].terms) {
        if (term.layer == layer) add_flow(way, term.weight, derivatives_.data());
      }
    }
    loops_.flush(derivatives_.data(), live.size());
    cells_.add_derivatives(front - back.fronts, held, &derivatives_[held.begin - paid.begin]);
  }
  std::fill_n(own + live.begin, live.size(), 0.0);
}

}  // namespace gridwalk::detail

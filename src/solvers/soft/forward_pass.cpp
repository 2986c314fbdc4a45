#include "solvers/soft/forward_pass.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace gridwalk::detail {
namespace {

void clear(Weights weights, std::int64_t count) {
  std::fill_n(weights.mantissas, count, 1.0);
  std::fill_n(weights.exponents, count, no_exponent);
}

}  // namespace

ForwardPass::ForwardPass(const Problem& problem, const Fronts& fronts, const SoftMoves& moves,
                         FrontCells& cells, const SoftLoops& loops, std::int64_t most_lanes)
    : unit(std::ldexp(1, std::ilogb(problem.moves.gamma) - 48)),
      scale((problem.goal() == Goal::max ? unit : -unit) / problem.moves.gamma *
            std::numbers::log2e),
      fronts_(fronts),
      moves_(moves),
      cells_(cells),
      loops_(loops),
      starts_(fronts, problem.starts),
      margin_(round_up(fronts.widest * most_lanes, soft_padding) + soft_padding),
      width_(3 * margin_),
      layer_size_(margin_ + soft_padding),
      held_(fronts.slots),
      room_(2 * width_ * (held_.size() + 1 + moves.costs.size())),
      layers_(layer_size_ * moves.layers.size()),
      inflows_(moves.ways.size()) {
  for (std::int64_t index = 0; index <= std::ssize(held_); ++index)
    clear(weights_at(index), width_);
}

// The loops have written up to a whole vector, and an earlier front may have been wider.
void ForwardPass::hold(std::int64_t front, std::int64_t count) {
  const std::int64_t before = std::exchange(held_[fronts_.slot_of(front)], count);
  clear(slot(front).from(count), std::max<std::int64_t>(before - count, soft_padding));
}

void ForwardPass::weigh_costs(std::int64_t front, bool has_start) {
  const Interval rows = fronts_.rows(front);
  for (std::size_t k = 1; k < moves_.layers.size(); ++k) {
    const FrontShift back = moves_.layers[k];
    const Interval wanted = rows.shifted(-back.rows);
    const Interval part = wanted.within(fronts_.rows(front - back.fronts));
    std::fill_n(layer(k), padded(front), -std::numeric_limits<double>::infinity());
    if (!part.empty())
      cells_.stage(front - back.fronts, part, scale,
                   layer(k) + (part.begin - wanted.begin) * lanes_);
  }
  std::size_t weighed = 0;
  for (std::size_t way = 0; way + (has_start ? 0 : 1) < moves_.ways.size(); ++way) {
    const std::size_t index = moves_.ways[way].cost;
    inflows_[way].cost = weights_at(std::ssize(held_) + 1 + static_cast<std::int64_t>(index));
    if (index < weighed) continue;
    const SoftMoves::Cost& cost = moves_.costs[weighed++];
    terms_.clear();
    gates_.clear();
    for (const auto& [k, weight] : cost.terms) terms_.push_back({layer(k), weight});
    for (const auto& [one, other] : cost.gates) gates_.push_back({layer(one), layer(other)});
    const Weights out = inflows_[way].cost;
    loops_.stage_cost({terms_, gates_, -std::abs(scale) * cost.penalty}, entries(front),
                      out.exponents);
    loops_.weigh(out.exponents, entries(front), unit, out);
  }
}

std::size_t ForwardPass::advance(std::int64_t front, double* shares) {
  const Interval rows = fronts_.rows(front);
  const std::int64_t count = entries(front);
  std::size_t ways = moves_.ways.size() - 1;
  if (count > 0) {
    const Weights marks = weights_at(std::ssize(held_));
    const Weights nothing = marks.from(margin_);
    for (std::size_t way = 0; way < ways; ++way) {
      const FrontShift shift = moves_.ways[way].shift;
      const Interval left = rows.shifted(-shift.rows);
      const Interval held = fronts_.rows(front - shift.fronts);
      inflows_[way].before =
          left.within(held).empty()
              ? nothing
              : slot(front - shift.fronts).from((left.begin - held.begin) * lanes_);
    }
    bool has_start = false;
    starts_.for_each_in(front, [&](std::int64_t row) {
      has_start = true;
      std::fill_n(marks.exponents + (row - rows.begin) * lanes_, lanes_, 0.0);
    });
    if (has_start) inflows_[ways++].before = marks;
    cells_.stage(front, rows, scale, layer(0));
    const bool is_plain = moves_.is_plain && !has_start;
    if (is_plain) {
      loops_.weigh(layer(0), count, unit, inflows_[0].cost = weights_at(std::ssize(held_) + 1));
    } else {
      weigh_costs(front, has_start);
    }
    loops_.relax({std::span(inflows_).first(ways), is_plain, count, unit, slot(front), shares,
                  static_cast<std::ptrdiff_t>(padded(front))});
    if (has_start) clear(marks, count);
    // Normalising `depth` fronts in a row reaches every route, as no move skips them all.
    if (front % 32 < fronts_.depth) loops_.normalise(slot(front), count, unit);
  }
  hold(front, count);
  return ways;
}

ForwardPass::Checkpoint ForwardPass::save(std::int64_t front) {
  Checkpoint checkpoint{front};
  std::vector<double>& saved = checkpoint.totals;
  const Interval kept{std::max<std::int64_t>(front - fronts_.depth, 0), front};
  std::int64_t size = 0;
  for (std::int64_t each = kept.begin; each < kept.end; ++each) size += 2 * entries(each);
  saved.reserve(size);
  for (std::int64_t each = kept.begin; each < kept.end; ++each) {
    for (const double* const part : {slot(each).mantissas, slot(each).exponents})
      saved.insert(saved.end(), part, part + entries(each));
  }
  return checkpoint;
}

void ForwardPass::restore(const Checkpoint& checkpoint, std::int64_t lanes) {
  lanes_ = lanes;
  const double* saved = checkpoint.totals.data();
  for (std::int64_t each = std::max<std::int64_t>(checkpoint.front - fronts_.depth, 0);
       each < checkpoint.front; ++each) {
    for (double* const part : {slot(each).mantissas, slot(each).exponents}) {
      std::copy_n(saved, entries(each), part);
      saved += entries(each);
    }
    hold(each, entries(each));
  }
}

}  // namespace gridwalk::detail

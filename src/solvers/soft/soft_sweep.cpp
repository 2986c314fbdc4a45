#include "solvers/soft/soft_sweep.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "base/message.hpp"
#include "cells/cells.hpp"

namespace gridwalk::detail {

void check_soft_cells(const Problem& problem, Progress& progress) {
  const MoveTable& moves = problem.moves;
  // A staged value is at most 2^-47 of its cost, and sums must stay clear of `no_exponent`.
  const double step =
      survey(problem, progress) * 0x1p-47 * moves.largest_weight + moves.largest_penalty * 0x1p-47;
  if (step * static_cast<double>(problem.longest_route) > 0x1p1019)
    fail("with these weights, a total could overflow float64");
}

SoftSweep::SoftSweep(const Problem& problem, std::int64_t most, const Job& job, Progress& progress)
    : problem_(problem),
      tuning_(job.tuning),
      progress_(progress),
      loops_(soft_loops(job.target)),
      fronts_(problem),
      moves_(problem.moves, fronts_),
      cells_(problem, fronts_, loops_),
      forward_(problem, fronts_, moves_, cells_, loops_, most),
      ends_(fronts_, problem.ends) {}

// A front should stay in the first cache, and the frames and the shares in the second. The three
// limits on the lanes are for those, in that order.
std::int64_t SoftSweep::lanes_for(const Problem& problem, bool differentiates) {
  const std::int64_t fronts = problem.grid.rows + problem.grid.cols;
  const std::int64_t cells = problem.kept.count();
  const std::int64_t most =
      std::min({400 / divide_up(cells, fronts), (1 << 14) / (fronts * effort_of(problem.grid)),
                differentiates ? (3 << 15) / cells : 8});
  return std::bit_floor(static_cast<unsigned>(std::clamp<std::int64_t>(most, 1, 8)));
}

double SoftSweep::mantissa_at(Weight sum, double exponent) const {
  const double apart = std::max((sum.exponent - exponent) / forward_.unit, -2000.0);
  return std::ldexp(sum.mantissa, static_cast<int>(apart));
}

double SoftSweep::score_of(Weight sum) const {
  if (!is_reached(sum.exponent)) return worst_infinity(problem_.goal());
  const double gamma = std::copysign(problem_.moves.gamma, forward_.scale);
  const double score = sum.exponent / forward_.scale + gamma * std::log(sum.mantissa) + 0;
  return std::isfinite(score) ? score : std::numeric_limits<double>::quiet_NaN();
}

void SoftSweep::advance(std::int64_t front, double* shares) {
  const std::size_t ways = forward_.advance(front, shares);
  if (shares) ways_.push_back(static_cast<std::uint8_t>(ways));
  const bool is_new = front == done_;
  ends_.for_each_in(front, [&](std::int64_t row) {
    const Weights totals = forward_.totals(front);
    for (std::int64_t lane = 0; lane < lanes_; ++lane) {
      const std::int64_t entry = (row - fronts_.rows(front).begin) * lanes_ + lane;
      const Weight total{totals.mantissas[entry], totals.exponents[entry]};
      if (!is_reached(total.exponent)) continue;
      if (shares) endings_.push_back({front, entry, total});
      if (!is_new) continue;
      const double exponent = std::max(sums_[lane].exponent, total.exponent);
      sums_[lane] = {mantissa_at(sums_[lane], exponent) + mantissa_at(total, exponent), exponent};
    }
  });
  done_ += is_new ? 1 : 0;
}

std::int64_t SoftSweep::shares_in(Interval some) const {
  std::int64_t entries = 0;
  for (std::int64_t front = some.begin; front < some.end; ++front)
    entries += forward_.padded(front);
  return entries * std::ssize(moves_.ways);
}

void SoftSweep::sweep_both_ways(Interval some, BackwardPass& backward) {
  if (const std::int64_t needed = shares_in(some); needed >= share_room_) {
    shares_ = {};
    shares_ = Buffer<double>(share_room_ = needed + 1);
  }
  double* shares = shares_.data();
  for (std::int64_t front = some.begin; front < some.end; ++front) {
    advance(front, shares);
    shares += ways_.back() * forward_.padded(front);
    progress_.advance(forward_.entries(front));
  }
  for (std::int64_t front = some.end - 1; front >= some.begin; --front, ways_.pop_back()) {
    for (; !endings_.empty() && endings_.back().front == front; endings_.pop_back()) {
      const auto [at, entry, total] = endings_.back();
      const Weight sum = sums_[entry % lanes_];
      backward.seed(at, entry, mantissa_at(total, sum.exponent) / sum.mantissa);
    }
    shares -= ways_.back() * forward_.padded(front);
    backward.propagate(front, shares, forward_.padded(front), ways_.back());
    progress_.busy(forward_.entries(front));
  }
}

// The shares of a large grid would not fit in memory. A first pass then saves checkpoints, and the
// stretches between those are computed again, from the last to the first.
void SoftSweep::differentiate() {
  constexpr std::int64_t parts = 128;
  const std::int64_t one_front = (fronts_.widest * lanes_ + soft_padding) * std::ssize(moves_.ways);
  const std::int64_t most =
      std::max(one_front, std::clamp(shares_in({0, fronts_.count()}) / parts, tuning_.soft_shares,
                                     12 * tuning_.soft_shares));
  BackwardPass backward(fronts_, moves_, cells_, loops_, lanes_);
  std::vector<ForwardPass::Checkpoint> saved(1);
  for (std::int64_t end = fronts_.count(); !saved.empty();) {
    const Interval some{saved.back().front, end};
    forward_.restore(saved.back(), lanes_);
    const std::int64_t needed = shares_in(some);
    if (needed <= most) {
      sweep_both_ways(some, backward);
      saved.pop_back();
      end = some.begin;
      continue;
    }
    for (std::int64_t front = some.begin, since = 0; front < some.end; ++front) {
      const std::int64_t own = shares_in({front, front + 1});
      if (since > 0 && since + own > std::max(most, needed / parts)) {
        saved.push_back(forward_.save(front));
        since = 0;
      }
      since += own;
      advance(front, nullptr);
      progress_.busy(forward_.entries(front));
    }
  }
  cells_.finish();
}

std::span<const double> SoftSweep::solve(std::span<const SoftItem> items, double* totals) {
  lanes_ = std::ssize(items);
  done_ = 0;
  sums_.assign(lanes_, {});
  cells_.begin(items);
  forward_.restore({}, lanes_);
  if (items[0].wants_derivatives()) differentiate();
  for (std::int64_t front = done_; front < fronts_.count(); ++front) {
    advance(front, nullptr);
    const Interval rows = fronts_.rows(front);
    for (std::int64_t k = 0; totals && k < rows.size(); ++k) {
      const Weights own = forward_.totals(front).from(k * lanes_);
      const double total = score_of({*own.mantissas, *own.exponents});
      if (std::isnan(total)) problem_.refuse_overflow();
      totals[index_of(problem_.grid, fronts_.cell(front, rows.begin + k))] = total;
    }
    progress_.advance(forward_.entries(front));
  }
  scores_.clear();
  for (const Weight sum : sums_) scores_.push_back(score_of(sum));
  return scores_;
}

std::optional<Result> soft_score(const Problem& problem, const Job& job, Progress& progress,
                                 double* totals) {
  check_soft_cells(problem, progress);
  const SoftItem item{problem.grid};
  const double score = SoftSweep(problem, 1, job, progress).solve({&item, 1}, totals)[0];
  if (std::isinf(score)) return std::nullopt;
  return Result{problem.score(score)};
}

}  // namespace gridwalk::detail

#include "model/moves.hpp"

#include <algorithm>
#include <numbers>

#include "base/message.hpp"
#include "model/limits.hpp"
#include "model/step_words.hpp"

namespace gridwalk::detail {
namespace {

// The cells under the line from the centre of a cell to that of the one at `offset`. A weight is
// the length within the cell, as a multiple of the length within either end.
std::vector<PaidCell> cells_under(Offset offset) {
  const int rows = std::abs(offset.drow);
  const int cols = std::abs(offset.dcol);
  // Measured in these units, the line meets every edge of a cell at a whole number.
  const int per_row = 2 * std::max(cols, 1);
  const int per_col = 2 * std::max(rows, 1);
  const int length = per_row * per_col / 2;
  const double end_length = length / (2.0 * std::max(rows, cols));
  std::vector<PaidCell> cells;
  for (int at = 0, row = 0, col = 0; at < length;) {
    const int next_row = row < rows ? row * per_row + per_row / 2 : length;
    const int next_col = col < cols ? col * per_col + per_col / 2 : length;
    const int next = std::min(next_row, next_col);
    const Offset passed{offset.drow < 0 ? -row : row, offset.dcol < 0 ? -col : col};
    cells.push_back({offset - passed, (next - at) / end_length});
    row += next_row == next ? 1 : 0;
    col += next_col == next ? 1 : 0;
    at = next;
  }
  return cells;
}

// Mirror images share their lengths.
std::shared_ptr<const RowRuns> runs_of(Offset offset, const MoveTable& table) {
  for (const Move& other : table) {
    if (other.runs && std::abs(other.offset.drow) == std::abs(offset.drow) &&
        std::abs(other.offset.dcol) == std::abs(offset.dcol))
      return other.runs;
  }
  return std::make_shared<const RowRuns>(*table.row_sizes, offset);
}

Move single_move(Step step, const MoveTable& table) {
  const Offset offset = offset_of(step);
  Move move{.offset = offset, .factor = step.times, .one_way = Orientations::one_way(offset)};
  if (!table.has(Feature::geometric)) return move;
  if (table.row_sizes) {
    move.runs = runs_of(offset, table);
  } else {
    const double height = offset.drow * table.cell_size.height;
    const double width = offset.dcol * table.cell_size.width;
    move.run = std::sqrt(height * height + width * width);
    move.factor *= move.run;
  }
  move.factor *= 0.5 / std::max(std::abs(offset.drow), std::abs(offset.dcol));
  if (table.slopes) move.cuts = cuts_of(offset);
  move.earlier = cells_under(offset);
  move.earlier.pop_back();
  move.pays = offset.is_short() ? Pays::both_ends : Pays::several;
  return move;
}

// Each part's factor goes into the weights of its cells.
Move chained_move(std::span<const Step> parts, const MoveTable& table) {
  Move chain{.offset = {}, .pays = Pays::several, .weight = 0};
  for (const Step& step : parts) {
    const Move part = single_move(step, table);
    if (&step != parts.data()) chain.earlier.push_back({{}, chain.weight, true});
    for (PaidCell& cell : chain.earlier) cell.back = cell.back + part.offset;
    for (const PaidCell& cell : part.earlier) {
      if (chain.earlier.empty() || chain.earlier.back().back != cell.back)
        chain.earlier.push_back({cell.back, 0});
      chain.earlier.back().weight += part.factor * cell.weight;
    }
    chain.offset = chain.offset + part.offset;
    chain.weight = part.factor;
    chain.one_way &= part.one_way;
    if (std::max(std::abs(chain.offset.drow), std::abs(chain.offset.dcol)) > max_offset) {
      fail("the step ", chain_name(parts), " is too long (the limit for an offset is ", max_offset,
           ")");
    }
  }
  if (chain.one_way.empty()) fail("the parts of ", chain_name(parts), " do not all go one way");
  return chain;
}

void check_penalty(const std::vector<double>& penalties,
                   const std::vector<std::vector<Step>>& steps) {
  if (penalties.size() > 1 && penalties.size() != steps.size()) {
    fail("there are ", penalties.size(), " penalties for ", counted(std::ssize(steps), "step"),
         "; give one for each, or a single one");
  }
  for (const double penalty : penalties) {
    if (!std::isfinite(penalty)) fail("the penalty ", penalty, " is not a finite number");
  }
}

// How often each step pays a single penalty: once if it keeps its row or its column. If no whole
// step does, as in symmetricP1, then once for each of its parts that does.
std::vector<double> shares_of_a_penalty(const std::vector<std::vector<Step>>& steps) {
  std::vector<double> wholes;
  std::vector<double> parts;
  for (const std::vector<Step>& step : steps) {
    Offset whole;
    for (const Step part : step) whole = whole + offset_of(part);
    wholes.push_back(whole.is_straight() ? 1 : 0);
    parts.push_back(
        static_cast<double>(std::ranges::count_if(step, &Offset::is_straight, offset_of)));
  }
  const auto is_paid = [](double share) { return share > 0; };
  if (std::ranges::any_of(wholes, is_paid)) return wholes;
  if (std::ranges::any_of(parts, is_paid)) return parts;
  fail("a single penalty applies to the steps that keep their row or their column, and there ",
       "are none", steps.size() > 1 ? "; give one for each step" : "");
}

[[noreturn]] void refuse_with_bottleneck(const auto&... what) {
  fail("a bottleneck is the value of a route's worst cell, so it cannot be used with ", what...);
}

void check_combinations(const Rules& rules) {
  const bool turns = rules.turn_penalty > 0;
  if (rules.bottleneck) {
    if (rules.geometric) refuse_with_bottleneck("geometric steps; turn those off");
    if (!rules.count_start) refuse_with_bottleneck("a start that is not counted");
    if (turns) refuse_with_bottleneck("a turn penalty");
    if (rules.gamma > 0) refuse_with_bottleneck("gamma");
  }
  if (std::isnan(rules.gamma) || (rules.gamma != 0 && rules.gamma < 1e-100) || rules.gamma > 1e100)
    fail("gamma must be 0, or a number from 1e-100 to 1e100, not ", rules.gamma);
  if (rules.geometric && rules.goal == Goal::max) fail("geometric costs need the goal min");
  check_cell_sizes(rules);
  check_pace(rules.pace);
  if (rules.stiffness &&
      (std::isnan(*rules.stiffness) || *rules.stiffness < 0 || *rules.stiffness > 1e20))
    fail("the stiffness ", *rules.stiffness, " is not a number from 0 to 1e20");
  if (rules.heights && !rules.geometric)
    fail("heights need geometric steps, as under the preset terrain");
  if (rules.turn_penalty < 0 || !std::isfinite(rules.turn_penalty))
    fail("the turn penalty ", rules.turn_penalty, " is not a finite number of 0 or more");
  if (turns && rules.goal != Goal::min) fail("a turn penalty needs the goal min");
}

// MoveTable::add finds those of the steps. Every member is named, so that a new one does not
// compile until someone has decided whether it is a feature.
Features features_of(const Rules& rules) {
  [[maybe_unused]] const auto& [goal, steps, start, end, band, geometric, precision, window,
                                penalty, diagonals, cell_size, count_start, zero_is_wall,
                                triangular, bottleneck, heights, pace, turn_penalty, facing,
                                row_sizes, wrap, stiffness, gamma] = rules;
  Features features;
  features.add(Feature::maximum, goal == Goal::max);
  features.add(Feature::bottleneck, bottleneck);
  features.add(Feature::geometric, geometric);
  features.add(Feature::free_start, !count_start || geometric);
  features.add(Feature::zero_walls, zero_is_wall);
  features.add(Feature::slopes, heights.has_value());
  features.add(Feature::turns, turn_penalty > 0);
  features.add(Feature::row_sizes, !row_sizes.empty());
  features.add(Feature::wrap, wrap);
  features.add(Feature::soft, gamma > 0);
  return features;
}

}  // namespace

MoveTable::MoveTable(const Rules& rules, std::optional<Metric> metric)
    : semiring{rules.bottleneck ? SemiringKind::bottleneck : SemiringKind::best_sum, rules.goal},
      cell_size(rules.cell_size),
      diagonals(rules.diagonals),
      gamma(rules.gamma),
      turn_penalty(rules.turn_penalty),
      fractional(rules.geometric) {
  check_combinations(rules);
  features = features_of(rules);
  if (rules.heights) slopes = std::make_shared<const Slopes>(*rules.heights, rules.pace);
  if (has(Feature::row_sizes))
    row_sizes = std::make_shared<const std::vector<CellSize>>(rules.row_sizes);
  if (rules.facing) face(*rules.facing);
  const std::vector<std::vector<Step>> steps = whole_steps(rules.steps);
  check_penalty(rules.penalty, steps);
  moves_.reserve(steps.size());
  const bool edits = metric && has_edit_costs(*metric);
  std::vector<double> penalties = rules.penalty;
  if (edits && penalties.empty() && std::ranges::is_permutation(rules.steps, Rules::dtw().steps))
    penalties = {1};
  if (penalties.size() == 1) {
    const double single = penalties[0];
    penalties = shares_of_a_penalty(steps);
    for (double& share : penalties) share = share * single + 0;
  }
  for (std::size_t k = 0; k < steps.size(); ++k)
    common |= add(steps[k], penalties.empty() ? 0 : penalties[k]);
  if (edits) use_edit_costs(rules, *metric);
  if (metric && metric != Metric::twe && rules.stiffness) fail("a stiffness needs the metric twe");
}

double MoveTable::turn_cost(std::optional<Offset> before, Offset step) const {
  if (!before || !has(Feature::turns)) return 0;
  const int along = before->drow * step.drow + before->dcol * step.dcol;
  const int across = std::abs(before->drow * step.dcol - before->dcol * step.drow);
  const double right_angles = std::atan2(across, along) / (std::numbers::pi / 2);
  const bool in_halves = along == 0 || across == 0 || across == std::abs(along);
  return turn_penalty * (in_halves ? std::round(2 * right_angles) / 2 : right_angles);
}

void MoveTable::use_edit_costs(const Rules& rules, Metric metric) {
  const auto refuse = [&](const auto&... why) {
    fail("the metric ", metric == Metric::msm ? "msm" : "twe", ' ', why...);
  };
  if (semiring.goal != Goal::min) refuse("is a distance, so it needs the goal min");
  if (has(Feature::soft)) refuse("has no soft form here, so it takes no gamma");
  if (!Features{Feature::penalties}.covers(features) ||
      !std::ranges::is_permutation(rules.steps, Rules::dtw().steps))
    refuse(
        "sets the cost of right, down and down-right by itself, so it takes no other steps, "
        "weights or ways of scoring");
  if (rules.penalty.size() > 1 ||
      std::ranges::any_of(moves_, [](const Move& move) { return move.penalty < 0; }))
    refuse("takes a single penalty, of 0 or more");
  const auto is_cell = [](const Place& place) {
    return place.kind <= Place::bottom_right || place.kind == Place::listed;
  };
  if (!is_cell(rules.start) || !is_cell(rules.end))
    refuse("compares whole sequences, so it takes no open start or end, and no search");
  edit_metric = metric;
  features.add(Feature::edits);
  stiffness = metric == Metric::twe ? rules.stiffness.value_or(0.001) : 0;
  largest_weight = 2;
  largest_penalty += 2 * stiffness * max_side;
}

void MoveTable::face(Step step) {
  check_step(step);
  facing = offset_of(step);
  for (const Move& move : moves_) {
    const double turn = turn_cost(facing, move.offset);
    fractional |= turn != std::floor(turn);
  }
}

std::uint32_t MoveTable::add_exit(Step exit) {
  if (exit == chain_link) fail("a tile's exit cannot be a chain: chains are for one-way moves");
  check_step(exit);
  return add({&exit, 1}, 0);
}

std::uint32_t MoveTable::add(std::span<const Step> parts, double penalty) {
  for (const Step part : parts) {
    if (diagonals != Diagonals::always && !has(Feature::geometric) && !offset_of(part).is_short())
      fail("the step ", step_name(part), " jumps over cells, so diagonals must be \"always\"");
    if (has(Feature::bottleneck) && part.times != 1)
      refuse_with_bottleneck("the weight in ", step_name(part));
    fractional |= part.times != std::floor(part.times);
    features.add(Feature::weights, part.times != 1);
    features.add(Feature::zero_weights, part.times == 0);
  }
  if (has(Feature::bottleneck) && penalty != 0) refuse_with_bottleneck("a penalty");

  Move move = parts.size() == 1 ? single_move(parts[0], *this) : chained_move(parts, *this);
  move.penalty = penalty;
  move.last_part = parts.back();
  move.for_each_crossing([&](Offset from, Offset to) {
    move.has_corners |= diagonals != Diagonals::always && !(from - to).is_straight();
  });
  const auto k = std::ranges::find(moves_, move) - moves_.begin();
  if (k < size()) return 1U << k;
  if (k == max_steps)
    fail("too many steps, the tiles' exits included (the limit is ", max_steps, ")");

  double weights = move.weight;
  for (const PaidCell& cell : move.earlier) weights += cell.weight;
  if (move.runs) weights *= std::max(move.runs->largest, 1.0);
  largest_weight =
      std::max(largest_weight, move.factor * weights * (slopes ? slopes->largest_pace() : 1));
  for (int other = -1; has(Feature::turns) && other < size(); ++other) {
    const double turn = turn_cost(other < 0 ? facing : moves_[other].offset, move.offset);
    fractional |= turn != std::floor(turn);
  }
  largest_penalty = std::max(largest_penalty, std::abs(penalty));
  fractional |= penalty != std::floor(penalty);
  features.add(Feature::penalties, penalty != 0);
  features.add(Feature::chains, parts.size() > 1);
  features.add(Feature::corners, move.has_corners);
  pays_for_earlier |= !move.earlier.empty();
  one_way &= move.one_way;
  features.add(Feature::loops, one_way.empty());
  moves_.push_back(std::move(move));
  return 1U << k;
}

Pricing MoveTable::pricing() const {
  using enum Feature;
  constexpr Features of_the_cell_entered{maximum,   bottleneck, loops,      weights,
                                         penalties, free_start, zero_walls, wrap};
  if (!of_the_cell_entered.covers(features)) return Pricing::staged;
  if (!is_weighted()) return Pricing::by_cell;
  const auto straight = std::ranges::find_if(moves_, &Offset::is_straight, &Move::offset);
  const bool symmetric = std::ranges::all_of(moves_, [&](const Move& move) {
    return move.offset.is_straight() ? move.factor == 1 && move.penalty == straight->penalty
                                     : move.penalty == 0;
  });
  return symmetric ? Pricing::symmetric : Pricing::by_move;
}

std::int64_t MoveTable::least_skew(Orientation orientation) const {
  std::int64_t skew = 0;
  for (const Move& move : moves_)
    skew = std::max(skew, orientation.apply(move.offset).least_skew(1));
  return skew;
}

bool MoveTable::is_symmetric() const {
  constexpr Orientation turn{.transposed = true};
  return std::ranges::all_of(moves_, [&](Move image) {
    image.offset = turn.apply(image.offset);
    for (PaidCell& cell : image.earlier) cell.back = turn.apply(cell.back);
    return std::ranges::any_of(moves_, [&](const Move& other) {
      image.one_way = other.one_way;
      image.last_part = other.last_part;
      return image == other;
    });
  });
}

}  // namespace gridwalk::detail

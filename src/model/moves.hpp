// The table of moves: the rules, compiled once. It is the one definition of which cells a step
// passes and what it costs. Solvers, `verify` and the explanations all read it.
#pragma once

#include <cmath>
#include <cstdint>
#include <gridwalk/sequences.hpp>
#include <span>
#include <type_traits>
#include <vector>

#include "model/features.hpp"
#include "model/offset.hpp"
#include "model/orientation.hpp"
#include "model/row_sizes.hpp"
#include "model/semiring.hpp"
#include "model/slopes.hpp"

namespace gridwalk::detail {

/// A cell that a move pays for on its way to the one that it enters. It must be open.
struct PaidCell {
  Offset back;  ///< From this cell to the one entered.
  double weight = 1;
  bool in_route = false;  ///< A chain's part ends here.

  friend bool operator==(const PaidCell&, const PaidCell&) = default;
};

inline bool has_edit_costs(Metric metric) { return metric == Metric::msm || metric == Metric::twe; }

/// Which cells a move pays for.
enum class Pays : std::uint8_t { entered, both_ends, several };

/// One whole step. It costs `factor` times the weighted sum of its cells, plus `penalty`.
struct Move {
  Offset offset;
  Pays pays = Pays::entered;
  std::vector<PaidCell> earlier = {};  ///< In the order in which they are passed, and added.
  double weight = 1;                   ///< Of the cell entered; 1 unless it pays for `several`.
  double factor = 1;
  double penalty = 0;
  double run = 0;  ///< Its length, if it is geometric and all cells have one size.
  std::shared_ptr<const RowRuns> runs =
      nullptr;                 ///< Or else its lengths, which `factor` leaves out.
  std::vector<Cut> cuts = {};  ///< Only where there are heights.
  bool has_corners = false;    ///< The rule for diagonals can forbid it.
  Orientations one_way = {};
  Step last_part = {};  ///< As the rules have it. Unless this is a chain, it is the only part.

  [[nodiscard]] double run_into(std::int64_t row) const {
    return runs ? runs->from_upper_row(row - std::max(offset.drow, 0)) : run;
  }

  /// Calls `visit(back, times)` for each cell that it pays for, starting with the one entered.
  template <class Visit>
  void for_each_paid_cell(const Visit& visit) const {
    visit(Offset{}, factor * weight);
    for (const PaidCell& cell : earlier) visit(cell.back, factor * cell.weight);
  }

  /// Calls `visit(from, to)` for each two cells that it passes one after the other. Both are
  /// offsets back from the cell entered.
  template <class Visit>
  void for_each_crossing(const Visit& visit) const {
    Offset from = offset;
    for (const PaidCell& cell : earlier) {
      if (cell.back != from) visit(from, cell.back);
      from = cell.back;
    }
    visit(from, Offset{});
  }

  /// Calls `visit(one, other)` for the two cells beside each diagonal crossing, if the rule for
  /// diagonals can forbid the move. Both are offsets back from the cell entered.
  template <class Visit>
  void for_each_corner(const Visit& visit) const {
    for_each_crossing([&](Offset from, Offset to) {
      if (has_corners && !(from - to).is_straight())
        visit(Offset{from.drow, to.dcol}, Offset{to.drow, from.dcol});
    });
  }

  /// Calls `visit(cell)` for the route's cells between its two ends, from the last to the first.
  template <class Visit>
  void for_each_stop_back(Cell entered, const Visit& visit) const {
    for (std::size_t k = earlier.size(); k-- > 0;) {
      if (earlier[k].in_route) visit(entered - earlier[k].back);
    }
  }

  friend bool operator==(const Move&, const Move&) = default;
};

/// It does not depend on a grid, but for its slopes, its rows' sizes and what a board adds.
class MoveTable {
 public:
  MoveTable() = default;
  /// Throws on malformed steps, and on a combination of rules that has no exact solver.
  /// `metric` is that of the grid, if that is known.
  explicit MoveTable(const Rules& rules, std::optional<Metric> metric = std::nullopt);

  /// Adds a tile's exit, unless the table has it. Returns its bit, as in `common`.
  std::uint32_t add_exit(Step exit);

  /// In tie order: the rules' steps, then the tiles' other exits.
  [[nodiscard]] auto begin() const { return moves_.begin(); }
  [[nodiscard]] auto end() const { return moves_.end(); }
  [[nodiscard]] int size() const { return static_cast<int>(moves_.size()); }
  const Move& operator[](int k) const { return moves_[k]; }

  [[nodiscard]] bool has(Feature feature) const { return features.has(feature); }
  /// Whether what a cell costs may depend on how a route comes to be on it.
  [[nodiscard]] bool is_weighted() const {
    using enum Feature;
    constexpr Features unweighted{maximum, loops, corners, zero_walls, wrap, exits, water, portals};
    return semiring.accumulates() && !unweighted.covers(features);
  }
  /// The fastest that holds for these moves.
  [[nodiscard]] Pricing pricing() const;
  /// Whether each move has its mirror image in the main diagonal, at the same price.
  [[nodiscard]] bool is_symmetric() const;

  /// The least k, from 0, for which every move raises k * row + col. The orientation is one of
  /// `one_way`.
  [[nodiscard]] std::int64_t least_skew(Orientation orientation) const;

  /// What a route's first cell adds. It is never -0.
  template <class T>
  [[nodiscard]] T start_cost(T value) const {
    return has(Feature::free_start) ? T{0} : T{0} + value;
  }

  /// The part of a move's factor that varies with the cell entered: the pace at its slope, and its
  /// length where that varies by row. It is not finite if the move is not allowed there.
  [[nodiscard]] double pace_into(const Move& move, Cell entered) const {
    const double run = move.run_into(entered.row);
    const double pace = slopes ? slopes->pace(move.offset, move.cuts, entered, run) : 1;
    return move.runs ? pace * run : pace;
  }
  /// No `pace_into` is below this.
  [[nodiscard]] double least_pace(const Move& move) const {
    return (slopes ? slopes->least_pace() : 1) * (move.runs ? move.runs->least : 1);
  }

  /// What is added to the cost of a step for its turn from the one before, if there was one.
  [[nodiscard]] double turn_cost(std::optional<Offset> before, Offset step) const;
  /// Sets the step before the first.
  void face(Step step);

  Features features;
  Semiring semiring;
  CellSize cell_size;
  std::shared_ptr<const std::vector<CellSize>> row_sizes;  ///< Null if all cells have one size.
  Diagonals diagonals = Diagonals::always;
  std::shared_ptr<const Slopes> slopes;  ///< Null on level ground.
  std::optional<Metric> edit_metric;     ///< `msm` or `twe`.
  double stiffness = 0;
  double gamma = 0;
  double turn_penalty = 0;
  std::optional<Offset> facing;
  std::uint32_t common = 0;  ///< Bit k is set if move k is one of the rules' own.

  Orientations one_way;
  bool fractional = false;        ///< Integer cells need not give an integer total.
  bool pays_for_earlier = false;  ///< Some move pays for more than the cell that it enters.
  double largest_weight = 1;      ///< The most times that one move counts a cell's value.
  double largest_penalty = 0;     ///< In magnitude.

 private:
  void use_edit_costs(const Rules& rules, Metric metric);
  std::uint32_t add(std::span<const Step> parts, double penalty);

  std::vector<Move> moves_;
};

/// A move's cost in the type of a total. The default is a portal's: the cell entered.
template <class T>
struct Price {
  T factor = 1;
  T penalty = 0;  ///< With the sign that makes a total worse.
  Pays pays = Pays::entered;
  const Move* move = nullptr;

  /// For a move that does not pay for `several`.
  GRIDWALK_INLINE T operator()(T left, T entered, T pace = 1) const {
    if (pays == Pays::entered) return MoveCost::of(factor, entered, pace, penalty);
    return of_cells(
        2, [](int) { return T{1}; }, [&](int i) { return i == 0 ? left : entered; }, pace);
  }

  /// For any move. `earlier(i)` is the value of Move::earlier[i].
  template <class Earlier>
  T of(T entered, const Earlier& earlier, T pace = 1) const {
    if (pays != Pays::several)
      return (*this)(pays == Pays::both_ends ? earlier(0) : T{0}, entered, pace);
    const auto last = static_cast<int>(move->earlier.size());
    return of_cells(
        last + 1, [&](int i) { return in_type(i < last ? move->earlier[i].weight : move->weight); },
        [&](int i) { return i < last ? earlier(i) : entered; }, pace);
  }

  /// The same move where every value and total is negated.
  [[nodiscard]] Price negated() const { return {factor, -penalty, pays, move}; }

  /// Numbers past int64 get through the overflow check only where they are never added.
  static T in_type(double number) {
    return std::is_integral_v<T> && std::abs(number) >= 0x1p63 ? T{0} : static_cast<T>(number);
  }

 private:
  GRIDWALK_INLINE T of_cells(int count, const auto& weight, const auto& value, T pace) const {
    using Additive = BestSum<Goal::min>;
    const T cost =
        MoveCost::of(factor, MoveCost::of_cells<Additive, T>(count, weight, value), pace, penalty);
    if constexpr (std::is_floating_point_v<T>) {
      // A sum of cells can overflow where the move's cost does not.
      if (!std::isfinite(cost)) [[unlikely]] {
        constexpr T scale = 256;  // more than the weights of any geometric step together
        const T sum =
            MoveCost::of_cells<Additive, T>(count, weight, [&](int i) { return value(i) / scale; });
        return MoveCost::of(scale, factor * sum, pace, penalty);
      }
    }
    return cost;
  }
};

/// The table must outlive the result.
template <class T>
Price<T> price_of(const MoveTable& moves, int k) {
  const Move& move = moves[k];
  const double penalty = moves.semiring.goal == Goal::min ? move.penalty : -move.penalty;
  return {Price<T>::in_type(move.factor), Price<T>::in_type(penalty), move.pays, &move};
}

}  // namespace gridwalk::detail

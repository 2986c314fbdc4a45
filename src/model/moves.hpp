// The table of moves: the rules, compiled once. It is the one definition of which cells a step
// passes and what it costs. Solvers, `verify` and the explanations all read it.
#pragma once

#include <cmath>
#include <cstdint>
#include <gridwalk/rules.hpp>
#include <span>
#include <type_traits>
#include <vector>

#include "base/wrapping.hpp"
#include "model/algebra.hpp"
#include "model/offset.hpp"
#include "model/orientation.hpp"
#include "model/slopes.hpp"

namespace gridwalk::detail {

/// A cell that a move pays for on its way to the one that it enters. It must be open.
struct PaidCell {
  Offset back;  ///< From this cell to the one entered.
  double weight = 1;
  bool in_route = false;  ///< A chain's part ends here.

  friend bool operator==(const PaidCell&, const PaidCell&) = default;
};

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
  double run = 0;            ///< Its length, if it is geometric.
  bool has_corners = false;  ///< The rule for diagonals can forbid it.
  Orientations one_way = {};
  Step last_part = {};  ///< As the rules have it. Unless this is a chain, it is the only part.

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

  /// Calls `visit(cell)` for the route's cells between its two ends, from the last to the first.
  template <class Visit>
  void for_each_stop_back(Cell entered, const Visit& visit) const {
    for (std::size_t k = earlier.size(); k-- > 0;) {
      if (earlier[k].in_route) visit(entered - earlier[k].back);
    }
  }

  friend bool operator==(const Move&, const Move&) = default;
};

/// It does not depend on a grid, but for its heights and the exits that a board's tiles add.
class MoveTable {
 public:
  MoveTable() = default;
  /// Throws on malformed steps, and on a combination of rules that has no exact solver.
  explicit MoveTable(const Rules& rules);

  /// Adds a tile's exit, unless the table has it. Returns its bit, as in `common`.
  std::uint32_t add_exit(Step exit);

  /// In tie order: the rules' steps, then the tiles' other exits.
  [[nodiscard]] auto begin() const { return moves_.begin(); }
  [[nodiscard]] auto end() const { return moves_.end(); }
  [[nodiscard]] int size() const { return static_cast<int>(moves_.size()); }
  const Move& operator[](int k) const { return moves_[k]; }

  [[nodiscard]] Form form() const;
  /// Whether each move has its mirror image in the main diagonal, at the same price.
  [[nodiscard]] bool is_symmetric() const;

  /// What a route's first cell adds. It is never -0.
  template <class T>
  [[nodiscard]] T start_cost(T value) const {
    return counts_start ? T{0} + value : T{0};
  }

  /// The factor on a geometric move's cost, but not on its penalty, where it enters this cell. It
  /// is not finite if the move is not allowed there. Only for a table that has heights.
  [[nodiscard]] double pace_into(const Move& move, Cell entered) const {
    const auto height = [&](Cell cell) {
      return heights->values[cell.row * heights->cols + cell.col];
    };
    return pace_at(pace, (height(entered) - height(entered - move.offset)) / move.run);
  }

  [[nodiscard]] bool has_turns() const { return turn_penalty > 0; }
  /// What is added to the cost of a step for its turn from the one before, if there was one.
  [[nodiscard]] double turn_cost(std::optional<Offset> before, Offset step) const;

  Algebra algebra;
  bool counts_start = true;
  bool zero_is_wall = false;
  bool geometric = false;
  CellSize cell_size;
  Diagonals diagonals = Diagonals::always;
  std::shared_ptr<const HeightTable> heights;  ///< Null on level ground.
  Pace pace;
  double turn_penalty = 0;
  std::optional<Offset> facing;
  std::uint32_t common = 0;  ///< Bit k is set if move k is one of the rules' own.

  // What the moves need of a solver.
  Orientations one_way;
  bool weighted = false;    ///< What a cell costs depends on how a route comes to be on it.
  bool fractional = false;  ///< Integer cells need not give an integer total.
  bool has_zero_weights = false;
  bool has_chains = false;
  bool has_corners = false;
  bool pays_for_earlier = false;  ///< Some move pays for more than the cell that it enters.
  double largest_weight = 1;      ///< The most times that one move counts a cell's value.
  double largest_penalty = 0;     ///< In magnitude.

 private:
  void add_slopes_and_turns(const Rules& rules);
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
  T operator()(T left, T entered) const {
    const bool both = pays == Pays::both_ends;
    T cost = wrapping_multiply(factor, both ? wrapping_add(left, entered) : entered);
    if constexpr (std::is_floating_point_v<T>) {
      // The sum of two cells can overflow where their mean does not.
      if (both && std::isinf(left + entered)) [[unlikely]]
        cost = factor * (left / 2 + entered / 2) * 2;
    }
    if (penalty == 0) return cost;  // Most rules have none, and a search would wait for the sum.
    return wrapping_add(cost, penalty);
  }

  /// For any move. `earlier(i)` is the value of Move::earlier[i].
  template <class Earlier>
  T of(T entered, const Earlier& earlier) const {
    if (pays != Pays::several) return (*this)(pays == Pays::both_ends ? earlier(0) : T{0}, entered);
    const auto sum = [&](T divisor) {
      T total = 0;
      for (std::size_t i = 0; i < move->earlier.size(); ++i)
        total = wrapping_add(
            total, wrapping_multiply(in_type(move->earlier[i].weight), earlier(i) / divisor));
      return wrapping_add(total, wrapping_multiply(in_type(move->weight), entered / divisor));
    };
    T cost = wrapping_multiply(factor, sum(1));
    if constexpr (std::is_floating_point_v<T>) {
      constexpr T scale = 256;  // more than the weights of any geometric step together
      if (!std::isfinite(cost)) [[unlikely]]
        cost = factor * sum(scale) * scale;
    }
    return wrapping_add(cost, penalty);
  }

  /// The same move where every value and total is negated.
  [[nodiscard]] Price negated() const { return {factor, -penalty, pays, move}; }

  /// Numbers past int64 get through the overflow check only where they are never added.
  static T in_type(double number) {
    return std::is_integral_v<T> && std::abs(number) >= 0x1p63 ? T{0} : static_cast<T>(number);
  }
};

/// The table must outlive the result.
template <class T>
Price<T> price_of(const MoveTable& moves, int k) {
  const Move& move = moves[k];
  const double penalty = moves.algebra.goal == Goal::min ? move.penalty : -move.penalty;
  return {Price<T>::in_type(move.factor), Price<T>::in_type(penalty), move.pays, &move};
}

}  // namespace gridwalk::detail

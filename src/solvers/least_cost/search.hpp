// What the least-cost searches share: their input, and the tree of routes that they leave.
#pragma once

#include <bit>
#include <cstdint>
#include <limits>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <variant>
#include <vector>

#include "base/progress.hpp"
#include "cells/open_moves.hpp"
#include "model/problem.hpp"
#include "solvers/job.hpp"
#include "solvers/least_cost/jump_grid.hpp"

namespace gridwalk::detail {

/// A problem whose cells are stored and have been checked, for any number of searches. They take
/// their starts and ends from a Query.
struct SearchSpace {
  /// Throws on a bad cell. The problem must outlive this. `many_searches` makes it worth reading
  /// every cell again, for the last two members.
  SearchSpace(const Problem& posed, Progress& progress, bool many_searches = false);

  /// The space in which to search from these starts. No route from land meets water, so for those
  /// it is one where water is a wall, which the faster searches can take.
  [[nodiscard]] const SearchSpace& for_starts(const Region& starts) const;

  /// The one in which routes from land are searched.
  [[nodiscard]] SearchSpace& on_land();
  [[nodiscard]] const SearchSpace& on_land() const;

  /// The problem's own cell has just been given another value, which has been checked.
  void update(Cell cell, bool was_open, double old_value);

  /// Whether some step may cost nothing.
  [[nodiscard]] bool has_free_steps() const {
    return problem.moves.semiring.accumulates() && !problem.moves.has(Feature::turns) &&
           (least_value == 0 || problem.moves.has(Feature::zero_weights));
  }

  /// Whether no total can overflow, or be rounded if it is an integer in a double.
  [[nodiscard]] bool has_small_totals() const {
    return largest_total < (problem.sum == Sum::int64     ? 0x1p53
                            : problem.sum == Sum::float32 ? 0x1p126
                                                          : 0x1p1022);
  }

  [[nodiscard]] bool keeps(Cell cell) const {
    return kept.empty() || kept[cell.row].contains(cell.col);
  }
  /// Numbers the kept cells, so that a search's memory follows a window and not the whole grid.
  [[nodiscard]] std::uint32_t position_of(Cell cell) const {
    return static_cast<std::uint32_t>(cell.row * pitch + cell.col);
  }

  const Problem& problem;
  std::int64_t pitch = problem.kept.pitch();
  std::int64_t positions = problem.kept.packed_size();
  std::vector<Interval> kept;  ///< Each row's columns; empty if all are kept.
  double largest_total = 0;    ///< A bound on every total that a search can meet.
  double least_value = 0;      ///< No open cell is below it.
  std::optional<OpenMoves> moves;
  std::optional<JumpGrid> jumps;  ///< If the moves suit one.

 private:
  struct Land;
  std::shared_ptr<Land> land_;  // null without water
};

/// The cells whose totals a search is to find, all of them, before it stops.
class EachEnd {
 public:
  /// Those that are walls are left out.
  EachEnd(const Problem& problem, std::span<const Cell> cells);

  /// Calls `visit(which, cell)` for those in a rectangle.
  template <class Visit>
  void for_each_in(const Region& box, const Visit& visit) const {
    for (auto at = std::ranges::lower_bound(cells_, cell_at(box.rows.begin, box.cols.begin));
         at != cells_.end() && at->row < box.rows.end;) {
      if (box.cols.contains(at->col)) {
        visit(at - cells_.begin(), *at);
        ++at;
      } else {
        at =
            std::lower_bound(at, cells_.end(),
                             cell_at(at->row + (at->col < box.cols.begin ? 0 : 1), box.cols.begin));
      }
    }
  }

  [[nodiscard]] std::optional<std::int64_t> find(Cell cell) const {
    if (!box_.contains(cell)) return std::nullopt;
    const auto at = std::ranges::lower_bound(cells_, cell);
    return at != cells_.end() && *at == cell ? std::optional(at - cells_.begin()) : std::nullopt;
  }

  void reach(std::int64_t which, Score score) {
    unreached_ -= scores_[which] ? 0 : 1;
    scores_[which] = score;
  }
  void forget_scores();

  [[nodiscard]] bool are_all_reached() const { return unreached_ == 0; }
  [[nodiscard]] std::span<const std::optional<Score>> scores() const { return scores_; }
  [[nodiscard]] std::optional<Score> score_of(Cell cell) const {
    const auto which = find(cell);
    return which ? scores_[*which] : std::nullopt;
  }

 private:
  std::vector<Cell> cells_;  // sorted and distinct
  Region box_;
  std::vector<std::optional<Score>> scores_;
  std::int64_t unreached_ = 0;
};

struct Query {
  const Region& starts;
  const Region& ends;  ///< The search stops at the first that it settles. There may be none.
  std::optional<double> limit = std::nullopt;  ///< No worse total is settled.
  bool routes = true;                          ///< Whether they will be traced.
  Table table = {};                            ///< Gets the total of each cell that is settled.
  /// The search gives up after reaching about this many cells.
  std::int64_t patience = std::numeric_limits<std::int64_t>::max();
  EachEnd* each_end = nullptr;                  ///< In place of `ends`, which are then empty.
  std::optional<Offset> facing = std::nullopt;  ///< In place of the rules' own.
};

/// The last move of the best route to a cell. Step k is `by_first_step + k`.
enum LastMove : std::uint8_t { not_reached, by_starting, by_portal, by_first_step };

/// Is added to a LastMove once it is final.
inline constexpr std::uint8_t settled = 0x80;

/// Clears the bits of those moves that fail a test.
template <class Test>
std::uint32_t passing(std::uint32_t moves, const Test& test) {
  for (std::uint32_t rest = moves; rest != 0; rest &= rest - 1) {
    const int k = std::countr_zero(rest);
    moves &= ~(std::uint32_t{!test(k)} << k);
  }
  return moves;
}

/// An entry for each cell, row by row.
using Sources = std::variant<std::int32_t*, std::int64_t*>;

/// The shortest-path tree: the best routes from the starts to every settled cell.
class RouteTree {
 public:
  virtual ~RouteTree() = default;

  /// `not_reached` unless the cell is settled. Any number of threads may ask at once.
  [[nodiscard]] virtual int last_move(Cell cell) const = 0;

  /// The same for a row of cells.
  virtual void read_last_moves(std::int64_t row, std::span<std::uint8_t> moves) const;

  /// Calls `visit(row, its last moves)`, from the top down.
  template <class Visit>
  void for_each_row(const GridView& grid, const Visit& visit) const {
    std::vector<std::uint8_t> moves(grid.cols);
    for (std::int64_t row = 0; row < grid.rows; ++row) {
      read_last_moves(row, moves);
      visit(row, std::span<const std::uint8_t>(moves));
    }
  }

  // The next four read the tree of last moves, unless routes to a cell can differ by their heading.

  /// For one of the starts.
  [[nodiscard]] virtual bool begins_routes(Cell start) const {
    return last_move(start) == by_starting;
  }
  /// The route to a settled cell, of at most `limit` cells.
  [[nodiscard]] virtual Route trace(const Problem& problem, Cell cell, std::int64_t limit) const;
  /// Writes each settled cell's total, with the bits that the search had. All are infinite at
  /// first.
  virtual void fill_totals(const Problem& problem, double* totals, Progress& progress) const;
  /// Gives each settled cell the entry of its route's start. All others are -1 at first.
  virtual void fill_sources(const Problem& problem, Sources sources, Progress& progress) const;

  /// The cell from which a last move, other than a start's, comes.
  [[nodiscard]] Cell before(const Problem& problem, Cell cell, int move) const;

  std::map<Cell, Cell> portal_into;  ///< Where each cell that was reached by a portal came from.
};

class Search : public RouteTree {
 public:
  /// Returns false if it gave up, as another search will be faster.
  virtual bool run(const Query& query, Progress& progress) = 0;

  std::optional<Score> score;  ///< Of the best route to an end.
  Cell end;
};

}  // namespace gridwalk::detail

#include "shrink.hpp"

#include <algorithm>
#include <chrono>
#include <gridwalk/error.hpp>
#include <numeric>
#include <set>

#include "base/message.hpp"
#include "console.hpp"
#include "front/generate/series.hpp"

namespace gridwalk::cli {
namespace {

using Clock = std::chrono::steady_clock;

// A quick program runs out of runs first, so its result is the same each time.
constexpr int most_runs = 1500;
constexpr std::chrono::seconds most_time{20};
constexpr std::chrono::seconds quiet_time{2};
constexpr int small_side = 3;
constexpr int small_inputs = 300;

struct Span {
  int first = 0;
  int count = 0;

  [[nodiscard]] bool holds(int index) const { return index >= first && index < first + count; }
};

Puzzle without(const Puzzle& puzzle, Span rows, Span cols) {
  Puzzle rest{puzzle.game, puzzle.rows - rows.count, puzzle.cols - cols.count, ""};
  for (int k = 0; k < puzzle.rows * puzzle.cols; ++k) {
    if (rows.holds(k / puzzle.cols) || cols.holds(k % puzzle.cols)) continue;
    rest.cells += puzzle.cells[k];
    if (!puzzle.values.empty()) rest.values.push_back(puzzle.values[k]);
  }
  if (!puzzle.game->grid || std::min(rest.rows, rest.cols) < puzzle.game->least_side) return rest;
  // The start and the end stay open, or blocked.
  for (const auto place : {&Rules::start, &Rules::end}) {
    const auto before = lone_cell(puzzle, place);
    const auto cell = lone_cell(rest, place);
    if (cell && rest.cells[*cell] <= wall_mark)
      rest.cells[*cell] = before && puzzle.cells[*before] == wall_mark ? wall_mark : '\0';
  }
  return rest;
}

// What could stand in a cell instead, plainest first. Each is plainer than what is there.
std::string plainer_cells(const Puzzle& puzzle, char cell) {
  if (!puzzle.game->has_cards()) return cell == '0' ? "" : cell > '1' && cell <= '9' ? "01" : "0";
  std::string cards;
  for (char card = 0; card / suit_count < cell / suit_count; ++card) {
    const bool new_rank = cards.empty() || cards.back() / suit_count != card / suit_count;
    if (new_rank && puzzle.cells.find(card) == std::string::npos) cards += card;
  }
  return cards;
}

// The same for a GridGame: the value nearest to 0 that the game has, the next, and one halfway.
std::vector<std::int64_t> plainer_values(const Puzzle& puzzle, std::size_t k) {
  const std::int64_t plainest = puzzle.game->grid.value().plainest_value();
  if (puzzle.cells[k] == wall_mark) return {plainest};
  const std::int64_t value = puzzle.values[k];
  const std::int64_t next = plainest + (value > plainest ? 1 : -1);
  if (value == plainest) return {};
  if (value == next) return {plainest};
  return {plainest, next, std::midpoint(plainest, value)};
}

class Shrinker {
 public:
  Shrinker(const Solution& solution, Puzzles puzzles, Trial failed, detail::Tolerance tolerance)
      : solution_(solution),
        tolerance_(tolerance),
        puzzles_(std::move(puzzles)),
        puzzle_(puzzles_[0]),
        failed_(std::move(failed)) {}

  Trial finish() {
    hide_progress();
    try {
      drop_cases();
      for (place_ = 0; place_ < puzzles_.size(); ++place_) {
        puzzle_ = puzzles_[place_];
        while (cut()) {
        }
        // Cutting can stall where a smaller input of another kind would show the same bug.
        if (std::max(puzzle_.rows, puzzle_.cols) > fresh_side()) start_afresh();
        while (cut() || simplify()) {
        }
      }
      drop_cases();
    } catch (const Spent&) {
      hide_progress();
    }
    return failed_;
  }

 private:
  struct Spent : std::exception {};

  void check_effort() {
    const std::chrono::duration<double> taken = Clock::now() - began_;
    if (runs_ >= most_runs || taken >= most_time) throw Spent();
    if (taken >= next_notice_) {
      say(detail::concat("Shrinking for up to ", most_time.count(), " s; the input is now ",
                         puzzle_.rows, " x ", puzzle_.cols, '.'));
      next_notice_ = taken + most_time / 4;
    }
    show_progress(std::max(taken / most_time, 1.0 * runs_ / most_runs));
  }

  bool adopt(const Puzzle& candidate) {
    const Game& game = *candidate.game;
    if (std::min(candidate.rows, candidate.cols) < game.least_side ||
        (game.format == Format::board && candidate.cells[0] == '#'))
      return false;
    Puzzles puzzles = puzzles_;
    puzzles[place_] = candidate;
    if (!adopt(std::move(puzzles))) return false;
    puzzle_ = candidate;
    return true;
  }

  // Moves to the candidate if the program fails on it in the same way.
  bool adopt(Puzzles candidate) {
    check_effort();
    const std::string input = to_text(candidate);
    if (!tried_.insert(input).second) return false;
    TestCase test;
    try {
      test = solved_case(*puzzle_.game, "a smaller input", input, tolerance_);
    } catch (const Error&) {
      return false;  // It has lost its start tile, say, or its answer overflows.
    }
    Trial trial = try_input(solution_, std::move(test));
    ++runs_;
    if (trial.fault != failed_.fault) return false;
    puzzles_ = std::move(candidate);
    failed_ = std::move(trial);
    return true;
  }

  void drop_cases() {
    for (std::size_t k = puzzles_.size(); k-- > 0 && puzzles_.size() > 1;) {
      Puzzles fewer = puzzles_;
      fewer.erase(fewer.begin() + static_cast<std::ptrdiff_t>(k));
      adopt(std::move(fewer));
    }
  }

  // A square loses as many rows as columns.
  bool cut_both(int count) {
    for (int row = puzzle_.rows - count; row >= 0; --row) {
      for (int col = puzzle_.cols - count; col >= 0; --col) {
        if (adopt(without(puzzle_, {row, count}, {col, count}))) return true;
      }
    }
    return false;
  }

  // The rows below the cut lose the cells under it, or those at their right end.
  bool cut_triangle(int count) {
    const int last = puzzle_.rows - count;
    for (int row = last; row >= 0; row -= count) {
      for (const int col : {row, last}) {
        if (adopt(without(puzzle_, {row, count}, {col, count}))) return true;
      }
    }
    return false;
  }

  bool cut_either(int count) {
    for (int row = puzzle_.rows - count; count < puzzle_.rows && row >= 0; row -= count) {
      if (adopt(without(puzzle_, {row, count}, {}))) return true;
    }
    for (int col = puzzle_.cols - count; count < puzzle_.cols && col >= 0; col -= count) {
      if (adopt(without(puzzle_, {}, {col, count}))) return true;
    }
    return false;
  }

  // Removes neighbouring rows or columns, many before few.
  bool cut() {
    const Game& game = *puzzle_.game;
    const int spare = std::max(puzzle_.rows, puzzle_.cols) - game.least_side;
    for (int count = spare; count > 0; count /= 2) {
      if (game.is_triangle() ? cut_triangle(count)
          : game.is_square() ? cut_both(count)
                             : cut_either(count))
        return true;
    }
    return false;
  }

  bool simplify() {
    bool changed = false;
    for (std::size_t k = 0; k < puzzle_.cells.size(); ++k) {
      Puzzle candidate = puzzle_;
      const auto try_cell = [&](char cell) {
        candidate.cells[k] = cell;
        return adopt(candidate);
      };
      const auto try_value = [&](std::int64_t value) {
        candidate.values[k] = value;
        return try_cell(0);
      };
      changed |= puzzle_.game->grid
                     ? std::ranges::any_of(plainer_values(puzzle_, k), try_value)
                     : std::ranges::any_of(plainer_cells(puzzle_, puzzle_.cells[k]), try_cell);
    }
    return changed;
  }

  [[nodiscard]] int fresh_side() const { return std::max(small_side, puzzle_.game->least_side); }

  void start_afresh() {
    const Series small{
        .game = puzzle_.game, .count = small_inputs, .rows = fresh_side(), .cols = fresh_side()};
    for (int index = 0; index < small.count; ++index) {
      if (adopt(generate(small, index))) return;
    }
  }

  const Solution& solution_;
  detail::Tolerance tolerance_;
  Puzzles puzzles_;
  std::size_t place_ = 0;  // Of the one that is being shrunk,
  Puzzle puzzle_;          // which is this.
  Trial failed_;
  std::set<std::string> tried_;
  int runs_ = 0;
  Clock::time_point began_ = Clock::now();
  std::chrono::duration<double> next_notice_ = quiet_time;
};

}  // namespace

Trial shrink(const Solution& solution, const Puzzles& puzzles, const Trial& failed,
             detail::Tolerance tolerance) {
  return Shrinker(solution, puzzles, failed, tolerance).finish();
}

}  // namespace gridwalk::cli

#include "shrink.hpp"

#include <algorithm>
#include <set>

#include "series.hpp"

namespace gridwalk::cli {
namespace {

// The effort is counted in runs rather than seconds, so that the result is the same each time.
constexpr int most_runs = 1500;
constexpr int runs_per_time_out = 200;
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
    if (!rows.holds(k / puzzle.cols) && !cols.holds(k % puzzle.cols)) rest.cells += puzzle.cells[k];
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

class Shrinker {
 public:
  Shrinker(const Program& program, Puzzle puzzle, Trial failed)
      : program_(program), puzzle_(std::move(puzzle)), failed_(std::move(failed)) {}

  Trial finish() {
    while (cut()) {
    }
    // Cutting can stall where a smaller input of another kind would show the same bug.
    if (std::max(puzzle_.rows, puzzle_.cols) > small_side) start_afresh();
    while (cut() || simplify()) {
    }
    return failed_;
  }

 private:
  // Moves to the candidate if the program fails on it in the same way.
  bool adopt(const Puzzle& candidate) {
    const Game& game = *candidate.game;
    if (runs_ >= most_runs || (!game.has_cards() && candidate.cells[0] == '#')) return false;
    const std::string input = to_text(candidate);
    if (!tried_.insert(input).second) return false;
    Trial trial = try_input(program_, input, best_answer(read_input(game, input)));
    runs_ += trial.fault == Fault::time_out ? runs_per_time_out : 1;
    if (trial.fault != failed_.fault) return false;
    puzzle_ = candidate;
    failed_ = std::move(trial);
    return true;
  }

  // A hand stays square, so it loses as many rows as columns.
  bool cut_both(int count) {
    for (int row = puzzle_.rows - count; row >= 0; --row) {
      for (int col = puzzle_.cols - count; col >= 0; --col) {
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
      if (game.has_cards() ? cut_both(count) : cut_either(count)) return true;
    }
    return false;
  }

  bool simplify() {
    bool changed = false;
    for (std::size_t k = 0; k < puzzle_.cells.size(); ++k) {
      Puzzle candidate = puzzle_;
      for (const char cell : plainer_cells(puzzle_, puzzle_.cells[k])) {
        candidate.cells[k] = cell;
        if (!adopt(candidate)) continue;
        changed = true;
        break;
      }
    }
    return changed;
  }

  void start_afresh() {
    const Series small{
        .game = puzzle_.game, .count = small_inputs, .rows = small_side, .cols = small_side};
    for (int index = 0; index < small.count; ++index) {
      if (adopt(generate(small, index))) return;
    }
  }

  const Program& program_;
  Puzzle puzzle_;
  Trial failed_;
  std::set<std::string> tried_;
  int runs_ = 0;
};

}  // namespace

Trial shrink(const Program& program, const Puzzle& puzzle, const Trial& failed) {
  return Shrinker(program, puzzle, failed).finish();
}

}  // namespace gridwalk::cli

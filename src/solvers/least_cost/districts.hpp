// The heaps in which the squares wait, and the rounds in which threads share them.
//
// A large search with no end is delta-stepping. The squares are grouped into districts, each with a
// heap of its own. In a round, every district visits its squares up to one key, and offers cross
// between districts only after that. Threads share the districts, and so change no result. Where
// a step is free, two districts could each reach a cell through the other's, which would make a
// loop of last moves. So a search that keeps routes has districts only if no step is free.
#pragma once

#include <algorithm>
#include <map>
#include <queue>
#include <vector>

#include "solvers/least_cost/square_table.hpp"

namespace gridwalk::detail {

template <class T>
struct alignas(64) District {
  struct Ranked {
    T total;
    Square<T>* square;

    bool operator<(const Ranked& other) const { return total > other.total; }
  };

  [[nodiscard]] T least_key() {
    while (!waiting.empty() && waiting.top().total != waiting.top().square->key) waiting.pop();
    return waiting.empty() ? std::numeric_limits<T>::infinity() : waiting.top().total;
  }

  std::priority_queue<Ranked> waiting;  // by key
  std::priority_queue<Ranked> visited;  // by greatest total
  Cell position;
  bool is_active = false;

  // Of the current round.
  std::vector<Square<T>*> offering;  // to other districts, or round the grid
  std::int64_t visits = 0;
  std::int64_t follow_ups = 0;  // visits to squares that were not waiting when the round began
  std::int64_t gained = 0;      // cells
  double credit = 0;
};

/// Until `divide` is called, all the squares are in one district.
template <class T>
class Districts {
 public:
  struct Round {
    T floor;          ///< No later offer is below it.
    double last_key;  ///< The districts visit their squares up to this key.
    std::vector<District<T>*> due;
  };

  /// `side` is in squares.
  void divide(std::int32_t side) { side_ = side; }
  [[nodiscard]] bool are_divided() const { return side_ < INT32_MAX; }

  /// The position of the district that holds the square at this position.
  [[nodiscard]] Cell position_of(Cell square) const {
    return {square.row / side_, square.col / side_};
  }

  District<T>& holding(Cell square) {
    District<T>& district = all_[position_of(square)];
    district.position = position_of(square);
    return district;
  }

  /// Those with a square that still has totals.
  [[nodiscard]] const std::vector<District<T>*>& active() const { return active_; }

  /// Lowers the square's key, unless it is already that low.
  void wake(Square<T>& square, T key) {
    if (key >= square.key) return;
    if (square.key == infinity) square.woken_in = rounds_;
    square.district->waiting.push({square.key = key, &square});
    if (!square.district->is_active) {
      square.district->is_active = true;
      active_.push_back(square.district);
    }
  }

  void count_visit(const Square<T>& square) {
    ++square.district->visits;
    square.district->follow_ups += square.woken_in == rounds_ ? 1 : 0;
  }

  /// Null if no square waits with a key up to `limit`.
  const Round* begin_round(double limit) {
    std::erase_if(active_, [](District<T>* district) {
      district->is_active = district->least_key() < infinity || !district->visited.empty();
      return !district->is_active;
    });
    T least = infinity;
    for (District<T>* const district : active_) least = std::min(least, district->least_key());
    if (least == infinity || least > limit) return nullptr;
    if (width_ == 0 && rounds_ > 0) width_ = least - round_.floor;
    ++rounds_;
    round_.floor = least;
    round_.last_key = std::min(least + width_, limit);
    round_.due.clear();
    std::ranges::copy_if(active_, std::back_inserter(round_.due), [&](District<T>* district) {
      return district->least_key() <= round_.last_key ||
             (!district->visited.empty() && district->visited.top().total <= least);
    });
    // The busiest come first, so that the threads end together.
    std::ranges::sort(round_.due, {}, [](District<T>* one) {
      return std::pair(-std::ssize(one->waiting), one->position);
    });
    return &round_;
  }

  /// Returns the round's visits. A district that runs far ahead of its neighbours must do its work
  /// again, so the rounds' width is steered to keep most visits to squares that were already
  /// waiting.
  std::int64_t end_round() {
    std::int64_t visits = 0;
    std::int64_t follow_ups = 0;
    for (District<T>* const district : round_.due) {
      visits += std::exchange(district->visits, 0);
      follow_ups += std::exchange(district->follow_ups, 0);
    }
    width_ *= 2 * follow_ups > visits ? 0.6 : 1.25;
    return visits;
  }

 private:
  static constexpr T infinity = std::numeric_limits<T>::infinity();

  std::int32_t side_ = INT32_MAX;
  std::map<Cell, District<T>> all_;
  std::vector<District<T>*> active_;
  Round round_{};
  std::int32_t rounds_ = 0;
  double width_ = 0;  // of a round, from its floor to its last key
};

}  // namespace gridwalk::detail

// Walking to the nearest cell that is still wanted gives a short walk, but on some boards each such
// search would cover most of the component. So searches are paid from a credit that grows with the
// component and with the walk. When it runs out, the walk goes by way of the entry, along trees
// that need no search. The time is therefore linear in the board plus the walk.
#include "solvers/collect/tour.hpp"

#include <limits>

#include "base/sorted.hpp"

namespace gridwalk::detail {
namespace {

constexpr std::int64_t unlimited = std::numeric_limits<std::int64_t>::max();

}  // namespace

Tour::Tour(const Problem& problem, const Graph& graph, const Index* labels, const Tuning& tuning,
           Progress& progress)
    : problem_(problem),
      graph_(graph),
      labels_(labels),
      tuning_(tuning),
      progress_(progress),
      cells_(problem.grid),
      wanted_(cells_.size()),
      seen_(cells_.size()),
      parents_(cells_.size()) {}

// Leaves the cells that it met in `queue_`, and the way back from each in `parents_`.
template <class IsGoal>
std::optional<Index> Tour::search(std::int64_t& credit, const IsGoal& is_goal) {
  const Index label = labels_[here_];
  std::optional<Index> found;
  queue_.assign(1, here_);
  seen_[here_] = true;
  for (std::size_t head = 0; !found && head < queue_.size() && credit > 0; ++head, --credit) {
    const Index cell = queue_[head];
    graph_.for_each_successor(cell, [&](Index next) {
      if (found || seen_[next] || labels_[next] != label) return;
      seen_[next] = true;
      parents_[next] = cell;
      queue_.push_back(next);
      if (is_goal(next)) found = next;
    });
    progress_.busy(1);
  }
  for (const Index cell : queue_) seen_[cell] = false;
  return found;
}

void Tour::step(Index cell) {
  extend_route(route_, cells_.cell(cell), tuning_.route_cells);
  wanted_count_ -= wanted_[cell] ? 1 : 0;
  wanted_[cell] = false;
  here_ = cell;
  progress_.busy(1);
}

// Walks from the root of a tree, which is `here_`, down to `cell`.
void Tour::descend(const Buffer<Index>& parents, Index cell) {
  for (; cell != here_; cell = parents[cell]) way_.push_back(cell);
  for (; !way_.empty(); way_.pop_back()) step(way_.back());
}

void Tour::walk_to(Index cell) {
  if (cell == here_) return;
  std::int64_t credit = unlimited;
  search(credit, [&](Index next) { return next == cell; });
  descend(parents_, cell);
}

const std::vector<Index>& Tour::gather(Index entry) {
  step(entry);
  std::int64_t credit = unlimited;
  search(credit, [](Index) { return false; });
  members_.swap(queue_);
  for (const Index member : std::span(members_).subspan(1)) {
    const bool positive = cells_.value<double>(member) > 0;
    wanted_[member] = positive;
    wanted_count_ += positive;
  }
  first_wanted_ = 0;
  planted_ = false;
  credit = tuning_.tour_credit * std::ssize(members_);
  while (wanted_count_ > 0) {
    const std::int64_t before = std::ssize(route_);
    if (const auto nearest = search(credit, [&](Index next) { return bool{wanted_[next]}; })) {
      descend(parents_, *nearest);
    } else {
      go_by_the_entry();
    }
    credit += std::ssize(route_) - before;
  }
  return members_;
}

void Tour::go_by_the_entry() {
  if (!planted_) plant_trees();
  while (here_ != members_[0] && wanted_count_ > 0) step(to_entry_[here_]);
  if (wanted_count_ == 0) return;
  while (!wanted_[members_[first_wanted_]]) ++first_wanted_;
  descend(from_entry_, members_[first_wanted_]);
}

void Tour::plant_trees() {
  if (!from_entry_.data()) {
    from_entry_ = Buffer<Index>(cells_.size());
    to_entry_ = Buffer<Index>(cells_.size());
    jumps_back_ = graph_.jumps();
    std::ranges::sort(jumps_back_, {}, [](Jump jump) { return std::pair(jump.to, jump.from); });
  }
  const Index entry = members_[0];
  const Index resume = std::exchange(here_, entry);
  std::int64_t credit = unlimited;
  search(credit, [](Index) { return false; });
  std::swap(from_entry_, parents_);
  here_ = resume;

  queue_.assign(1, entry);
  seen_[entry] = true;
  for (std::size_t head = 0; head < queue_.size(); ++head) {
    const Index cell = queue_[head];
    const auto reach = [&](Index before) {
      if (seen_[before] || labels_[before] != labels_[entry]) return;
      seen_[before] = true;
      to_entry_[before] = cell;
      queue_.push_back(before);
    };
    for (int k = 0; k < problem_.moves.size(); ++k) {
      const Index before = cell - graph_.offset(k);
      if (before < cells_.size() && (graph_.moves()[before] >> k & 1) != 0) reach(before);
    }
    for (const Jump jump : entries_with(jumps_back_, &Jump::to, cell)) {
      reach(jump.from);
    }
    progress_.busy(1);
  }
  for (const Index cell : queue_) seen_[cell] = false;
  planted_ = true;
}

}  // namespace gridwalk::detail

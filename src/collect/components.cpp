// Tarjan's search in Pearce's compact form, without recursion.
//
// A component closes only after every component that it leads to, so its best total is known at
// that moment: its own sum, plus its gain, which is the best total among those it leads to.
//
// A label is 0 or 1 before the visit (1 on an end). While the cell's component is open, it is the
// lowest position among the open cells that the cell is known to reach. Closed components count
// down from the top, so they never lower another label. A cell is on the path, waiting for its
// component to close, or closed, never two of these, so two arrays hold four stacks from their two
// ends: the path and the waiting cells in one, the path's gains and the totals in the other.
#include "collect/components.hpp"

#include "message.hpp"

namespace gridwalk::detail {
namespace {

template <class T>
class Search {
 public:
  Search(const Problem& problem, Meter& meter)
      : problem_(problem),
        meter_(meter),
        cells_(problem.grid),
        graph_(problem, meter),
        labels_(std::int64_t{cells_.size()} + 1),
        totals_(std::int64_t{cells_.size()} + first_label + 1),
        stacks_(std::int64_t{cells_.size()} + 1),
        jumps_taken_(graph_.jumps().size()),
        waiting_(cells_.size()),
        last_closed_(cells_.size() + first_label + 1) {
    const bool anywhere = problem.ends.covers(problem.grid.rows, problem.grid.cols);
    std::fill_n(labels_.data(), cells_.size(), anywhere ? 1 : 0);
    if (!anywhere) problem.ends.for_each([&](Cell end) { labels_[cells_.index(end)] = 1; });
    // One cell past the grid lies under the waiting ones, and belongs to no component.
    stacks_[waiting_] = cells_.size();
    labels_[cells_.size()] = 0;
  }

  Components<T> run() && {
    std::optional<Index> best_start;
    T best = no_total<T>;
    problem_.starts.for_each([&](Cell cell) {
      if (!problem_.is_open(cell)) return;
      const Index start = cells_.index(cell);
      if (labels_[start] < first_label) search_from(start);
      if (totals_[labels_[start]] > best) {
        best = totals_[labels_[start]];
        best_start = start;
      }
    });
    if (!best_start && sunk_) problem_.refuse_overflow();
    return {std::move(labels_), std::move(totals_), best_start};
  }

 private:
  static constexpr Index lowered_bit = Index{1} << 31;

  void search_from(Index cell) {
    Index* const labels = labels_.data();
    T* const totals = totals_.data();
    Index* const path = stacks_.data();
    const bool has_jumps = !graph_.jumps().empty();
    Index depth = 0;
    Index next_label = first_label;

    // The state of the cell at the path's end.
    std::uint32_t moves = 0;
    Index low = 0;
    Index lowered = 0;
    T gain{};
    const auto enter = [&] {
      gain = labels[cell] == 1 ? T{0} : no_total<T>;
      low = labels[cell] = next_label++;
      lowered = 0;
      moves = graph_.moves(cell);
    };
    const auto learn = [&](Index label, T total) {
      lowered |= label < low ? lowered_bit : 0;
      low = std::min(low, label);
      gain = std::max(gain, total);
    };

    enter();
    while (true) {
      Index next = 0;
      if (moves != 0) {
        next = cell + graph_.offset(std::countr_zero(moves));
        moves &= moves - 1;
      } else if (!has_jumps || !take_jump(cell, next)) {
        if (lowered) {
          labels[cell] = low;
          stacks_[--waiting_] = cell;
        } else {
          next_label = low;
          gain = close(cell, low, gain);
        }
        if (depth == 0) return;
        const Index child_low = low;  // if the child closed, this is above its parent's
        const T child_gain = gain;
        --depth;
        cell = path[depth] & ~lowered_bit;
        lowered = path[depth] & lowered_bit;
        gain = totals[depth];
        low = labels[cell];
        moves = graph_.moves(cell);
        learn(child_low, child_gain);
        continue;
      }
      const Index label = labels[next];
      if (label >= first_label) {
        learn(label, label >= last_closed_ ? totals[label] : no_total<T>);
        continue;
      }
      labels[cell] = low;
      graph_.set_moves(cell, moves);
      path[depth] = cell | lowered;
      totals[depth] = gain;
      ++depth;
      cell = next;
      enter();
      meter_.advance(1);
    }
  }

  bool take_jump(Index cell, Index& next) {
    const auto jumps = graph_.jumps_from(cell);
    if (jumps.empty()) return false;
    std::size_t& taken = jumps_taken_[jumps.data() - graph_.jumps().data()];
    if (taken == jumps.size()) return false;
    next = jumps[taken++].to;
    return true;
  }

  // Closes the component of `root` and the cells that wait for it, and returns its best total.
  T close(Index root, Index low, T gain) {
    const Index label = --last_closed_;
    T sum = cells_.value<T>(root);
    if (labels_[stacks_[waiting_]] >= low) {
      if (sum < 0) refuse_negative(root);
      do {
        const Index member = stacks_[waiting_++];
        const T value = cells_.value<T>(member);
        if (value < 0) refuse_negative(member);
        sum += value;
        labels_[member] = label;
      } while (labels_[stacks_[waiting_]] >= low);
    }
    labels_[root] = label;
    const T total = gain == no_total<T> ? gain : gain + sum;
    if constexpr (std::is_floating_point_v<T>) sunk_ |= total == no_total<T> && total != gain;
    return totals_[label] = total;
  }

  [[noreturn]] void refuse_negative(Index cell) const {
    fail("cell ", cells_.cell(cell), " is negative (", cells_.value<double>(cell),
         ") and lies on a loop: a maximum is exact only where loops hold cells of 0 or more");
  }

  const Problem& problem_;
  Meter& meter_;
  Indexer cells_;
  Graph graph_;  // the search uses up its moves
  Buffer<Index> labels_;
  Buffer<T> totals_;
  Buffer<Index> stacks_;
  std::vector<std::size_t> jumps_taken_;
  std::int64_t waiting_;
  Index last_closed_;
  bool sunk_ = false;  // some total overflowed to -infinity
};

}  // namespace

template <class T>
Components<T> find_components(const Problem& problem, Meter& meter) {
  return Search<T>(problem, meter).run();
}

template Components<std::int64_t> find_components(const Problem&, Meter&);
template Components<float> find_components(const Problem&, Meter&);
template Components<double> find_components(const Problem&, Meter&);

}  // namespace gridwalk::detail

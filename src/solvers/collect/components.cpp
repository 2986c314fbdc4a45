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
#include "solvers/collect/components.hpp"

#include "base/message.hpp"
#include "base/wrapping.hpp"
#include "cells/cells.hpp"

namespace gridwalk::detail {
namespace {

template <class T>
class Search {
 public:
  Search(const Problem& problem, Graph graph, Progress& progress)
      : problem_(problem),
        progress_(progress),
        cells_(problem.grid),
        graph_(std::move(graph)),
        labels_(std::int64_t{cells_.size()} + 1),
        totals_(std::int64_t{cells_.size()} + first_label + 2),
        stacks_(std::int64_t{cells_.size()} + 1),
        jumps_taken_(graph_.jumps().size()),
        last_closed_(never_closed()) {
    const bool anywhere = problem.ends.covers(problem.grid.rows, problem.grid.cols);
    std::fill_n(labels_.data(), cells_.size(), anywhere ? 1 : 0);
    if (!anywhere) problem.ends.for_each([&](Cell end) { labels_[cells_.index(end)] = 1; });
    // One cell past the grid lies under the waiting ones, and belongs to no component.
    stacks_[cells_.size()] = cells_.size();
    labels_[cells_.size()] = 0;
    totals_[never_closed()] = no_total<T>;
  }

  Components<T> run() && {
    std::optional<Index> best_start;
    T best = no_total<T>;
    problem_.starts.for_each([&](Cell cell) {
      if (!is_open(problem_, cell)) return;
      const Index start = cells_.index(cell);
      if (labels_[start] < first_label) {
        graph_.moves().visit([&](auto* moves) { search_from(start, moves); });
      }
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
  static constexpr Index report_every = 256;

  // Everything that changes is a local here: a store to `all_moves` might alias any member.
  template <class Mask>
  void search_from(Index cell, Mask* const all_moves) {
    Index* const labels = labels_.data();
    T* const totals = totals_.data();
    Index* const path = stacks_.data();
    const Index size = cells_.size();
    const auto cols = static_cast<Index>(problem_.grid.cols);
    constexpr std::size_t lead = 8;
    Index* waiting = path + size;
    const bool has_jumps = !graph_.jumps().empty();
    Index last_closed = last_closed_;
    std::size_t depth = 0;

    // The state of the cell at the path's end.
    std::uint32_t moves = all_moves[cell];
    T gain = labels[cell] == 1 ? T{0} : no_total<T>;
    Index low = labels[cell] = first_label;
    Index lowered = 0;
    Index next_label = first_label + 1;
    while (true) {
      Index next = 0;
      if (moves != 0) {
        next = cell + graph_.offset(std::countr_zero(moves));
        moves &= moves - 1;
      } else if (!has_jumps || !take_jump(cell, next)) {
        if (lowered) {
          labels[cell] = low;
          *--waiting = cell;
        } else {
          next_label = low;
          labels[cell] = --last_closed;
          T sum = cells_.value<T>(cell);
          if (labels[*waiting] >= low) sum = close_loop(cell, low, sum, waiting);
          totals[last_closed] = gain = add(gain, sum);
          if (last_closed % report_every == 0) progress_.advance(report_every);
        }
        if (depth == 0) break;
        // If the child closed, its `low` is above its parent's.
        --depth;
        cell = path[depth] & ~lowered_bit;
        lowered = (path[depth] & lowered_bit) | (low < labels[cell] ? lowered_bit : 0);
        low = std::min(low, labels[cell]);
        gain = std::max(gain, totals[depth]);
        moves = all_moves[cell];
        // The way back is known, and a path that runs down the board changes cache line each step.
        const Index later = path[depth < lead ? 0 : depth - lead] & ~lowered_bit;
        prefetch(labels + later);
        prefetch(labels + std::min(later + cols, size));
        cells_.prefetch_value(later);
        continue;
      }
      const Index label = labels[next];
      if (label >= first_label) {
        // An open cell's label indexes no total, so it reads the one that is `no_total`.
        const Index entry = label >= last_closed ? label : never_closed();
        gain = std::max(gain, totals[entry]);
        lowered |= label < low ? lowered_bit : 0;
        low = std::min(low, label);
        continue;
      }
      labels[cell] = low;
      all_moves[cell] = static_cast<Mask>(moves);
      path[depth] = cell | lowered;
      totals[depth] = gain;
      ++depth;
      cell = next;
      prefetch(labels + std::min(cell + 3 * cols, size));
      prefetch(all_moves + std::min(cell + 3 * cols, size));
      moves = all_moves[cell];
      gain = label == 1 ? T{0} : no_total<T>;
      low = labels[cell] = next_label++;
      lowered = 0;
      if (low % report_every == 0) [[unlikely]]
        progress_.busy(report_every);
    }
    last_closed_ = last_closed;
  }

  [[nodiscard]] Index never_closed() const { return cells_.size() + first_label + 1; }

  bool take_jump(Index cell, Index& next) {
    const auto jumps = graph_.jumps_from(cell);
    if (jumps.empty()) return false;
    std::size_t& taken = jumps_taken_[jumps.data() - graph_.jumps().data()];
    if (taken == jumps.size()) return false;
    next = jumps[taken++].to;
    return true;
  }

  // Gives the root's label to the cells that wait for it, and returns the sum of them all.
  // A float32 sum would stop growing at 2^24 times a cell.
  T close_loop(Index root, Index low, T own, Index*& waiting) {
    if (own < 0) refuse_negative(root);
    std::conditional_t<std::is_floating_point_v<T>, double, T> sum = own;
    const Index label = labels_[root];
    const Index* const first = waiting;
    for (; labels_[*waiting] >= low; ++waiting) {
      const T value = cells_.value<T>(*waiting);
      if (value < 0) refuse_negative(*waiting);
      sum = wrapping_add<decltype(sum)>(sum, value);
      labels_[*waiting] = label;
    }
    progress_.advance(waiting - first);
    return static_cast<T>(sum);
  }

  T add(T gain, T sum) {
    const T total = gain == no_total<T> ? gain : wrapping_add(gain, sum);
    if constexpr (std::is_floating_point_v<T>) sunk_ |= total == no_total<T> && total != gain;
    return total;
  }

  [[noreturn]] void refuse_negative(Index cell) const {
    fail("cell ", cells_.cell(cell), " is negative (", cells_.value<double>(cell),
         ") and lies on a loop: a maximum is exact only where loops hold cells of 0 or more");
  }

  const Problem& problem_;
  Progress& progress_;
  Indexer cells_;
  Graph graph_;  // the search uses up its moves
  Buffer<Index> labels_;
  Buffer<T> totals_;
  Buffer<Index> stacks_;
  std::vector<std::size_t> jumps_taken_;
  Index last_closed_;
  bool sunk_ = false;  // some total overflowed to -infinity
};

}  // namespace

template <class T>
Components<T> find_components(const Problem& problem, Graph graph, Progress& progress) {
  return Search<T>(problem, std::move(graph), progress).run();
}

template Components<std::int32_t> find_components(const Problem&, Graph, Progress&);
template Components<std::int64_t> find_components(const Problem&, Graph, Progress&);
template Components<float> find_components(const Problem&, Graph, Progress&);
template Components<double> find_components(const Problem&, Graph, Progress&);

}  // namespace gridwalk::detail

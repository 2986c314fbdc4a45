#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <gridwalk/sequences.hpp>
#include <mutex>
#include <span>
#include <vector>

#include "solvers/call.hpp"

namespace gridwalk::detail {

/// The k best neighbours so far of each query. Any thread may offer one, and the order of the
/// offers does not matter.
class Shortlists {
 public:
  Shortlists(std::size_t queries, std::int64_t k, Progress& progress)
      : k_(k), heaps_(filled_table(queries * k, Neighbour{}, progress)), cutoffs_(queries) {
    for (std::atomic<double>& cutoff : cutoffs_) cutoff = Neighbour{}.score;
  }

  /// No higher score can get in.
  [[nodiscard]] double cutoff(std::int64_t query) const {
    return cutoffs_[query].load(std::memory_order_relaxed);
  }

  void offer(std::int64_t query, Neighbour neighbour) {
    if (neighbour.score > cutoff(query)) return;
    const std::scoped_lock lock(locks_[query % locks_.size()]);
    const auto heap = std::span(heaps_).subspan(query * k_, k_);
    if (!(neighbour < heap.front())) return;  // Without a route, it loses to an empty place.
    std::ranges::pop_heap(heap, std::less{});
    heap.back() = neighbour;
    std::ranges::push_heap(heap, std::less{});
    cutoffs_[query].store(heap.front().score, std::memory_order_relaxed);
  }

  /// Each query's list, best first.
  std::vector<Neighbour> finish(Progress& progress) {
    for (std::size_t first = 0; first < heaps_.size(); first += k_) {
      std::ranges::sort(std::span(heaps_).subspan(first, k_), std::less{});
      progress.busy(16 * k_);
    }
    return std::move(heaps_);
  }

 private:
  std::int64_t k_;
  std::vector<Neighbour> heaps_;
  std::vector<std::atomic<double>> cutoffs_;
  std::array<std::mutex, 64> locks_;
};

}  // namespace gridwalk::detail

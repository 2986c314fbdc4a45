// The stretches that may yet be among the k best of a shape search that do not overlap.
//
// A match overlaps at most two of any stretches that are apart from each other. So once 2k - 1 such
// stretches are known, no match is worse than the worst of them.
#pragma once

#include <algorithm>
#include <atomic>
#include <mutex>
#include <optional>
#include <set>
#include <vector>

#include "base/progress.hpp"

namespace gridwalk::detail {

struct Hit {
  double cost;         ///< The score, negated under max.
  std::int32_t first;  ///< The stretch's first frame,
  std::int32_t block;  ///< and that of the first stretch in its block. See stretches.hpp.

  friend auto operator<=>(const Hit&, const Hit&) = default;
};

/// Any thread may offer one.
class Hits {
 public:
  Hits(std::int64_t k, std::int64_t length, double limit)
      : k_(std::min<std::int64_t>(k, INT32_MAX)), length_(length), cutoff_(limit) {}

  [[nodiscard]] double cutoff() const { return cutoff_.load(std::memory_order_relaxed); }

  void offer(Hit hit, Progress& progress) {
    if (hit.cost > cutoff() || std::isinf(hit.cost)) return;
    const std::scoped_lock lock(mutex_);
    if (last_ && *last_ < hit) return;
    hits_.push_back(hit);
    if (std::ssize(hits_) < std::max(2 * k_ - 1, sorted_ + sorted_ / 2 + 1)) return;
    if (const std::vector<Hit> apart = best_apart(2 * k_ - 1, progress);
        std::ssize(apart) == 2 * k_ - 1) {
      hits_.erase(std::ranges::upper_bound(hits_, apart.back(), std::less{}), hits_.end());
      cutoff_ = std::min(cutoff(), apart.back().cost);
      last_ = apart.back();
    }
    sorted_ = std::ssize(hits_);
  }

  std::vector<Hit> matches(Progress& progress) { return best_apart(k_, progress); }

 private:
  // Each is the best that overlaps none before it.
  std::vector<Hit> best_apart(std::int64_t most, Progress& progress) {
    std::ranges::sort(hits_, [&](const Hit& a, const Hit& b) {
      progress.busy(8);
      return a < b;
    });
    std::vector<Hit> apart;
    std::set<std::int64_t> firsts;
    for (auto hit = hits_.begin(); hit != hits_.end() && std::ssize(apart) < most; ++hit) {
      progress.busy(64);
      const auto near = firsts.upper_bound(hit->first - length_);
      if (near != firsts.end() && *near < hit->first + length_) continue;
      firsts.insert(near, hit->first);
      apart.push_back(*hit);
    }
    return apart;
  }

  std::int64_t k_;
  std::int64_t length_;
  std::atomic<double> cutoff_;
  std::mutex mutex_;
  std::vector<Hit> hits_;
  std::optional<Hit> last_;  // No later one in the order can be a match.
  std::int64_t sorted_ = 0;  // how many there were after the last sort
};

}  // namespace gridwalk::detail

// Progress and cancellation for one call of the API.
#pragma once

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <functional>
#include <gridwalk/error.hpp>
#include <thread>
#include <utility>

namespace gridwalk::detail {

/// Shared by the call's threads. Only the thread that made it runs the callback.
class SharedProgress {
 public:
  SharedProgress(const std::function<bool(double)>& callback, double work, std::int64_t interval)
      : callback_(callback), work_(work), interval_(interval) {}

  /// Throws Cancelled once the call is to stop.
  void report(std::int64_t done) {
    done += done_.fetch_add(done, std::memory_order_relaxed);
    if (!stop && callback_ && std::this_thread::get_id() == owner_) {
      share_ = std::clamp(static_cast<double>(done) / work_, share_, 1.0);
      in_callback_ = true;
      if (!callback_(share_)) stop = true;
      in_callback_ = false;
    }
    if (stop) throw Cancelled();
  }

  /// Whether the exception that this thread has caught is the callback's own.
  [[nodiscard]] bool callback_threw() const {
    return std::this_thread::get_id() == owner_ && in_callback_;
  }

  [[nodiscard]] std::int64_t interval() const { return interval_; }

  std::atomic<bool> stop = false;

 private:
  const std::function<bool(double)>& callback_;
  double work_;
  double share_ = 0;  // the last one reported
  bool in_callback_ = false;
  std::int64_t interval_;
  std::thread::id owner_ = std::this_thread::get_id();
  std::atomic<std::int64_t> done_ = 0;
};

/// One thread's count of cells, cheap enough for inner loops.
class Progress {
 public:
  explicit Progress(SharedProgress& shared) : shared_(shared), until_report_(shared.interval()) {}

  /// Work that counts towards the share done.
  void advance(std::int64_t cells) {
    if (counting_) counted_ += cells;
    busy(cells);
  }

  /// Other work, which should be open to cancelling all the same.
  void busy(std::int64_t cells) {
    until_report_ -= cells;
    if (until_report_ > 0) return;
    until_report_ = shared_.interval();
    shared_.report(counted_ - reported_);
    reported_ = counted_;
  }

  /// Runs `task`, which counts as so many cells whatever it reports.
  template <class Task>
  void count_as(std::int64_t cells, const Task& task) {
    const bool was_counting = std::exchange(counting_, false);
    task();
    counting_ = was_counting;
    advance(cells);
  }

  /// Runs `attempt`, whose work does not count if its result is false: it will be done again.
  template <class Attempt>
  auto unless_failed(const Attempt& attempt) {
    const std::int64_t before = counted_;
    auto result = attempt();
    if (!result) counted_ = before;
    return result;
  }

  /// The count of a thread that has finished becomes this one's.
  void take_over(const Progress& other) {
    if (counting_) counted_ += other.counted_;
    reported_ += other.reported_;
  }

  [[nodiscard]] SharedProgress& shared() const { return shared_; }

 private:
  SharedProgress& shared_;
  std::int64_t until_report_;
  std::int64_t counted_ = 0;
  std::int64_t reported_ = 0;
  bool counting_ = true;
};

}  // namespace gridwalk::detail

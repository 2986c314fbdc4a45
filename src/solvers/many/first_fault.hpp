#pragma once

#include <atomic>
#include <cstdint>
#include <gridwalk/error.hpp>
#include <limits>
#include <mutex>
#include <string>

#include "base/message.hpp"
#include "base/progress.hpp"

namespace gridwalk::detail {

/// Keeps the error of the lowest item, so that it does not depend on the threads' timing.
class FirstFault {
 public:
  /// What the progress callback throws is no item's fault, and passes through.
  void watch(const SharedProgress& progress) { progress_ = &progress; }

  /// Skips the task if an earlier item has failed.
  template <class Task>
  void attempt(std::int64_t item, const Task& task) {
    if (item >= item_) return;
    try {
      task();
    } catch (const Cancelled&) {
      throw;
    } catch (const Error& error) {
      if (progress_ && progress_->callback_threw()) throw;
      const std::scoped_lock lock(mutex_);
      if (item >= item_) return;
      item_ = item;
      cause_ = error.what();
    }
  }

  /// `name(item)` begins the message.
  template <class Name>
  void rethrow(const Name& name) const {
    if (item_ != no_item) fail(name(item_.load()), ": ", cause_);
  }

  void rethrow() const {
    rethrow([](std::int64_t item) { return concat("item ", item); });
  }

  /// For a call that has a single item.
  void rethrow_cause() const {
    if (item_ != no_item) fail(cause_);
  }

  /// Passes the error on as that of the item `renumber(item)`.
  template <class Renumber>
  void pass_to(FirstFault& whole, const Renumber& renumber) const {
    if (item_ != no_item) whole.attempt(renumber(item_.load()), [&] { fail(cause_); });
  }

 private:
  static constexpr std::int64_t no_item = std::numeric_limits<std::int64_t>::max();

  std::atomic<std::int64_t> item_ = no_item;
  const SharedProgress* progress_ = nullptr;
  std::mutex mutex_;
  std::string cause_;
};

}  // namespace gridwalk::detail

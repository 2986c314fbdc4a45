#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <optional>

#include "base/progress.hpp"

namespace gridwalk::detail {

/// How many threads to use when the caller allows `asked` (0 for every usable core) and the work
/// is enough for `worthwhile`.
int thread_count(int asked, std::int64_t worthwhile);

/// The numbers from 0 up to a count, which threads claim in order.
class Tasks {
 public:
  Tasks(std::int64_t count, const std::atomic<bool>& stop) : count_(count), stop_(stop) {}

  /// Nothing once all are claimed. Throws Cancelled if another thread has failed.
  std::optional<std::int64_t> next() {
    if (stop_) throw Cancelled();
    const std::int64_t task = next_++;
    return task < count_ ? std::optional(task) : std::nullopt;
  }

 private:
  std::int64_t count_;
  const std::atomic<bool>& stop_;
  std::atomic<std::int64_t> next_ = 0;
};

/// Runs `work` on the calling thread and on up to `threads - 1` others, and waits for all of them.
/// Each sets up what it needs, claims tasks until none is left, and counts its own progress.
/// Threads that cannot be started are done without. The first exception stops the others at their
/// next task or report, and is rethrown.
void parallel_for(int threads, std::int64_t count, Progress& progress,
                  const std::function<void(Tasks&, Progress&)>& work);

}  // namespace gridwalk::detail

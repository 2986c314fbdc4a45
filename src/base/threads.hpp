#pragma once

#include <atomic>
#include <cstdint>
#include <functional>

#include "base/progress.hpp"

namespace gridwalk::detail {

/// How many threads to use when the caller allows `asked` (0 for every usable core) and the work
/// is enough for `worthwhile`.
int thread_count(int asked, std::int64_t worthwhile);

/// Runs `work(is_caller)` on the calling thread and on up to `threads - 1` others, and waits for
/// all of them. Threads that cannot be started are done without, so `work` must claim its tasks as
/// it goes. An exception sets `stop`, which `work` should watch, and the first one is rethrown.
void run_on_threads(int threads, std::atomic<bool>& stop, const std::function<void(bool)>& work,
                    const std::function<void()>& while_waiting = nullptr);

/// The same for a solver. Each thread counts its own progress, and stops at its next report.
void run_with_progress(int threads, Progress& progress, const std::function<void(Progress&)>& work);

}  // namespace gridwalk::detail

#pragma once

#include <cstdint>
#include <functional>

#include "monitor.hpp"

namespace gridwalk::detail {

/// How many threads to use when the caller allows `asked` (0 for every usable core) and the work
/// is enough for `worthwhile`.
int thread_count(int asked, std::int64_t worthwhile);

/// Runs `work` on the calling thread and on up to `threads - 1` others, and waits for all of them.
/// Threads that cannot be started are done without, so `work` must claim its tasks as it goes.
/// An exception stops the monitor, and the first one is rethrown.
void run_workers(int threads, Meter& meter, const std::function<void(Meter&)>& work);

}  // namespace gridwalk::detail

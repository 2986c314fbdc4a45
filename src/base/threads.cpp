#include "base/threads.hpp"

#include <pthread.h>

#include <algorithm>
#include <chrono>
#include <condition_variable>
#include <exception>
#include <mutex>
#include <thread>
#include <vector>

#include "base/cores.hpp"

namespace gridwalk::detail {
namespace {

struct Crew {
  std::atomic<bool>& stop;
  const std::function<void(bool)>& work;
  std::mutex mutex = {};
  std::condition_variable changed = {};
  std::size_t finished = 0;
  std::exception_ptr failure = nullptr;

  // The cause is recorded before `stop` is set, so what the others throw on seeing it comes second.
  template <class Task>
  void attempt(const Task& task) {
    try {
      task();
    } catch (...) {
      const std::scoped_lock lock(mutex);
      if (!failure) failure = std::current_exception();
      stop = true;
    }
  }

  static void* run(void* argument) {
    Crew& crew = *static_cast<Crew*>(argument);
    crew.attempt([&] { crew.work(false); });
    const std::scoped_lock lock(crew.mutex);
    ++crew.finished;
    crew.changed.notify_one();
    return nullptr;
  }

  bool wait_briefly(std::size_t count) {
    std::unique_lock lock(mutex);
    return changed.wait_for(lock, std::chrono::milliseconds(50), [&] { return finished == count; });
  }
};

// std::thread would take 8 MiB of stack each, which counts against a limit on data size.
std::vector<pthread_t> start_threads(int count, Crew& crew) {
  std::vector<pthread_t> started;
  started.reserve(count);
  pthread_attr_t attributes;
  if (pthread_attr_init(&attributes) != 0) return started;
  pthread_attr_setstacksize(&attributes, std::size_t{256} << 10);
  for (pthread_t thread{}; std::ssize(started) < count;) {
    if (pthread_create(&thread, &attributes, Crew::run, &crew) != 0) break;
    started.push_back(thread);
  }
  pthread_attr_destroy(&attributes);
  return started;
}

}  // namespace

int thread_count(int asked, std::int64_t worthwhile) {
  if (worthwhile <= 1) return 1;
  return static_cast<int>(std::min<std::int64_t>(asked > 0 ? asked : usable_cores(), worthwhile));
}

void run_on_threads(int threads, std::atomic<bool>& stop, const std::function<void(bool)>& work,
                    const std::function<void()>& while_waiting) {
  if (threads <= 1) {
    work(true);
    return;
  }
  Crew crew{stop, work};
  const std::vector<pthread_t> started = start_threads(threads - 1, crew);
  crew.attempt([&] { work(true); });
  while (!crew.wait_briefly(started.size())) {
    if (while_waiting) crew.attempt(while_waiting);
  }
  for (const pthread_t thread : started) pthread_join(thread, nullptr);
  if (crew.failure) std::rethrow_exception(crew.failure);
}

void run_with_progress(int threads, Progress& progress,
                       const std::function<void(Progress&)>& work) {
  SharedProgress& shared = progress.shared();
  std::mutex mutex;
  Progress others(shared);
  run_on_threads(
      threads, shared.stop,
      [&](bool is_caller) {
        Progress own(shared);
        work(is_caller ? progress : own);
        const std::scoped_lock lock(mutex);
        others.take_over(own);
      },
      [&] { shared.report(0); });
  progress.take_over(others);
}

}  // namespace gridwalk::detail

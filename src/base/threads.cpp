#include "base/threads.hpp"

#ifndef _WIN32
#include <pthread.h>
#include <sys/mman.h>
#endif

#include <algorithm>
#include <chrono>
#include <condition_variable>
#include <exception>
#include <mutex>
#include <thread>
#include <vector>

#include "base/cores.hpp"
#include "base/memory.hpp"

namespace gridwalk::detail {
namespace {

struct Crew {
  Tasks& tasks;
  const std::function<void(Tasks&, Progress&)>& work;
  Progress progress;  // of the threads that have finished
  std::mutex mutex = {};
  std::condition_variable changed = {};
  std::size_t prepared = 0;
  bool may_begin = false;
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
      progress.shared().stop = true;
    }
  }

  static void* run(void* argument) {
    Crew& crew = *static_cast<Crew*>(argument);
    prepare_to_throw();
    crew.check_in();
    Progress own(crew.progress.shared());
    crew.attempt([&] { crew.work(crew.tasks, own); });
    const std::scoped_lock lock(crew.mutex);
    crew.progress.take_over(own);
    ++crew.finished;
    crew.changed.notify_all();
    return nullptr;
  }

  // No thread works until all are prepared to throw, as work could use up the memory for that.
  void check_in() {
    std::unique_lock lock(mutex);
    ++prepared;
    changed.notify_all();
    changed.wait(lock, [&] { return may_begin; });
  }

  void begin(std::size_t count) {
    std::unique_lock lock(mutex);
    changed.wait(lock, [&] { return prepared == count; });
    may_begin = true;
    changed.notify_all();
  }

  bool wait_briefly(std::size_t count) {
    std::unique_lock lock(mutex);
    return changed.wait_for(lock, std::chrono::milliseconds(50), [&] { return finished == count; });
  }
};

#ifdef _WIN32
using Thread = std::thread;

bool start(Thread& thread, Crew& crew) {
  try {
    thread = Thread(Crew::run, &crew);
  } catch (const std::exception&) {
    return false;
  }
  return true;
}

void join(Thread& thread) { thread.join(); }
#else
// std::thread would take 8 MiB of stack each, which counts against a limit on data size.
using Thread = pthread_t;

// Whether a limit on memory leaves room for a thread's stack and its exception state.
bool has_room() {
  constexpr std::size_t bytes = std::size_t{4} << 20;
  void* const room = ::mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANON, -1, 0);
  return room != MAP_FAILED && ::munmap(room, bytes) == 0;
}

bool start(Thread& thread, Crew& crew) {
  if (!has_room()) return false;
  pthread_attr_t attributes;
  if (pthread_attr_init(&attributes) != 0) return false;
  pthread_attr_setstacksize(&attributes, std::size_t{256} << 10);
  const bool started = pthread_create(&thread, &attributes, Crew::run, &crew) == 0;
  pthread_attr_destroy(&attributes);
  return started;
}

void join(Thread thread) { pthread_join(thread, nullptr); }
#endif

}  // namespace

int thread_count(int asked, std::int64_t worthwhile) {
  if (worthwhile <= 1) return 1;
  return static_cast<int>(std::min<std::int64_t>(asked > 0 ? asked : usable_cores(), worthwhile));
}

void parallel_for(int threads, std::int64_t count, Progress& progress,
                  const std::function<void(Tasks&, Progress&)>& work) {
  SharedProgress& shared = progress.shared();
  Tasks tasks(count, shared.stop);
  threads = thread_count(threads, count);
  if (threads == 1) {
    work(tasks, progress);
    return;
  }
  Crew crew{tasks, work, Progress(shared)};
  std::vector<Thread> others(threads - 1);
  std::size_t started = 0;
  while (started < others.size() && start(others[started], crew)) ++started;
  crew.begin(started);
  crew.attempt([&] { work(tasks, progress); });
  while (!crew.wait_briefly(started)) crew.attempt([&] { shared.report(0); });
  for (std::size_t k = 0; k < started; ++k) join(others[k]);
  if (crew.failure) std::rethrow_exception(crew.failure);
  progress.take_over(crew.progress);
}

}  // namespace gridwalk::detail

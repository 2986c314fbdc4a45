#include "batch.hpp"

#include <algorithm>
#include <atomic>
#include <climits>
#include <filesystem>
#include <mutex>
#include <utility>

#include "base/threads.hpp"
#include "console.hpp"
#include "solvers/call.hpp"

namespace gridwalk::cli {
namespace {

// Files are held in memory together only up to this size; a larger one has every thread to itself.
constexpr std::uintmax_t wave_bytes = 128 << 20;
// Less input is not worth a thread.
constexpr std::uintmax_t bytes_per_thread = 256 << 10;
// What opening a file costs, in bytes read.
constexpr std::uintmax_t bytes_per_file = 4 << 10;

// Consecutive files that are worked on together.
struct Wave {
  std::size_t begin = 0;
  std::size_t end = 0;
  std::uintmax_t bytes = 0;
};

// A stream may hold any amount and must be read in its turn, so it fills a wave.
std::uintmax_t weight(const std::string& file) {
  std::error_code no_size;
  const std::uintmax_t size = std::filesystem::file_size(file, no_size);
  return file == "-" || no_size ? wave_bytes : size + bytes_per_file;
}

Wave wave_from(const Words& files, std::size_t begin) {
  Wave wave{begin, begin + 1, weight(files[begin])};
  for (; wave.end < files.size(); ++wave.end) {
    const std::uintmax_t more = weight(files[wave.end]);
    if (wave.bytes + more > wave_bytes) break;
    wave.bytes += more;
  }
  return wave;
}

void run_wave(const Words& files, Wave wave, Options options, const FileJob& job) {
  const std::size_t count = wave.end - wave.begin;
  const auto worthwhile = std::min<std::int64_t>(count, wave.bytes / bytes_per_thread);
  const int workers = detail::thread_count(options.threads, worthwhile);
  if (workers > 1) options.threads = detail::thread_count(options.threads, INT_MAX) / workers;

  constexpr double parts_per_file = 1 << 20;  // Some libraries cannot add to an atomic double.
  std::atomic<std::int64_t> parts_done =
      static_cast<std::int64_t>(static_cast<double>(wave.begin) * parts_per_file);

  std::mutex mutex;  // Guards the two below.
  std::vector<Report> reports(count);
  std::size_t next_report = 0;

  const auto hand_in = [&](std::size_t turn, Report report) {
    const std::scoped_lock lock(mutex);
    reports[turn] = std::move(report);
    // A report that throws leaves a gap, so none after it is ever called.
    for (; next_report < count && reports[next_report]; ++next_report) {
      std::exchange(reports[next_report], nullptr)();
    }
  };

  const Options unwatched;  // Each job reports its own progress.
  detail::Call call(unwatched, {}, 1);
  parallel_for(workers, static_cast<std::int64_t>(count), call.progress,
               [&](detail::Tasks& tasks, detail::Progress&) {
                 while (const auto turn = tasks.next()) {
                   Options own = options;
                   own.progress = [&, counted = std::int64_t{0}](double share) mutable {
                     const auto parts = static_cast<std::int64_t>(share * parts_per_file);
                     const std::int64_t done = parts_done += parts - std::exchange(counted, parts);
                     show_progress(static_cast<double>(done) / parts_per_file /
                                   static_cast<double>(files.size()));
                     return true;
                   };
                   const std::size_t index = wave.begin + *turn;
                   hand_in(*turn, job(files[index], own));
                   if (index + 1 < files.size()) own.progress(1);
                 }
               });
}

}  // namespace

void run_batch(const Words& files, const Options& options, const FileJob& job) {
  for (Wave wave; wave.end < files.size();) {
    wave = wave_from(files, wave.end);
    run_wave(files, wave, options, job);
  }
  hide_progress();
}

}  // namespace gridwalk::cli

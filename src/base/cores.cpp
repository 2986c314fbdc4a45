#include "base/cores.hpp"

#ifdef __linux__
#include <sched.h>
#endif

#include <algorithm>
#include <charconv>
#include <climits>
#include <cstdlib>
#include <gridwalk/error.hpp>
#include <string>
#include <thread>

#include "base/bytes.hpp"
#include "base/interval.hpp"

namespace gridwalk::detail {
namespace {

namespace fs = std::filesystem;

// The number that the text starts with, or 0.
std::int64_t leading_number(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(' '), text.size()));
  std::int64_t number = 0;
  std::from_chars(text.data(), text.data() + text.size(), number);
  return number;
}

std::string text_of(const fs::path& file) {
  std::error_code missing;
  try {
    return fs::exists(file, missing) ? std::string(read_bytes(file).content) : "";
  } catch (const Error&) {
    return "";
  }
}

// Version 2 has "QUOTA PERIOD" in one file, and version 1 a file for each. No quota is "max" or -1.
std::int64_t quota_in(const fs::path& group) {
  std::string both = text_of(group / "cpu.max");
  if (both.empty())
    both = text_of(group / "cpu.cfs_quota_us") + ' ' + text_of(group / "cpu.cfs_period_us");
  const std::int64_t quota = leading_number(both);
  const std::int64_t period = leading_number(both.substr(std::min(both.find(' '), both.size())));
  return quota > 0 && period > 0 ? divide_up(quota, period) : INT_MAX;
}

int allowed_cores() {
#ifdef __linux__
  static const int quota = cpu_quota("/").value_or(INT_MAX);
  cpu_set_t cores;
  if (sched_getaffinity(0, sizeof cores, &cores) == 0) return std::min(CPU_COUNT(&cores), quota);
#endif
  return static_cast<int>(std::max(std::thread::hardware_concurrency(), 1U));
}

}  // namespace

std::optional<int> cpu_quota(const fs::path& root) {
  const std::string groups = text_of(root / "proc/self/cgroup");
  std::int64_t least = INT_MAX;
  // A line is ID:CONTROLLERS:PATH. A container may see its own group as the top one.
  for (std::size_t begin = 0, end = 0; begin < groups.size(); begin = end + 1) {
    end = std::min(groups.find('\n', begin), groups.size());
    const std::string line = groups.substr(begin, end - begin);
    const std::size_t first = line.find(':') + 1;
    const std::size_t second = line.find(':', first);
    if (second == std::string::npos) continue;
    const std::string controllers = line.substr(first, second - first);
    if (!controllers.empty() && (',' + controllers + ',').find(",cpu,") == std::string::npos)
      continue;
    fs::path group = root / "sys/fs/cgroup" / (controllers.empty() ? "" : "cpu");
    least = std::min(least, quota_in(group));
    for (const fs::path& part : fs::path(line.substr(second + 1)).relative_path())
      least = std::min(least, quota_in(group /= part));
  }
  return least < INT_MAX ? std::optional(static_cast<int>(least)) : std::nullopt;
}

int usable_cores() {
  // A list gives the threads for each level of nesting, and this is the first.
  const char* const setting = std::getenv("OMP_NUM_THREADS");
  const std::int64_t limit = setting ? leading_number(setting) : 0;
  return static_cast<int>(std::min<std::int64_t>(allowed_cores(), limit > 0 ? limit : INT_MAX));
}

}  // namespace gridwalk::detail

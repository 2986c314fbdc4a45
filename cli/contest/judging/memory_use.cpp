#include "memory_use.hpp"

#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <sstream>
#include <string>

#include "formats/text.hpp"

namespace gridwalk::cli {

std::int64_t resident_bytes(pid_t group) {
  constexpr int pages_field = 24;  // of /proc/PID/stat, in which the name is field 2
  std::int64_t pages = 0;
  std::error_code ignored;
  for (std::filesystem::directory_iterator process("/proc", ignored); process != end(process);
       process.increment(ignored)) {
    const std::string name = process->path().filename().string();
    if (!detail::all_digits(name) || ::getpgid(std::stoi(name)) != group) continue;
    std::string line;
    std::ifstream file(process->path() / "stat");
    std::getline(file, line);
    std::istringstream fields(line.substr(line.rfind(')') + 1));
    for (int field = 3; field < pages_field; ++field) fields >> line;
    if (std::int64_t own = 0; fields >> own) pages += own;
  }
  return pages * ::sysconf(_SC_PAGESIZE);
}

std::int64_t peak_bytes(const rusage& child) {
#ifdef __APPLE__
  constexpr std::int64_t unit = 1;
#else
  constexpr std::int64_t unit = 1024;
#endif
  // Linux starts a child's peak at that of the process that spawned it.
  rusage own = {};
  ::getrusage(RUSAGE_SELF, &own);
  return child.ru_maxrss > own.ru_maxrss ? child.ru_maxrss * unit : 0;
}

}  // namespace gridwalk::cli

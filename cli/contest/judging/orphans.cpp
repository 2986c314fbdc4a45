#include "orphans.hpp"

#include <dirent.h>
#include <sys/wait.h>
#ifdef __linux__
#include <sys/prctl.h>
#endif

#include <algorithm>
#include <csignal>
#include <cstdlib>

namespace gridwalk::cli {
namespace {

void adopt_orphans([[maybe_unused]] bool adopt) {
#ifdef __linux__
  ::prctl(PR_SET_CHILD_SUBREAPER, adopt ? 1UL : 0UL);
#endif
}

bool has_child(idtype_t kind, pid_t id) {
  siginfo_t info = {};
  return ::waitid(kind, id, &info, WEXITED | WNOHANG | WNOWAIT) == 0;
}

std::vector<pid_t> children() {
  std::vector<pid_t> found;
  DIR* const processes = has_child(P_ALL, 0) ? ::opendir("/proc") : nullptr;
  if (!processes) return found;
  while (const dirent* entry = ::readdir(processes)) {
    const auto id = static_cast<pid_t>(std::strtol(entry->d_name, nullptr, 10));
    if (id > 0 && has_child(P_PID, id)) found.push_back(id);
  }
  ::closedir(processes);
  return found;
}

}  // namespace

Orphans::Orphans() : spared_(children()) { adopt_orphans(true); }

Orphans::~Orphans() {
  // Each death hands the next generation over.
  for (bool again = true; again;) {
    again = false;
    for (const pid_t id : children()) {
      if (std::ranges::count(spared_, id) > 0 || ::kill(id, SIGKILL) != 0) continue;
      ::waitpid(id, nullptr, 0);
      again = true;
    }
  }
  adopt_orphans(false);
}

}  // namespace gridwalk::cli

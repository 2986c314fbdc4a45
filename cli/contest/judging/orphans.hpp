// Catches the descendants that killing a process group misses, such as daemons. Linux only:
// elsewhere this does nothing.
#pragma once

#include <sys/types.h>

#include <vector>

namespace gridwalk::cli {

/// While it lives, descendants whose parents die become children of this process. At its end it
/// kills and reaps every child that was not there at its beginning.
class Orphans {
 public:
  Orphans();
  Orphans(const Orphans&) = delete;
  Orphans& operator=(const Orphans&) = delete;
  ~Orphans();

 private:
  std::vector<pid_t> spared_;  // A shell leaves children behind when it replaces itself by exec.
};

}  // namespace gridwalk::cli

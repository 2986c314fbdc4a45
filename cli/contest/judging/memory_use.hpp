// How much memory a program holds. What it has merely reserved, as Java does, is not counted.
#pragma once

#include <sys/resource.h>
#include <sys/types.h>

#include <cstdint>

namespace gridwalk::cli {

/// The resident bytes of a process group, now. Linux only: elsewhere this is 0.
std::int64_t resident_bytes(pid_t group);

/// The most that a child held, from what `wait4` gave; 0 if that is too little to tell.
std::int64_t peak_bytes(const rusage& child);

}  // namespace gridwalk::cli

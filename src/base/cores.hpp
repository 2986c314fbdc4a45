// How many threads this process may keep busy.
#pragma once

#include <filesystem>
#include <optional>

namespace gridwalk::detail {

/// The cores that it may run on, within its container's quota and OMP_NUM_THREADS. At least 1.
int usable_cores();

/// The tightest CPU quota among this process's control groups, in cores and rounded up. `root`
/// stands for "/".
std::optional<int> cpu_quota(const std::filesystem::path& root);

}  // namespace gridwalk::detail

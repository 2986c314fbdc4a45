// Reads NumPy's npy files.
#pragma once

#include <gridwalk/load.hpp>
#include <string_view>

#include "base/bytes.hpp"

namespace gridwalk::detail {

bool is_npy(std::string_view content);

/// Views the bytes in place if they have an owner and the machine's byte order, else copies them.
/// With `allow_1d`, such an array is read as one row.
Grid read_npy(const Bytes& bytes, std::string_view name, bool allow_1d = false);

}  // namespace gridwalk::detail

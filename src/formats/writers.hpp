// Writes a table of totals in the formats that are read.
#pragma once

#include <cstdint>
#include <functional>
#include <gridwalk/load.hpp>
#include <span>
#include <string>
#include <string_view>

namespace gridwalk::detail {

/// Takes a file's content, a piece at a time.
using Sink = std::function<void(std::string_view)>;

/// Row by row, with an infinity where no route arrives.
struct Surface {
  std::span<const double> totals;
  std::int64_t rows;
  std::int64_t cols;
};

void write_csv(const Surface& surface, const Sink& sink);
void write_npy(const Surface& surface, const Sink& sink);

/// In the place of `grid`, if that was an ESRI grid too.
void write_asc(const Surface& surface, const Grid& grid, const Sink& sink);

}  // namespace gridwalk::detail

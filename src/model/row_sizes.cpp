#include "model/row_sizes.hpp"

#include <algorithm>
#include <cmath>

#include "base/message.hpp"

namespace gridwalk::detail {

void check_cell_sizes(const Rules& rules) {
  const auto check = [](CellSize size, std::int64_t row) {
    for (const double side : {size.height, size.width}) {
      if (side <= 0 || !std::isfinite(side))
        fail("the cell size ", side, row < 0 ? "" : concat(" of row ", row),
             " is not a number above 0");
    }
  };
  check(rules.cell_size, -1);
  for (std::int64_t row = 0; row < std::ssize(rules.row_sizes); ++row)
    check(rules.row_sizes[row], row);
  const bool has_one_size = rules.cell_size != CellSize{};
  if (has_one_size && !rules.row_sizes.empty())
    fail("cell_size and row_sizes cannot be used together");
  if (!rules.geometric && (has_one_size || !rules.row_sizes.empty()))
    fail("a cell size needs geometric costs");
}

RowRuns::RowRuns(std::span<const CellSize> sizes, Offset step) {
  const std::size_t rows = std::abs(step.drow);
  for (std::size_t upper = 0; upper + rows < sizes.size(); ++upper) {
    double down = 0;
    for (std::size_t row = upper; row < upper + rows; ++row)
      down += (sizes[row].height + sizes[row + 1].height) / 2;
    const double across = step.dcol * ((sizes[upper].width + sizes[upper + rows].width) / 2);
    runs_.push_back(std::sqrt(down * down + across * across));
  }
  if (runs_.empty()) return;
  least = std::ranges::min(runs_);
  largest = std::ranges::max(runs_);
}

}  // namespace gridwalk::detail

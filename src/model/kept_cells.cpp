#include "model/kept_cells.hpp"

#include <algorithm>

#include "base/message.hpp"

namespace gridwalk::detail {
namespace {

std::vector<Interval> checked_rows(const Window& window, std::int64_t rows, std::int64_t cols) {
  const auto& [radius, first, last] = window;
  if (std::ssize(first) != rows || std::ssize(last) != rows) {
    fail("the window has ", first.size(), " first and ", last.size(),
         " last columns, but the grid has ", counted(rows, "row"));
  }
  std::vector<Interval> listed(rows);
  for (std::int64_t row = 0; row < rows; ++row) {
    if (first[row] > last[row]) {
      fail("in row ", row, " of the window, the first column (", first[row], ") is past the last (",
           last[row], ")");
    }
    if (row > 0 && (first[row] < first[row - 1] || last[row] < last[row - 1])) {
      fail("the window's ", first[row] < first[row - 1] ? "first" : "last",
           " column decreases at row ", row);
    }
    listed[row] = {std::clamp<std::int64_t>(first[row], 0, cols),
                   std::clamp<std::int64_t>(last[row], -1, cols - 1) + 1};
  }
  return listed;
}

}  // namespace

KeptCells::KeptCells(const Rules& rules, std::int64_t rows, std::int64_t cols)
    : rows_(rows), cols_(cols), mirror_({}, rows, cols) {
  if (rules.window && !rules.window->radius) {
    *this = KeptCells(checked_rows(*rules.window, rows, cols), cols);
    return;
  }
  if (rules.band && *rules.band < std::min(rows, cols)) {
    kind_ = Kind::band;
    radius_ = *rules.band;
  } else if (rules.window && *rules.window->radius < std::min(rows, cols) - 1) {
    kind_ = Kind::diagonals;
    radius_ = *rules.window->radius;
  }
  count_ = rows * cols_of(rows / 2).size();
}

KeptCells::KeptCells(std::vector<Interval> listed, std::int64_t cols)
    : kind_(Kind::listed),
      rows_(std::ssize(listed)),
      cols_(cols),
      listed_(std::make_shared<const std::vector<Interval>>(std::move(listed))),
      mirror_({}, rows_, cols) {
  for (const Interval row : *listed_) count_ += row.size();
  count_ = std::max<std::int64_t>(count_, 1);
}

std::int64_t KeptCells::pitch() const {
  if (keeps_all()) return cols_;
  std::int64_t pitch = 0;
  for (std::int64_t row = 1; row < rows_; ++row)
    pitch = std::max(pitch, across(row - 1, false).end - across(row, false).begin);
  return pitch;
}

Interval KeptCells::across(std::int64_t line, bool is_column) const {
  if (kind_ == Kind::diagonals) {
    const std::int64_t lines = is_column ? cols_ : rows_;
    const std::int64_t length = is_column ? rows_ : cols_;
    return Interval{line - radius_ - std::max<std::int64_t>(lines - length, 0),
                    line + radius_ + std::max<std::int64_t>(length - lines, 0) + 1}
        .within({0, length});
  }
  if (kind_ == Kind::band) {
    const auto [shorter, longer] = std::minmax(rows_, cols_);
    if (is_column == (cols_ > rows_)) {  // The line is one of those along the longer side.
      return Interval{line * shorter / longer - radius_,
                      divide_up((line + 1) * shorter, longer) + radius_}
          .within({0, shorter});
    }
    // The same inequalities, solved for the other coordinate.
    return Interval{(line - radius_) * longer / shorter,
                    divide_up((line + radius_ + 1) * longer, shorter)}
        .within({0, longer});
  }
  if (!is_column) return (*listed_)[line];
  const auto first_row_with = [&](std::int64_t Interval::* edge) {
    return std::ranges::upper_bound(*listed_, line, {}, edge) - listed_->begin();
  };
  return {first_row_with(&Interval::end), first_row_with(&Interval::begin)};
}

}  // namespace gridwalk::detail

#include "explain/render/axes.hpp"

#include <string>

namespace gridwalk::detail {
namespace {

constexpr double tick_text_size = 11;
constexpr double tick_length = 4;

double width_of(std::int64_t number) {
  return 7.0 * static_cast<double>(std::to_string(number).size());
}

// 1, 2 or 5 times a power of ten: the least that puts ticks `apart`.
std::int64_t tick_step(double pixels_per_cell, double apart) {
  for (std::int64_t power = 1;; power *= 10) {
    for (const std::int64_t step : {power, 2 * power, 5 * power}) {
      if (static_cast<double>(step) * pixels_per_cell >= apart) return step;
    }
  }
}

}  // namespace

double row_axis_width(std::int64_t rows) { return width_of(rows - 1) + 2 * tick_length; }

void draw_axes(Picture& picture, Point corner, Point size, std::int64_t rows, std::int64_t cols,
               double outset) {
  const auto tick = [&](Point from, Point outwards, double reach, std::int64_t number) {
    from = from + outwards * outset;
    picture.add(Polyline{{from + outwards, from + outwards * (1 + tick_length)}, 1, faint_ink});
    picture.add(Label{from + outwards * (2 * tick_length + reach), std::to_string(number),
                      tick_text_size, faint_ink});
  };
  const Point cell{size.x / static_cast<double>(cols), size.y / static_cast<double>(rows)};
  for (std::int64_t row = 0; row < rows; row += tick_step(cell.y, 36)) {
    tick(corner + Point{0, (static_cast<double>(row) + 0.5) * cell.y}, {-1, 0}, width_of(row) / 2,
         row);
  }
  for (std::int64_t col = 0; col < cols; col += tick_step(cell.x, width_of(cols - 1) + 28)) {
    tick(corner + Point{(static_cast<double>(col) + 0.5) * cell.x, size.y}, {0, 1},
         tick_text_size / 2, col);
  }
  picture.reach(corner + size + Point{0, outset + col_axis_height});
}

}  // namespace gridwalk::detail

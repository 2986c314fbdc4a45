#include "formats/nodata.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <limits>
#include <memory>
#include <vector>

#include "cells/stored.hpp"
#include "formats/number.hpp"
#include "formats/reading.hpp"

namespace gridwalk::detail {
namespace {

// Programs print the extreme of float32 or float64, a common NODATA, to as few as two digits.
bool is_extreme(double value) {
  const auto is_near = [&](double limit) { return std::abs((std::abs(value) / limit) - 1) < 1e-3; };
  return is_near(std::numeric_limits<float>::max()) || is_near(std::numeric_limits<double>::max());
}

// float16 has 11 significant bits, and none below 2^-24.
double rounded_to_half(double value) {
  if (!std::isnormal(value)) return value;
  const int last_bit = std::max(std::ilogb(value) - 10, -24);
  return std::ldexp(std::nearbyint(std::ldexp(value, -last_bit)), last_bit);
}

// What a floating cell may hold after NODATA was stored in it. Text does not say that it was
// written from float32, so that type's value counts too, printed to any digits that identify it.
// A tolerance would instead wall off real cells that are merely close.
std::vector<double> stored_forms(double nodata, Type type) {
  std::vector<double> forms{nodata};
  const double narrow =
      type == Type::float16 ? rounded_to_half(nodata) : static_cast<float>(nodata);
  // A value that is beyond the type's range does not stand for 0 or infinity.
  if (!std::isnormal(narrow)) return forms;
  for (int digits = 1; digits <= std::numeric_limits<double>::max_digits10; ++digits) {
    std::array<char, 32> text{};
    char* const end = std::to_chars(text.data(), text.data() + text.size(), narrow,
                                    std::chars_format::scientific, digits - 1)
                          .ptr;
    const double form = parse_number({text.data(), end}).value;
    if (static_cast<float>(form) == narrow && form != nodata && form != forms.back())
      forms.push_back(form);
  }
  return forms;
}

class Nodata {
 public:
  Nodata(double value, Type type)
      : value_(value), extreme_(is_extreme(value)), forms_(stored_forms(value, type)) {}

  template <class Value>
  [[nodiscard]] bool is_in(Value cell) const {
    const auto wide = static_cast<double>(cell);
    if (std::is_integral_v<Value>) return wide == value_;
    if (std::isnan(value_)) return std::isnan(wide);
    if (extreme_) return std::abs((wide / value_) - 1) < 2e-3;
    return std::ranges::find(forms_, wide) != forms_.end();
  }

 private:
  double value_;
  bool extreme_;
  std::vector<double> forms_;
};

}  // namespace

void wall_off(Grid& grid, double nodata) {
  std::size_t cells = 0;
  for (const GridView& view : grid.views) cells += view.rows * view.cols;
  const auto mask = std::make_shared<std::vector<std::uint8_t>>(cells);
  const Nodata wall(nodata, grid.views[0].type);
  std::uint8_t* next = mask->data();
  for (GridView& view : grid.views) {
    const Walls walls{.data = next, .row_stride = static_cast<std::ptrdiff_t>(view.cols)};
    visit_type(view.type, [&]<class Stored>(Stored) {
      for (std::int64_t row = 0; row < view.rows; ++row) {
        for (std::int64_t col = 0; col < view.cols; ++col) {
          *next++ = wall.is_in(read<Stored>(address_of(view, row, col))) ||
                    is_masked(view.walls, row, col);
        }
      }
    });
    view.walls = walls;
  }
  facts_of(grid).storage.push_back(mask);
}

}  // namespace gridwalk::detail

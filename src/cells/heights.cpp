#include <limits>

#include "base/message.hpp"
#include "cells/stored.hpp"
#include "model/limits.hpp"
#include "model/slopes.hpp"

namespace gridwalk {

Heights::Heights(const GridView& heights) {
  using namespace detail;
  const GridView from = heights;
  if (from.rows <= 0 || from.cols <= 0)
    fail("the heights are empty (", from.rows, " x ", from.cols, ")");
  if (!from.data) fail("the heights have no stored values");
  if (from.rows > max_looping_cells / from.cols)
    fail("there are too many heights (the limit is ", max_looping_cells, ")");
  HeightTable table{from.rows, from.cols,
                    allocating([] { return "a copy of the heights"; }, 0,
                               [&] { return Buffer<double>(from.rows * from.cols); })};
  visit_type(from.type, [&]<class Stored>(Stored) {
    double* out = table.values.data();
    for (std::int64_t row = 0; row < from.rows; ++row) {
      for (std::int64_t col = 0; col < from.cols; ++col, ++out) {
        *out = static_cast<double>(read<Stored>(address_of(from, row, col)));
        if (std::isfinite(*out) && !is_masked(from.walls, row, col)) continue;
        *out = std::numeric_limits<double>::quiet_NaN();
        table.has_missing = true;
      }
    }
  });
  table_ = std::make_shared<const HeightTable>(std::move(table));
}

}  // namespace gridwalk

#include "formats/number_store.hpp"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstring>
#include <memory>

#include "base/builtins.hpp"

namespace gridwalk::detail {
namespace {

// The two scanners return the end of a plain cell, or null to leave the row to the general path.
// Neither takes an integer that a double would round, which is for the general path to note.
const char* scan(const char* next, const char* end, char /*mark*/, std::int64_t& value) {
  const bool negative = next != end && *next == '-';
  const char* const first = next += negative ? 1 : 0;
  std::uint64_t digits = 0;
  for (; next != end && is_digit(*next); ++next) digits = (digits * 10) + (*next - '0');
  if (next == first || next - first > 15) return nullptr;
  value = negative ? -static_cast<std::int64_t>(digits) : static_cast<std::int64_t>(digits);
  return next;
}

// Most cells have up to seven digits on each side of a mark. They and a power of ten are exact in a
// double, so the quotient is rounded correctly. The fraction's digits are read as one word.
GRIDWALK_INLINE const char* scan_short(const char* next, const char* end, char mark,
                                       double& value) {
  static constexpr std::array powers{1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7};
  constexpr std::uint64_t ones = 0x0101010101010101;
  if (std::endian::native != std::endian::little || end - next < 17) return nullptr;
  const bool negative = *next == '-';
  const char* const last = (next += negative ? 1 : 0) + 7;
  std::int64_t whole = 0;
  for (; next != last && is_digit(*next); ++next) whole = (whole * 10) + (*next - '0');
  if (*next++ != mark) return nullptr;
  std::uint64_t word = 0;
  std::memcpy(&word, next, sizeof word);
  word ^= '0' * ones;
  const int count = std::countr_zero(((word + (0x76 * ones)) | word) & (0x80 * ones)) / 8;
  if (count == 0 || count == 8 || (next[count] | 0x20) == 'e') return nullptr;
  // Neighbouring digits join into numbers of two, then four, then eight.
  word <<= 64 - (8 * count);
  word = ((word * 10) + (word >> 8)) & 0x00FF00FF00FF00FF;
  word = ((word * 100) + (word >> 16)) & 0x0000FFFF0000FFFF;
  const auto fraction = static_cast<std::uint32_t>((word * 10000) + (word >> 32));
  const double size = (static_cast<double>(whole) * powers[count] + fraction) / powers[count];
  value = std::bit_cast<double>(std::bit_cast<std::uint64_t>(size) | std::uint64_t{negative} << 63);
  return next + count;
}

const char* scan(const char* next, const char* end, char mark, double& value) {
  const fast_float::parse_options format(fast_float::chars_format::general, mark);
  const auto read = fast_float::from_chars_advanced(next, end, value, format);
  if (read.ec != std::errc{} || read.ptr[-1] == ',') return nullptr;
  // Zero has a sign only as a real, and infinity is right only if it is spelled out.
  const bool usual = std::abs(value) < 0x1p53 && (value != 0 || *next != '-');
  if (usual) return read.ptr;
  const std::string_view cell(next, static_cast<std::size_t>(read.ptr - next));
  return parse_number(cell, mark).kind == Number::real ? read.ptr : nullptr;
}

// Returns the number of cells, or 0 if there are over `most` or one is not plain.
template <class T>
std::size_t scan_row(std::string_view row, char separator, char mark, T* values, std::size_t most) {
  const char* next = row.data();
  const char* const end = next + row.size();
  constexpr std::size_t most_misses = 4;  // in a row, after which no cell is taken to be short
  [[maybe_unused]] std::size_t misses = 0;
  for (std::size_t count = 0;; ++count) {
    while (next != end && *next == ' ') ++next;
    if (next == end) return count;
    if (count == most) return 0;
    const char* after = nullptr;
    if constexpr (std::is_floating_point_v<T>) {
      if (misses < most_misses) after = scan_short(next, end, mark, values[count]);
      misses = after ? 0 : misses + 1;
    }
    next = after ? after : scan(next, end, mark, values[count]);
    if (next == nullptr) return 0;
    if (next == end) return count + 1;
    if (*next++ != separator) return 0;
  }
}

}  // namespace

bool NumberStore::add_plain_row(std::string_view row, char separator, char decimal_mark,
                                std::size_t width) {
  if (width > row.size() || separator == decimal_mark) return false;
  const std::size_t most = width > 0 ? width : row.size() / 2 + 1;
  GrowingBuffer& values = cells_.values;
  const std::size_t count =
      floating_ ? scan_row(row, separator, decimal_mark, values.room<double>(most), most)
                : scan_row(row, separator, decimal_mark, values.room<std::int64_t>(most), most);
  if (count == 0 || count < width) return false;
  values.keep<double>(count);
  return true;
}

bool NumberStore::add(Number number, std::string_view cell) {
  const bool inexact = number.kind == Number::integer && !fits_double(number.whole);
  if ((inexact || number.kind == Number::too_large) && nodata_ && std::isfinite(number.value) &&
      (number.value == *nodata_ || (!inexact && std::abs(number.value / *nodata_ - 1) < 1e-5)))
    number = {.kind = Number::wall};
  if (number.kind < Number::wall) return false;
  if (number.kind == Number::wall) {
    cells_.walls.resize(size());
    cells_.walls.push_back(1);
  } else if (number.kind == Number::real && !floating_) {
    turn_floating();
  } else if (inexact && inexact_.empty()) {
    inexact_ = cell;
  }
  floating_ ? cells_.values.push(number.value) : cells_.values.push(number.whole);
  return true;
}

void NumberStore::check_exact(const Text& text) const {
  if (!floating_ || inexact_.empty()) return;
  text.fail(inexact_, quote(inexact_), " would be rounded, as other cells are fractions and make ",
            "the table float64; subtract an offset from such integers, or leave their column out");
}

void NumberStore::turn_floating() {
  floating_ = true;
  char* cell = cells_.values.data<char>();
  for (std::size_t k = cells_.values.size<double>(); k > 0; --k, cell += sizeof(double)) {
    std::int64_t whole = 0;
    std::memcpy(&whole, cell, sizeof whole);
    const auto value = static_cast<double>(whole);
    std::memcpy(cell, &value, sizeof value);
  }
}

// Gives every row the last one's length, with walls past the diagonal.
void NumberStore::square_triangle(std::size_t rows) {
  Cells square{.values = {}, .walls = std::vector<std::uint8_t>(rows * rows, 1)};
  const std::size_t stride = rows * sizeof(double);
  char* const values = square.values.room<char>(rows * stride);
  std::memset(values, 0, rows * stride);
  cells_.walls.resize(cells_.values.size<double>());
  for (std::size_t row = 0, first = 0; row < rows; first += ++row) {
    std::memcpy(values + (row * stride), cells_.values.data<double>() + first,
                (row + 1) * sizeof(double));
    std::copy_n(&cells_.walls[first], row + 1, &square.walls[row * rows]);
  }
  cells_ = std::move(square);
}

Grid NumberStore::finish(const Dimensions& shape) {
  if (shape.triangle && shape.rows > 1) square_triangle(static_cast<std::size_t>(shape.rows));
  const std::int64_t cells = shape.rows * shape.cols;
  const bool walled = !cells_.walls.empty();
  if (walled) cells_.walls.resize(static_cast<std::size_t>(shape.grids * cells));
  const auto storage = std::make_shared<Cells>(std::move(cells_));
  Grid grid;
  grid.batch = shape.batch;
  for (std::int64_t k = 0; k < shape.grids; ++k) {
    GridView view(storage->values.data<double>() + (k * cells), shape.rows, shape.cols);
    if (!floating_) view.type = Type::int64;
    if (walled)
      view.walls = {.data = storage->walls.data() + (k * cells),
                    .row_stride = static_cast<std::ptrdiff_t>(shape.cols)};
    grid.views.push_back(view);
  }
  facts_of(grid).storage.push_back(storage);
  return grid;
}

}  // namespace gridwalk::detail

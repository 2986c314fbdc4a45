#include "support/storage.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>

namespace gridwalk::test {
namespace {

std::uint64_t float16_bits(double value) {
  const std::uint64_t sign = std::signbit(value) ? 0x8000 : 0;
  const double size = std::abs(value);
  if (!std::isfinite(size)) {
    return sign | (std::isnan(size) ? 0x7e00 : 0x7c00);
  }
  // The leading digit of a normal number carries into the exponent field.
  const int exponent = size < 0x1p-14 ? -14 : std::ilogb(size);
  const auto digits = static_cast<std::uint64_t>(std::ldexp(size, 10 - exponent));
  return sign | ((static_cast<std::uint64_t>(exponent + 14) << 10) + digits);
}

std::uint64_t bits_of(const Score& value, Type type) {
  switch (type) {
    case Type::float16:
      return float16_bits(std::get<double>(value));
    case Type::float32:
      return std::bit_cast<std::uint32_t>(static_cast<float>(std::get<double>(value)));
    case Type::float64:
      return std::bit_cast<std::uint64_t>(std::get<double>(value));
    default:
      return static_cast<std::uint64_t>(std::get<std::int64_t>(value));
  }
}

struct Strides {
  std::ptrdiff_t origin;
  std::ptrdiff_t row;
  std::ptrdiff_t col;
};

/// Fills `bytes` with the low `size` bytes of each of `cells`, and with `padding` between them.
Strides lay_out(const Problem& problem, const std::vector<std::uint64_t>& cells, int size,
                const Layout& layout, std::uint8_t padding, std::vector<std::uint8_t>& bytes) {
  const std::vector<Cell> places = all_cells(problem);
  const auto is_constant = [&](int drow, int dcol) {
    return layout.shared && std::ranges::all_of(places, [&](Cell cell) {
             const Cell next{cell.row + drow, cell.col + dcol};
             return !problem.contains(next) ||
                    cells[problem.index(cell)] == cells[problem.index(next)];
           });
  };
  const std::ptrdiff_t inner = size + layout.cell_gap;
  const std::ptrdiff_t outer =
      (inner * (layout.by_columns ? problem.rows : problem.cols)) + layout.line_gap;
  Strides strides{layout.lead, layout.by_columns ? inner : outer,
                  layout.by_columns ? outer : inner};
  strides.row *= is_constant(1, 0) ? 0 : 1;
  strides.col *= is_constant(0, 1) ? 0 : 1;
  const std::ptrdiff_t height = strides.row * (problem.rows - 1);
  const std::ptrdiff_t width = strides.col * (problem.cols - 1);
  if (layout.rows_reversed) {
    strides.origin += height;
    strides.row = -strides.row;
  }
  if (layout.cols_reversed) {
    strides.origin += width;
    strides.col = -strides.col;
  }
  bytes.assign(static_cast<std::size_t>(layout.lead + height + width + size), padding);
  const int low_bytes = std::endian::native == std::endian::little ? 0 : 8 - size;
  for (const Cell cell : places) {
    std::memcpy(bytes.data() + strides.origin + (cell.row * strides.row) + (cell.col * strides.col),
                reinterpret_cast<const char*>(&cells[problem.index(cell)]) + low_bytes,
                static_cast<std::size_t>(size));
  }
  return strides;
}

}  // namespace

int size_of(Type type) {
  switch (type) {
    case Type::int8:
    case Type::uint8:
      return 1;
    case Type::int16:
    case Type::uint16:
    case Type::float16:
      return 2;
    case Type::int32:
    case Type::uint32:
    case Type::float32:
      return 4;
    default:
      return 8;
  }
}

Layout random_layout(Random& random, int cell_size) {
  if (random.chance(25)) {
    return {};
  }
  return {.by_columns = random.chance(50),
          .rows_reversed = random.chance(30),
          .cols_reversed = random.chance(30),
          .cell_gap = random.pick({0, 0, 0, 0, 0, 1, cell_size}),
          .line_gap = random.pick({0, 0, 0, 1, cell_size, 5 * cell_size}),
          .lead = random.pick({0, 0, 0, 1, 3}),
          .shared = random.chance(80)};
}

Storage::Storage(const Problem& problem, const Layout& cells, const Layout& mask) {
  store(problem, cells, mask);
}

Storage::Storage(const Problem& problem, Random& random) {
  const Layout cells = random_layout(random, size_of(problem.type));
  store(problem, cells, random_layout(random, 1));
}

void Storage::store(const Problem& problem, const Layout& cells, const Layout& mask) {
  std::vector<std::uint64_t> bits;
  bits.reserve(problem.size());
  for (const Score& value : problem.values) {
    bits.push_back(bits_of(value, problem.type));
  }
  // Padding that is mistaken for a cell reads as NaN, as a huge integer or as a wall.
  const std::uint8_t padding = is_floating(problem.type) ? 0xff : 0x7f;
  Strides strides = lay_out(problem, bits, size_of(problem.type), cells, padding, cells_);
  view_.data = cells_.data() + strides.origin;
  view_.type = problem.type;
  view_.rows = problem.rows;
  view_.cols = problem.cols;
  view_.row_stride = strides.row;
  view_.col_stride = strides.col;
  if (!problem.mask.empty()) {
    bits.assign(problem.mask.begin(), problem.mask.end());
    strides = lay_out(problem, bits, 1, mask, padding, mask_);
    view_.walls = {mask_.data() + strides.origin, strides.row, strides.col};
  }
  if (problem.board) {
    board_ = std::make_unique<Board>(*problem.board);
    view_.board = board_.get();
  }
}

std::vector<std::uint8_t> Storage::snapshot() const {
  std::vector<std::uint8_t> bytes = cells_;
  bytes.insert(bytes.end(), mask_.begin(), mask_.end());
  if (board_) {
    bytes.insert(bytes.end(), board_->tiles.begin(), board_->tiles.end());
  }
  return bytes;
}

}  // namespace gridwalk::test

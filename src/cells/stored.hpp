// Reading cells that are in memory, whatever their type and alignment.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <gridwalk/grid.hpp>
#include <type_traits>

#include "base/builtins.hpp"
#include "model/grid.hpp"
#include "model/orientation.hpp"

namespace gridwalk::detail {

struct Half {
  std::uint16_t bits;
};

inline float to_float(Half half) {
  const std::uint32_t rest = half.bits & 0x7FFFU;
  // Scaling moves the exponent to float's bias, and normalises a subnormal on the way.
  const float size = rest < 0x7C00 ? std::bit_cast<float>(rest << 13) * 0x1p112F
                                   : std::bit_cast<float>(rest << 13 | 0x7F800000U);
  return half.bits & 0x8000 ? -size : size;
}

/// The stored value at `address`; a Half comes back as a float.
template <class Stored>
auto read(const std::byte* address) {
  Stored value;
  std::memcpy(&value, address, sizeof value);
  if constexpr (std::is_same_v<Stored, Half>) {
    return to_float(value);
  } else {
    return value;
  }
}

/// Calls `visitor` with a zero of the C++ type that stores `type`.
template <class Visitor>
decltype(auto) visit_type(Type type, const Visitor& visitor) {
  switch (type) {
    case Type::int8:
      return visitor(std::int8_t{});
    case Type::uint8:
      return visitor(std::uint8_t{});
    case Type::int16:
      return visitor(std::int16_t{});
    case Type::uint16:
      return visitor(std::uint16_t{});
    case Type::int32:
      return visitor(std::int32_t{});
    case Type::uint32:
      return visitor(std::uint32_t{});
    case Type::int64:
      return visitor(std::int64_t{});
    case Type::uint64:
      return visitor(std::uint64_t{});
    case Type::float16:
      return visitor(Half{});
    case Type::float32:
      return visitor(float{});
    case Type::float64:
      break;
  }
  return visitor(double{});
}

inline std::ptrdiff_t size_of(Type type) {
  return visit_type(type, [](auto zero) { return std::ptrdiff_t{sizeof zero}; });
}

inline const std::byte* address_of(const GridView& grid, std::int64_t row, std::int64_t col) {
  return static_cast<const std::byte*>(grid.data) + (row * grid.row_stride + col * grid.col_stride);
}

template <class T>
GRIDWALK_INLINE T read_as(Type type, const std::byte* address) {
  // The searches read a cell at a time, so their usual types come before the jump on the type.
  if (type == type_of<T>()) return read<T>(address);
  if (type == Type::uint8) return static_cast<T>(read<std::uint8_t>(address));
  if (type == Type::int8) return static_cast<T>(read<std::int8_t>(address));
  return visit_type(type, [&](auto zero) { return static_cast<T>(read<decltype(zero)>(address)); });
}

template <class T>
T stored_value(const GridView& grid, Cell cell) {
  return read_as<T>(grid.type, address_of(grid, cell.row, cell.col));
}

/// Reads a cell and its neighbours, for the price of one address.
class StoredCell {
 public:
  StoredCell(const GridView& grid, Cell cell)
      : type_(grid.type), address_(address_of(grid, cell.row, cell.col)) {}

  static std::ptrdiff_t offset(const GridView& grid, Offset step) {
    return step.drow * grid.row_stride + step.dcol * grid.col_stride;
  }

  template <class T>
  [[nodiscard]] T value(std::ptrdiff_t offset = 0) const {
    return read_as<T>(type_, address_ + offset);
  }

 private:
  Type type_;
  const std::byte* address_;
};

/// The same cells in another orientation, by changing the strides alone.
inline GridView oriented(GridView grid, Orientation orientation) {
  if (orientation.transposed) {
    std::swap(grid.rows, grid.cols);
    std::swap(grid.row_stride, grid.col_stride);
    std::swap(grid.walls.row_stride, grid.walls.col_stride);
  }
  const auto flip = [&](std::int64_t size, std::ptrdiff_t& stride, std::ptrdiff_t& wall_stride) {
    grid.data = static_cast<const std::byte*>(grid.data) + (size - 1) * stride;
    if (grid.walls.data) grid.walls.data += (size - 1) * wall_stride;
    stride = -stride;
    wall_stride = -wall_stride;
  };
  if (orientation.flip_rows) flip(grid.rows, grid.row_stride, grid.walls.row_stride);
  if (orientation.flip_cols) flip(grid.cols, grid.col_stride, grid.walls.col_stride);
  return grid;
}

}  // namespace gridwalk::detail

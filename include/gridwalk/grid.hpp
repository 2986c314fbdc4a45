#pragma once

#include <cstddef>
#include <cstdint>
#include <gridwalk/rules.hpp>
#include <string>
#include <type_traits>
#include <vector>

namespace gridwalk {

struct GridView;
enum class Metric : std::uint8_t;

namespace detail {
class Source;
const Source* source_of(const GridView& view);
GridView computed_view(const Source* source, std::int64_t rows, std::int64_t cols,
                       Metric metric = {});
Metric metric_of(const GridView& view);
bool holds_booleans(const GridView& view);
void set_holds_booleans(GridView& view, bool holds);
}  // namespace detail

/// The type of a grid's cells, in the machine's byte order. View `bool` as `uint8`.
enum class Type : std::uint8_t {
  int8,
  uint8,
  int16,
  uint16,
  int32,
  uint32,
  int64,
  uint64,
  float16,
  float32,
  float64,
};

template <class T>
constexpr Type type_of() {
  static_assert(std::is_arithmetic_v<T> && sizeof(T) <= 8, "a cell is an integer, float or double");
  if constexpr (std::is_floating_point_v<T>) {
    return sizeof(T) == 4 ? Type::float32 : Type::float64;
  } else if constexpr (sizeof(T) == 1) {
    return std::is_signed_v<T> ? Type::int8 : Type::uint8;
  } else if constexpr (sizeof(T) == 2) {
    return std::is_signed_v<T> ? Type::int16 : Type::uint16;
  } else if constexpr (sizeof(T) == 4) {
    return std::is_signed_v<T> ? Type::int32 : Type::uint32;
  } else {
    return std::is_signed_v<T> ? Type::int64 : Type::uint64;
  }
}

/// A kind of board cell, and the moves that it adds.
struct Tile {
  std::string symbol;            ///< How it is written and drawn.
  std::vector<Step> exits = {};  ///< Steps allowed from this tile, besides the rules' own.
  bool only = false;             ///< Drops the rules' steps on this tile.
  bool water = false;            ///< A step can enter it only from other water.
};

/// An optional one-way jump.
struct Portal {
  Cell from;
  Cell to;
};

/// The exits that a grid's cells have of their own. Values and walls stay in the view.
struct Board {
  std::vector<Tile> legend;
  /// Each cell's index into `legend`, row by row. Empty if the board has only portals.
  std::vector<std::uint8_t> tiles;
  std::vector<Portal> portals = {};
};

/// One byte a cell, nonzero on a wall. A null `data` means no walls.
struct Walls {
  const std::uint8_t* data = nullptr;
  std::ptrdiff_t row_stride = 0;
  std::ptrdiff_t col_stride = 1;
};

/// Points at a grid that the caller keeps alive. Strides are in bytes, of any sign and alignment.
struct GridView {
  GridView() = default;

  /// Views `row_count * col_count` values stored row by row.
  template <class T>
  GridView(const T* values, std::int64_t row_count, std::int64_t col_count)
      : data(values),
        type(type_of<T>()),
        rows(row_count),
        cols(col_count),
        row_stride(col_count * std::ptrdiff_t{sizeof(T)}),
        col_stride(sizeof(T)),
        booleans_(std::is_same_v<T, bool>) {}

  const void* data = nullptr;  ///< The top-left cell.
  Type type = Type::float64;
  std::int64_t rows = 0;
  std::int64_t cols = 0;
  std::ptrdiff_t row_stride = 0;
  std::ptrdiff_t col_stride = 0;
  Walls walls;
  const Board* board = nullptr;

 private:
  friend const detail::Source* detail::source_of(const GridView& view);
  friend GridView detail::computed_view(const detail::Source* source, std::int64_t rows,
                                        std::int64_t cols, Metric metric);
  friend Metric detail::metric_of(const GridView& view);

  friend bool detail::holds_booleans(const GridView& view);
  friend void detail::set_holds_booleans(GridView& view, bool holds);

  const detail::Source* source_ = nullptr;
  bool booleans_ = false;
  Metric metric_ = {};
};

/// Null unless the library computes the cells.
inline const detail::Source* detail::source_of(const GridView& view) { return view.source_; }

/// Whether the cells were `bool` before they were viewed as `uint8`.
inline bool detail::holds_booleans(const GridView& view) { return view.booleans_; }
inline void detail::set_holds_booleans(GridView& view, bool holds) { view.booleans_ = holds; }

/// A Pair's metric, or `euclidean` for any other grid.
inline Metric detail::metric_of(const GridView& view) { return view.metric_; }

inline GridView detail::computed_view(const Source* source, std::int64_t rows, std::int64_t cols,
                                      Metric metric) {
  GridView view;
  view.rows = rows;
  view.cols = cols;
  view.source_ = source;
  view.metric_ = metric;
  return view;
}

}  // namespace gridwalk

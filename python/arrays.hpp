// Between NumPy's arrays and the library's views, without copying.
#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>

#include <array>
#include <deque>
#include <gridwalk/gridwalk.hpp>
#include <memory>
#include <string_view>
#include <vector>

#include "base/memory.hpp"
#include "cells/stored.hpp"

namespace gridwalk::python {

namespace nb = nanobind;

/// Holds arrays' memory in place while views of it are in use. It goes through the buffer protocol,
/// whose strides are in bytes and so can describe any array.
class Loans {
 public:
  Loans() = default;
  Loans(const Loans&) = delete;
  Loans& operator=(const Loans&) = delete;
  ~Loans() {
    for (Py_buffer& buffer : buffers_) PyBuffer_Release(&buffer);
  }

  /// `item` is (values or a Pair, walls or None, the loaded grid that they belong to or None).
  GridView view(nb::handle item) { return views(item, 2).first; }

  /// `batch` is a list of items, one item of three dimensions, or a loaded grid.
  std::vector<GridView> batch(nb::handle batch) {
    return detail::allocating([] { return "the list of a batch's grids"; }, 0,
                              [&] { return views_in(batch); });
  }

 private:
  std::vector<GridView> views_in(nb::handle batch) {
    if (nb::isinstance<Grid>(batch)) return nb::cast<const Grid&>(batch).views;
    std::vector<GridView> grids;
    if (nb::isinstance<nb::list>(batch)) {
      for (const nb::handle item : batch) grids.push_back(view(item));
      return grids;
    }
    const Stack stack = views(batch, 3);
    detail::allocating([] { return "views"; }, static_cast<double>(stack.count) * sizeof(GridView),
                       [&] { grids.assign(stack.count, stack.first); });
    for (std::ptrdiff_t k = 0; k < stack.count; ++k) {
      grids[k].data = static_cast<const std::byte*>(stack.first.data) + k * stack.stride;
      if (stack.first.walls.data) grids[k].walls.data += k * stack.wall_stride;
    }
    return grids;
  }

  // The grids along an array's last two axes.
  struct Stack {
    GridView first;
    std::ptrdiff_t count = 1;
    std::ptrdiff_t stride = 0;
    std::ptrdiff_t wall_stride = 0;
  };

  Stack views(nb::handle item, int axes) {
    const int row = axes - 2;
    const int col = axes - 1;
    Stack stack;
    GridView& grid = stack.first;
    if (axes == 2 && nb::isinstance<Pair>(item[0])) {
      grid = nb::cast<const Pair&>(item[0]).view();
    } else {
      const Py_buffer& values = borrow(item[0], axes);
      stack.count = values.shape[0];
      stack.stride = values.strides[0];
      grid.data = values.buf;
      grid.type = type_in(values);
      detail::set_holds_booleans(grid, std::string_view(values.format).back() == '?');
      grid.rows = values.shape[row];
      grid.cols = values.shape[col];
      grid.row_stride = values.strides[row];
      grid.col_stride = values.strides[col];
    }
    if (!item[1].is_none()) {
      const Py_buffer& walls = borrow(item[1], axes);
      if (walls.itemsize != 1 || walls.shape[row] != grid.rows || walls.shape[col] != grid.cols ||
          (axes == 3 && walls.shape[0] != stack.count)) {
        throw Error("walls must hold one bool for each cell");
      }
      grid.walls = {static_cast<const std::uint8_t*>(walls.buf), walls.strides[row],
                    walls.strides[col]};
      stack.wall_stride = walls.strides[0];
    }
    if (!item[2].is_none()) {
      const GridView& loaded = nb::cast<const Grid&>(item[2]).views.at(0);
      grid.board = loaded.board;
      detail::set_holds_booleans(grid, detail::holds_booleans(loaded));
    }
    return stack;
  }

  const Py_buffer& borrow(nb::handle array, int axes) {
    Py_buffer& buffer = buffers_.emplace_back();
    if (PyObject_GetBuffer(array.ptr(), &buffer, PyBUF_RECORDS_RO) != 0) {
      buffers_.pop_back();
      throw nb::python_error();
    }
    if (buffer.ndim != axes) throw Error("the array has the wrong number of dimensions");
    return buffer;
  }

  // The package has made the byte order native.
  static Type type_in(const Py_buffer& buffer) {
    const char code = std::string_view(buffer.format).back();
    if (code == 'e') return Type::float16;
    if (code == 'f') return Type::float32;
    // A long double comes here only where it is a double, as on Windows.
    if (code == 'd' || code == 'g') return Type::float64;
    const bool is_signed = code >= 'a';
    switch (buffer.itemsize) {
      case 1:
        return is_signed ? Type::int8 : Type::uint8;
      case 2:
        return is_signed ? Type::int16 : Type::uint16;
      case 4:
        return is_signed ? Type::int32 : Type::uint32;
      default:
        return is_signed ? Type::int64 : Type::uint64;
    }
  }

  std::deque<Py_buffer> buffers_;
};

/// An array that takes over `values`. Without a shape, it has one dimension.
template <class T, class... Sizes>
nb::object to_array(std::vector<T> values, Sizes... sizes) {
  const std::array shape{static_cast<std::size_t>(sizes)..., values.size()};
  auto held = std::make_unique<std::vector<T>>(std::move(values));
  T* data = held->data();
  const nb::capsule owner(held.get(),
                          [](void* kept) noexcept { delete static_cast<std::vector<T>*>(kept); });
  held.release();  // NOLINT(bugprone-unused-return-value): the capsule has it now
  return nb::ndarray<nb::numpy, T>(data, std::max<std::size_t>(sizeof...(sizes), 1), shape.data(),
                                   owner)
      .cast();
}

/// Read-only arrays of a view's values and walls, which keep `owner` alive.
inline nb::tuple to_arrays(const GridView& view, nb::handle owner) {
  using Array = nb::ndarray<nb::numpy, nb::ro>;
  const auto rows = static_cast<std::size_t>(view.rows);
  const auto cols = static_cast<std::size_t>(view.cols);
  const std::ptrdiff_t size = detail::size_of(view.type);
  const nb::dlpack::dtype dtype = detail::visit_type(view.type, []<class T>(T) {
    if constexpr (std::is_same_v<T, detail::Half>) {
      return nb::dlpack::dtype{static_cast<std::uint8_t>(nb::dlpack::dtype_code::Float), 16, 1};
    } else {
      return nb::dtype<T>();
    }
  });
  nb::object walls = nb::none();
  if (view.walls.data) {
    walls = Array(view.walls.data, {rows, cols}, owner,
                  {view.walls.row_stride, view.walls.col_stride}, nb::dtype<bool>())
                .cast();
  }
  return nb::make_tuple(
      Array(view.data, {rows, cols}, owner, {view.row_stride / size, view.col_stride / size}, dtype)
          .cast(),
      walls);
}

}  // namespace gridwalk::python

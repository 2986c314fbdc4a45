#include <algorithm>
#include <array>
#include <bit>
#include <optional>
#include <utility>
#include <vector>

#include "base/wrapping.hpp"
#include "formats/readers.hpp"
#include "model/limits.hpp"

namespace gridwalk::detail {
namespace {

constexpr std::string_view magic = "\x93NUMPY";

struct NpyHeader {
  std::optional<std::string_view> descr;
  std::optional<bool> fortran_order;
  std::optional<std::vector<std::int64_t>> shape;
};

struct Element {
  Type type;
  std::int64_t size;
  bool swapped;
};

// Removes the magic, the version and the header from `rest`, and returns the header's text.
std::string_view take_header(std::string_view& rest) {
  const auto take_bytes = [&](std::size_t count) {
    if (rest.size() < count) fail("the npy file is truncated: it ends inside its header");
    const std::string_view bytes = rest.substr(0, count);
    rest.remove_prefix(count);
    return bytes;
  };
  if (!is_npy(rest)) fail("this is not an npy file: it does not start with \\x93NUMPY");
  take_bytes(magic.size());
  const int version = static_cast<std::uint8_t>(take_bytes(2)[0]);
  if (version < 1 || version > 3) fail("npy version ", version, " is unknown (1 to 3 are read)");
  std::size_t length = 0;
  for (int shift = 0; const char byte : take_bytes(version == 1 ? 2 : 4)) {
    length |= std::size_t{static_cast<std::uint8_t>(byte)} << shift;
    shift += 8;
  }
  return take_bytes(length);
}

[[noreturn]] void fail_header(std::string_view rest) {
  fail("the npy header is damaged at ", next_thing(rest));
}

void expect(std::string_view& rest, char wanted) {
  if (!take(rest, wanted)) fail_header(rest);
}

std::string_view take_string(std::string_view& rest) {
  const char mark = take(rest, '"') ? '"' : '\'';
  if (mark == '\'') expect(rest, mark);
  const std::string_view inside = rest.substr(0, rest.find(mark));
  rest.remove_prefix(inside.size());
  expect(rest, mark);
  return inside;
}

std::vector<std::int64_t> take_shape(std::string_view& rest) {
  constexpr std::size_t most_numpy_allows = 64;
  std::vector<std::int64_t> shape;
  for (expect(rest, '('); !take(rest, ')'); take(rest, ',')) {
    const std::string_view start = rest;
    std::string_view digits = take_token(rest, ",)");
    if (digits.ends_with('L')) digits.remove_suffix(1);  // As Python 2 wrote it.
    if (!all_digits(digits) || shape.size() == most_numpy_allows) fail_header(start);
    const Number side = parse_number(digits);
    if (side.kind != Number::integer || side.whole > max_side) {
      fail("the npy header gives a side of ", quote(digits), " (the limit is ", max_side, ")");
    }
    shape.push_back(side.whole);
  }
  return shape;
}

NpyHeader parse_header(std::string_view rest) {
  NpyHeader header;
  for (expect(rest, '{'); !take(rest, '}'); take(rest, ',')) {
    const std::string_view start = rest;
    const std::string_view key = take_string(rest);
    expect(rest, ':');
    if (key == "descr") {
      if (take(rest, '[')) fail("the array has named fields; save a plain array of numbers");
      header.descr = take_string(rest);
    } else if (key == "shape") {
      header.shape = take_shape(rest);
    } else {
      const std::string_view value = take_token(rest, ",}");
      if (key != "fortran_order" || (value != "True" && value != "False")) fail_header(start);
      header.fortran_order = value == "True";
    }
  }
  return header;
}

Element parse_element(std::string_view descr) {
  // In the order of Type.
  constexpr std::array codes{"i1", "u1", "i2", "u2", "i4", "u4", "i8", "u8", "f2", "f4", "f8"};
  const std::string_view code = descr.substr(descr.find_first_of("<>|=") == 0 ? 1 : 0);
  const char foreign = std::endian::native == std::endian::little ? '>' : '<';
  const auto known = std::ranges::find(codes, code == "b1" ? "u1" : code) - codes.begin();
  if (known < std::ssize(codes))
    return {static_cast<Type>(known), code[1] - '0', descr[0] == foreign && code[1] != '1'};
  if (code.starts_with('O')) {
    fail("this is an object array, which is a pickle and is never loaded; save numbers instead");
  }
  fail("the array's type is ", quote(descr), ", not bool, an integer or float16 to float64");
}

void check_shape(const std::vector<std::int64_t>& shape, const Element& element,
                 std::size_t data_bytes) {
  std::string sides;
  for (const std::int64_t side : shape) sides += concat(sides.empty() ? "" : ", ", side);
  if (shape.size() != 2 && shape.size() != 3) {
    fail("the array is ", shape.size(), "-D, of shape (", sides, "); a grid is 2-D, a batch 3-D");
  }
  if (std::ranges::count(shape, 0) > 0) fail("the array is empty: its shape is (", sides, ")");
  auto needed = static_cast<std::size_t>(element.size);
  bool overflows = false;
  for (const std::int64_t side : shape) overflows |= multiply_overflows(needed, side, needed);
  if (!overflows && needed == data_bytes) return;
  const bool truncated = overflows || needed > data_bytes;
  fail(truncated ? "the npy file is truncated" : "the npy file is too long",
       ", or its header is wrong: the shape (", sides, ") takes ",
       overflows ? "more than 2^64" : concat(needed), " bytes, but there are ", data_bytes);
}

Bytes native_copy(std::string_view data, const Element& element) {
  const auto copy = std::make_shared<GrowingBuffer>();
  char* const first = copy->room<char>(data.size());
  std::ranges::copy(data, first);
  for (char* cell = first; element.swapped && cell != first + data.size(); cell += element.size) {
    std::reverse(cell, cell + element.size);
  }
  return {{first, data.size()}, copy};
}

Grid read_array(Bytes data, bool allow_1d) {
  const NpyHeader header = parse_header(take_header(data.content));
  if (!header.descr || !header.fortran_order || !header.shape) {
    fail("the npy header lacks one of descr, fortran_order and shape");
  }
  const Element element = parse_element(*header.descr);
  std::vector<std::int64_t> shape = *header.shape;
  if (allow_1d && shape.size() == 1) shape.insert(shape.begin(), 1);
  check_shape(shape, element, data.content.size());
  if (element.swapped || !data.owner) data = native_copy(data.content, element);

  Grid grid;
  grid.format = Format::npy;
  grid.batch = shape.size() == 3;
  facts_of(grid).boolean = header.descr->ends_with("b1");
  facts_of(grid).storage.push_back(data.owner);
  grid.check_file = data.check;
  const std::int64_t grids = grid.batch ? shape[0] : 1;
  GridView view;
  view.type = element.type;
  view.rows = shape[shape.size() - 2];
  view.cols = shape.back();
  const bool fortran = *header.fortran_order;
  view.row_stride = element.size * (fortran ? grids : view.cols);
  view.col_stride = element.size * (fortran ? grids * view.rows : 1);
  const std::int64_t grid_stride = element.size * (fortran ? 1 : view.rows * view.cols);
  for (std::int64_t k = 0; k < grids; ++k) {
    view.data = data.content.data() + (k * grid_stride);
    grid.views.push_back(view);
  }
  return grid;
}

}  // namespace

bool is_npy(std::string_view content) { return content.starts_with(magic); }

Grid read_npy(const Bytes& bytes, std::string_view name, bool allow_1d) {
  try {
    return read_array(bytes, allow_1d);
  } catch (const Error& error) {
    fail(escaped(name), ": ", error.what());
  }
}

}  // namespace gridwalk::detail

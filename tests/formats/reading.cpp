#include "reading.hpp"

#include <gtest/gtest.h>

#include <array>
#include <cstring>
#include <vector>

#include "base/message.hpp"

namespace gridwalk::test {
namespace {

using detail::concat;

template <class T>
std::string show(const char* cell) {
  T value{};
  std::memcpy(&value, cell, sizeof value);
  return concat(+value);
}

std::string show_cell(const GridView& view, std::int64_t row, std::int64_t col) {
  const Walls& walls = view.walls;
  if (walls.data != nullptr && walls.data[row * walls.row_stride + col * walls.col_stride] != 0) {
    return "x";
  }
  // In the order of Type. A float16 shows as its bits.
  constexpr std::array shows{show<std::int8_t>,   show<std::uint8_t>,  show<std::int16_t>,
                             show<std::uint16_t>, show<std::int32_t>,  show<std::uint32_t>,
                             show<std::int64_t>,  show<std::uint64_t>, show<std::uint16_t>,
                             show<float>,         show<double>};
  return shows.at(static_cast<std::size_t>(view.type))(
      static_cast<const char*>(view.data) + row * view.row_stride + col * view.col_stride);
}

}  // namespace

std::string describe(const Grid& grid) {
  constexpr std::array names{"cards", "board", "table", "npy", "asc", "map"};
  std::string text = names.at(static_cast<std::size_t>(grid.format));
  char gap = ' ';
  for (const GridView& view : grid.views) {
    for (std::int64_t row = 0; row < view.rows; ++row, gap = '/') {
      for (std::int64_t col = 0; col < view.cols; ++col, gap = ' ') {
        text += concat(gap, show_cell(view, row, col));
      }
    }
    gap = '|';
  }
  return text;
}

std::string error_of(const std::function<void()>& action) {
  try {
    action();
  } catch (const Error& error) {
    return error.what();
  }
  return "no error";
}

void check(std::initializer_list<Case> cases, const LoadOptions& options, std::string_view name,
           detail::Content content) {
  for (const auto& [input, outcome] : cases) {
    // With nothing after the last byte, a sanitizer sees any read past it.
    const std::vector<char> exact(input.begin(), input.end());
    std::string got;
    try {
      const std::string_view text(exact.data(), exact.size());
      got = describe(detail::read_grid({text}, options,
                                       {.caller = detail::Caller::command, .content = content},
                                       content == detail::Content::grid ? name : "<text>"));
    } catch (const Error& error) {
      got = error.what();
      const std::size_t colon = outcome.find(": ");
      if (colon != std::string_view::npos &&
          got.starts_with(concat(name, ':', outcome.substr(0, colon + 2))) &&
          got.find(outcome.substr(colon + 2)) != std::string::npos) {
        continue;
      }
    }
    EXPECT_TRUE(got == outcome) << detail::escaped(input) << "\n  gave " << got << "\n  not  "
                                << outcome;
  }
}

}  // namespace gridwalk::test

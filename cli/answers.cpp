#include "answers.hpp"

#include <array>
#include <charconv>

#include "base/message.hpp"
#include "console.hpp"

namespace gridwalk::cli {
namespace {

void put_cell(std::string& buffer, Cell cell, char between, char after) {
  constexpr int most_digits = 11;
  std::array<char, 2 * (most_digits + 1)> text{};
  char* end = std::to_chars(text.data(), text.data() + most_digits, cell.row).ptr;
  *end++ = between;
  end = std::to_chars(end, end + most_digits, cell.col).ptr;
  *end++ = after;
  buffer.append(text.data(), end - text.data());
  print_if_full(buffer);
}

}  // namespace

std::vector<Flag> style_flags(Style& style) {
  return {{"--route", "", "after the score, print ROW COL for each cell, from 0",
           [&](Word) { style.route = true; }},
          {"--json", "", "print one JSON object a line", [&](Word) { style.json = true; }}};
}

void put_answer(std::string& buffer, std::int64_t rows, std::int64_t cols,
                const std::optional<Result>& best, Style style) {
  const std::span<const Cell> route = best ? best->route : std::span<const Cell>();
  if (style.json) {
    buffer += detail::concat(R"({"score":)", best ? to_string(best->score) : "null", R"(,"rows":)",
                             rows, R"(,"cols":)", cols, style.route ? R"(,"route":[)" : "");
    for (const Cell& cell : route) {
      buffer += &cell == route.data() ? "[" : ",[";
      put_cell(buffer, cell, ',', ']');
    }
    buffer += style.route ? "]}\n" : "}\n";
  } else {
    buffer += best ? to_string(best->score) : "none";
    buffer += '\n';
    for (const Cell cell : route) put_cell(buffer, cell, ' ', '\n');
  }
  print_if_full(buffer);
}

void print_if_full(std::string& buffer) {
  if (buffer.size() < 64 << 10) return;
  print(buffer);
  buffer.clear();
}

}  // namespace gridwalk::cli

// Cow Solitaire with the bug that the argument names: greedy, wrong-corner or ace-high.
// With any other argument it is right.
#include <algorithm>
#include <array>
#include <cstdio>
#include <string_view>

namespace {

std::string_view bug;
int size = 0;
std::array<std::array<int, 7>, 7> values;

int best_from(int row, int col) {
  const int value = values[row][col];
  if (row == 0) return col + 1 == size ? value : value + best_from(row, col + 1);
  if (col + 1 == size) return value + best_from(row - 1, col);
  if (bug == "greedy") {
    const bool up = values[row - 1][col] > values[row][col + 1];
    return value + (up ? best_from(row - 1, col) : best_from(row, col + 1));
  }
  return value + std::max(best_from(row - 1, col), best_from(row, col + 1));
}

}  // namespace

int main(int argc, char** argv) {
  // NOLINTNEXTLINE(bugprone-unchecked-string-to-number-conversion): as contestants read
  if (argc != 2 || std::scanf("%d", &size) != 1 || size < 3 || size > 7) return 1;
  bug = argv[1];
  const std::string_view ranks = bug == "ace-high" ? "..23456789TJQKA" : ".A23456789TJQK";
  for (int row = 0; row < size; ++row) {
    for (int col = 0; col < size; ++col) {
      char rank = 0;
      if (std::scanf(" %c%*c", &rank) != 1) return 1;
      values[bug == "wrong-corner" ? size - 1 - row : row][col] =
          static_cast<int>(ranks.find(rank));
    }
  }
  std::printf("%d\n", best_from(size - 1, 0));
}

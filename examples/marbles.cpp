// MarbleCollectionGame: the most marbles that a robot can collect. Reads ROWS COLS, then the rows.
#include <algorithm>
#include <bitset>
#include <iostream>
#include <string>
#include <vector>

// A set of cells, each numbered row * cols + col.
using Cells = std::bitset<20 * 20>;

// Adds to `seen` every cell that can be reached from (row, col).
void flood(const std::vector<std::string>& board, int row, int col, Cells& seen) {
  const int rows = static_cast<int>(board.size());
  const int cols = static_cast<int>(board[0].size());
  if (row < 0 || row >= rows || col < 0 || col >= cols) return;
  const char tile = board[row][col];
  if (tile == '#' || seen[row * cols + col]) return;
  seen[row * cols + col] = true;
  flood(board, row, col + 1, seen);
  flood(board, row + 1, col, seen);
  if (tile == 'U') flood(board, row - 1, col, seen);
  if (tile == 'L') flood(board, row, col - 1, seen);
}

int most_marbles(const std::vector<std::string>& board) {
  const int cols = static_cast<int>(board[0].size());
  const int count = static_cast<int>(board.size()) * cols;
  std::vector<Cells> reach(count);
  std::vector<int> order(count);
  for (int cell = 0; cell < count; ++cell) {
    flood(board, cell / cols, cell % cols, reach[cell]);
    order[cell] = cell;
  }

  // A move with no way back leaves fewer cells in reach, so this order works from the end.
  std::sort(order.begin(), order.end(),  // NOLINT(modernize-use-ranges): for judges before C++20.
            [&](int a, int b) { return reach[a].count() < reach[b].count(); });

  // best[cell] is all the marbles of the cell's group, plus the best of any later group.
  std::vector<int> best(count);
  for (const int cell : order) {
    int group = 0;
    int later = 0;
    for (int other = 0; other < count; ++other) {
      if (!reach[cell][other]) continue;
      const char tile = board[other / cols][other % cols];
      if (!reach[other][cell]) {
        later = std::max(later, best[other]);
      } else if (tile >= '0' && tile <= '9') {
        group += tile - '0';
      }
    }
    best[cell] = group + later;
  }
  return best[0];
}

int main() {
  int rows = 0;
  int cols = 0;
  std::cin >> rows >> cols;
  std::vector<std::string> board(rows);
  for (std::string& row : board) std::cin >> row;
  std::cout << most_marbles(board) << '\n';
}

// MarbleCollectionGame with the bug that the argument names: greedy, walls-ignored, u-ignored,
// l-ignored, counted-twice, no-revisits or far-corner. With any other argument it is right.
#include <algorithm>
#include <array>
#include <bitset>
#include <cstdio>
#include <string_view>
#include <vector>

namespace {

constexpr int most_cells = 20 * 20;
constexpr int stuck = -10000;
using Cells = std::bitset<most_cells>;

std::string_view bug;
int rows = 0;
int cols = 0;
std::array<char, most_cells> tiles;
std::array<std::vector<int>, most_cells> moves;
std::array<Cells, most_cells> reach;
std::array<int, most_cells> best;
Cells known;

int marbles(int cell) { return tiles[cell] >= '0' && tiles[cell] <= '9' ? tiles[cell] - '0' : 0; }

void find_moves(int cell) {
  const auto add = [&](bool allowed, int next) {
    if (allowed && (tiles[next] != '#' || bug == "walls-ignored")) moves[cell].push_back(next);
  };
  add(cell % cols + 1 < cols, cell + 1);
  add(cell / cols + 1 < rows, cell + cols);
  add(tiles[cell] == 'U' && cell >= cols && bug != "u-ignored", cell - cols);
  add(tiles[cell] == 'L' && cell % cols > 0 && bug != "l-ignored", cell - 1);
}

void flood(int cell, Cells& seen) {
  seen[cell] = true;
  for (const int next : moves[cell]) {
    if (!seen[next]) flood(next, seen);
  }
}

int best_without_revisits(int cell, Cells seen) {
  seen[cell] = true;
  int rest = 0;
  for (const int next : moves[cell]) {
    if (!seen[next]) rest = std::max(rest, best_without_revisits(next, seen));
  }
  return marbles(cell) + rest;
}

int best_from(int cell) {
  if (known[cell]) return best[cell];
  const auto in_group = [&](int other) { return reach[cell][other] && reach[other][cell]; };
  int group = 0;
  int later = bug == "far-corner" && !in_group(rows * cols - 1) ? stuck : 0;
  int richest_exit = -1;
  for (int member = 0; member < rows * cols; ++member) {
    if (!in_group(member)) continue;
    group += marbles(member);
    for (const int next : moves[member]) {
      if (bug == "counted-twice" && next == cell) group += marbles(cell);
      if (in_group(next)) continue;
      if (bug != "greedy") {
        later = std::max(later, best_from(next));
      } else if (marbles(next) > richest_exit) {
        richest_exit = marbles(next);
        later = best_from(next);
      }
    }
  }
  known[cell] = true;
  return best[cell] = group + later;
}

}  // namespace

int main(int argc, char** argv) {
  // NOLINTNEXTLINE(bugprone-unchecked-string-to-number-conversion): as contestants read
  if (argc != 2 || std::scanf("%d %d", &rows, &cols) != 2 || rows * cols > most_cells) return 1;
  bug = argv[1];
  for (int cell = 0; cell < rows * cols; ++cell) {
    if (std::scanf(" %c", &tiles[cell]) != 1) return 1;
  }
  for (int cell = 0; cell < rows * cols; ++cell) find_moves(cell);
  for (int cell = 0; cell < rows * cols; ++cell) flood(cell, reach[cell]);
  std::printf("%d\n",
              bug == "no-revisits" ? best_without_revisits(0, {}) : std::max(0, best_from(0)));
}

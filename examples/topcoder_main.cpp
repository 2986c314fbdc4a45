// Lets `gridwalk judge marbles` run a TopCoder-style class, which has no main of its own:
//   g++ -I. -DSOLUTION='"mine.cpp"' -o mine examples/topcoder_main.cpp
#include <iostream>
#include <string>
#include <vector>

#include SOLUTION

#ifndef GAME
#define GAME MarbleCollectionGame
#endif

int main() {
  int rows = 0;
  int cols = 0;
  std::cin >> rows >> cols;
  std::vector<std::string> board(rows);
  for (std::string& row : board) std::cin >> row;
  // As on TopCoder, the members start at zero. The class may be too large for the stack.
  static GAME game;
  std::cout << game.collectMarble(board) << '\n';
}

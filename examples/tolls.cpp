// For each case, the least sum from the top-left cell to the bottom-right, going right or down.
#include <iostream>
#include <vector>

int main() {
  int cases = 0;
  std::cin >> cases;
  while (cases-- > 0) {
    int rows = 0;
    int cols = 0;
    std::cin >> rows >> cols;

    // best[col] is the least sum up to that cell of the latest row.
    std::vector<int> best(cols);
    for (int row = 0; row < rows; ++row) {
      for (int col = 0; col < cols; ++col) {
        int toll = 0;
        std::cin >> toll;
        if (col > 0 && (row == 0 || best[col - 1] < best[col])) best[col] = best[col - 1];
        best[col] += toll;
      }
    }
    std::cout << best.back() << '\n';
  }
}

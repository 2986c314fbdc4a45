// Grid Paths: how many routes go right or down through a square, around the cells marked *?
#include <iostream>
#include <string>
#include <vector>

int main() {
  constexpr int modulus = 1'000'000'007;
  int n = 0;
  std::cin >> n;

  // ways[col] counts the routes to that cell of the latest row.
  std::vector<int> ways(n);
  ways[0] = 1;
  for (int row = 0; row < n; ++row) {
    std::string cells;
    std::cin >> cells;
    for (int col = 0; col < n; ++col) {
      const int from_the_left = col > 0 ? ways[col - 1] : 0;
      ways[col] = cells[col] == '*' ? 0 : (ways[col] + from_the_left) % modulus;
    }
  }
  std::cout << ways[n - 1] << '\n';
}

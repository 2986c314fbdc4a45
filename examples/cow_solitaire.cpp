// Cow Solitaire: the highest total from the bottom-left card to the top-right, going right or up.
#include <algorithm>
#include <iostream>
#include <string>
#include <vector>

int main() {
  const std::string ranks = "A23456789TJQK";
  int n = 0;
  std::cin >> n;

  // best[row][col] is the highest total from that card to the end, the card included.
  std::vector<std::vector<int>> best(n, std::vector<int>(n));
  for (std::vector<int>& row : best) {
    for (int& value : row) {
      std::string card;
      std::cin >> card;
      value = static_cast<int>(ranks.find(card[0])) + 1;
    }
  }

  // In this order, the cards above and to the right are finished before they are needed.
  for (int row = 0; row < n; ++row) {
    for (int col = n - 1; col >= 0; --col) {
      const int up = row > 0 ? best[row - 1][col] : 0;
      const int right = col + 1 < n ? best[row][col + 1] : 0;
      best[row][col] += std::max(up, right);
    }
  }
  std::cout << best[n - 1][0] << '\n';
}

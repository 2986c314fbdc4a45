// Cow Solitaire as a contestant would write it.
#include <algorithm>
#include <iostream>
#include <string>
#include <vector>

int main() {
  std::ios::sync_with_stdio(false);
  std::size_t size = 0;
  std::cin >> size;
  const std::string ranks = " A23456789TJQK";
  std::vector<int> to_end(size + 1);
  std::vector<int> row(size);
  std::string card;
  for (std::size_t r = 0; r < size; ++r) {
    for (int& value : row) {
      std::cin >> card;
      value = static_cast<int>(ranks.find(card[0]));
    }
    for (std::size_t c = size; c-- > 0;) to_end[c] = row[c] + std::max(to_end[c], to_end[c + 1]);
  }
  std::cout << to_end[0] << '\n';
}

#include <array>
#include <gridwalk/gridwalk.hpp>
#include <iostream>

int main() try {
  const std::array cells{1, 2, 3, 4};
  const auto best = gridwalk::solve({cells.data(), 2, 2}, gridwalk::Rules::lattice()).value();
  std::cout << gridwalk::MarbleCollectionGame{}.collectMarble({"264", "3LL"}) << ' '
            << gridwalk::to_string(best.score) << ' ' << best.route.size() << '\n';
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}

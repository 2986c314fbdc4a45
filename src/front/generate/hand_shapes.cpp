// Hands of Cow Solitaire. No card comes twice unless the hand is larger than a deck.
#include <algorithm>
#include <array>
#include <vector>

#include "front/generate/shapes.hpp"

namespace gridwalk::front {
namespace {

using Cells = std::vector<int>;

// As few decks as the hand needs, sorted by rank, with the suits of each rank in random order.
std::string sorted_cards(const Puzzle& hand, Random& random) {
  const std::size_t decks = (hand.cells.size() + deck_size - 1) / deck_size;
  std::string cards;
  for (int first = 0; first < deck_size; first += suit_count) {
    std::string rank;
    for (int suit = 0; suit < suit_count; ++suit)
      rank.append(decks, static_cast<char>(first + suit));
    random.shuffle(rank);
    cards += rank;
  }
  return cards;
}

// The highest cards go to `rich` in descending order, and the lowest to the rest in random order.
void deal_around(Puzzle& hand, const Cells& rich, Random& random) {
  std::string cards = sorted_cards(hand, random);
  constexpr char vacant = deck_size;
  std::ranges::fill(hand.cells, vacant);
  for (const int cell : rich) {
    hand.cells[cell] = cards.back();
    cards.pop_back();
  }
  cards.resize(hand.cells.size() - rich.size());
  random.shuffle(cards);
  std::size_t dealt = 0;
  for (char& cell : hand.cells) {
    if (cell == vacant) cell = cards[dealt++];
  }
}

// A route from the start to the end that goes up at `up_percent` of its choices.
Cells some_route(const Puzzle& hand, int up_percent, Random& random) {
  int row = hand.rows - 1;
  int col = 0;
  Cells route{row * hand.cols};
  while (row > 0 || col + 1 < hand.cols) {
    if (row > 0 && (col + 1 == hand.cols || random.chance(up_percent))) {
      --row;
    } else {
      ++col;
    }
    route.push_back(row * hand.cols + col);
  }
  return route;
}

void shuffled(Puzzle& hand, Random& random) {
  std::string cards = sorted_cards(hand, random);
  random.shuffle(cards);
  hand.cells = cards.substr(0, hand.cells.size());
}

// The high cards lie along the border, behind the lower of the start's two neighbours.
void hand_greedy_trap(Puzzle& hand, Random& random) {
  if (std::min(hand.rows, hand.cols) < 2) {
    shuffled(hand, random);
    return;
  }
  const bool up_first = random.chance(50);
  const Cells route = some_route(hand, up_first ? 100 : 0, random);
  deal_around(hand, Cells(route.begin() + 2, route.end() - 1), random);
  char& gate = hand.cells[route[1]];
  std::swap(gate, *std::ranges::min_element(hand.cells));
  char& bait = up_first ? hand.at(hand.rows - 1, 1) : hand.at(hand.rows - 2, 0);
  const auto two =
      std::ranges::find_if(hand.cells, [](char card) { return card / suit_count == 1; });
  if (two != hand.cells.end()) std::swap(bait, *two);
}

// Cells equally far from the start hold equal ranks, as far as the deck allows.
void hand_ties(Puzzle& hand, Random& random) {
  const std::string cards = sorted_cards(hand, random);
  int dealt = random.between(0, static_cast<int>(cards.size() - hand.cells.size()));
  for (int moves = 0; moves < hand.rows + hand.cols - 1; ++moves) {
    for (int ups = std::max(0, moves - hand.cols + 1); ups <= std::min(moves, hand.rows - 1);
         ++ups) {
      hand.at(hand.rows - 1 - ups, moves - ups) = cards[dealt++];
    }
  }
}

// Only the lowest cards, so every ace is there and would outrank the rest if counted high.
void aces(Puzzle& hand, Random& random) { deal_around(hand, {}, random); }

void hand_border(Puzzle& hand, Random& random) {
  const int up_percent = random.chance(50) ? 100 : 0;
  deal_around(hand, some_route(hand, up_percent, random), random);
}

void hand_maximum(Puzzle& hand, Random& random) {
  deal_around(hand, some_route(hand, 50, random), random);
}

constexpr std::array all_hand_shapes{
    Shape{"random", shuffled},    Shape{"greedy-trap", hand_greedy_trap},
    Shape{"ties", hand_ties},     Shape{"aces", aces},
    Shape{"border", hand_border}, Shape{"maximum", hand_maximum}};

}  // namespace

std::span<const Shape> hand_shapes() { return all_hand_shapes; }

}  // namespace gridwalk::front

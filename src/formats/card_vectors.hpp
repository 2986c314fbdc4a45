// Reads the usual row of cards with vectors.
#pragma once

#include <cstddef>
#include <cstdint>

namespace gridwalk::detail {

/// `text` has three bytes for each of `count` cards: a rank, a suit and `gap`. Returns how many
/// were read. That stops short of a fault and of the last few, and is 0 without vectors.
std::size_t read_cards_in_vectors(const char* text, std::size_t count, char gap,
                                  std::uint8_t* ranks, std::uint8_t* suits);

}  // namespace gridwalk::detail

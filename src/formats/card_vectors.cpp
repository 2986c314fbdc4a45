#include "formats/card_vectors.hpp"

#include "base/vector_targets.hpp"
#include "model/words.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "formats/card_vectors.cpp"
#include <hwy/foreach_target.h>

#include "base/vectors.hpp"

#if GRIDWALK_HAS_VECTORS
HWY_BEFORE_NAMESPACE();
namespace gridwalk::detail::HWY_NAMESPACE {
namespace {

std::size_t read_vectors(const char* text, std::size_t count, char gap, std::uint8_t* ranks,
                         std::uint8_t* suits) {
  using Bytes = Vector<std::uint8_t>;
  constexpr std::size_t n = lanes_of<std::uint8_t>;
  const Tag<std::uint8_t> d;
  const Bytes case_bit = hn::Set(d, 'a' - 'A');
  std::size_t done = 0;
  for (; done + n <= count; done += n) {
    Bytes first = hn::Zero(d);
    Bytes second = first;
    Bytes third = first;
    hn::LoadInterleaved3(d, reinterpret_cast<const std::uint8_t*>(text) + 3 * done, first, second,
                         third);
    Bytes rank = hn::Zero(d);
    for_each_index<card_ranks.size()>([&](auto k) GRIDWALK_VECTOR_LAMBDA {
      const Bytes symbol = card_ranks[k] >= 'A' ? hn::AndNot(case_bit, first) : first;
      rank = hn::IfThenElse(hn::Eq(symbol, hn::Set(d, card_ranks[k])), hn::Set(d, k + 1), rank);
    });
    const Bytes suit = hn::AndNot(case_bit, second);
    auto is_suit = hn::FirstN(d, 0);
    for (const char symbol : card_suits)
      is_suit = hn::Or(is_suit, hn::Eq(suit, hn::Set(d, symbol)));
    const auto well_formed = hn::And(is_suit, hn::Eq(third, hn::Set(d, gap)));
    if (!hn::AllTrue(d, hn::AndNot(hn::Eq(rank, hn::Zero(d)), well_formed))) break;
    hn::StoreU(rank, d, ranks + done);
    hn::StoreU(suit, d, suits + done);
  }
  return done;
}

}  // namespace
}  // namespace gridwalk::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif

#if HWY_ONCE
namespace gridwalk::detail {

std::size_t read_cards_in_vectors(const char* text, std::size_t count, char gap,
                                  std::uint8_t* ranks, std::uint8_t* suits) {
  const Target target = default_target();
  decltype(&read_cards_in_vectors) const compiled = GRIDWALK_FOR_TARGET(target, read_vectors);
  return compiled ? compiled(text, count, gap, ranks, suits) : 0;
}

}  // namespace gridwalk::detail
#endif

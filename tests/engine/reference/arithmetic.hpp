// How a total grows along a route, one rounding at a time.
#pragma once

#include <cstdint>

#include "reference/problem.hpp"

namespace gridwalk::test {

double to_double(const Score& score);

/// Keeps a pointer to the problem. Integer totals are the caller's to keep within int64.
class Arithmetic {
 public:
  explicit Arithmetic(const Problem& problem);

  [[nodiscard]] bool is_exact() const { return sum_ == Type::int64; }
  /// Under *K, a penalty or geometric, where a cell's cost depends on the step into it.
  [[nodiscard]] bool is_weighted() const { return weighted_; }
  [[nodiscard]] bool beats(const Score& a, const Score& b) const;

  [[nodiscard]] Score zero() const { return converted(std::int64_t{0}); }
  [[nodiscard]] Score value(Cell cell) const;
  [[nodiscard]] Score add(const Score& a, const Score& b) const;
  [[nodiscard]] Score at_start(Cell cell) const;
  /// What decides between the moves into a cell. Unless they are weighted, it leaves that cell out.
  [[nodiscard]] Score compared(const Score& total, const Move& move) const;
  [[nodiscard]] Score after(const Score& total, const Move& move) const;

 private:
  [[nodiscard]] Score converted(const Score& number) const;
  [[nodiscard]] Score multiply(const Score& a, const Score& b) const;

  const Problem* problem_;
  Type sum_ = Type::int64;
  bool weighted_;
};

}  // namespace gridwalk::test

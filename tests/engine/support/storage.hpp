// Lays a problem out in memory, as the engine is given it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include "reference/problem.hpp"
#include "support/random.hpp"

namespace gridwalk::test {

int size_of(Type type);

/// The default is C order.
struct Layout {
  bool by_columns = false;
  bool rows_reversed = false;
  bool cols_reversed = false;
  int cell_gap = 0;     ///< Bytes after each cell.
  int line_gap = 0;     ///< Bytes after each row or column.
  int lead = 0;         ///< Bytes before the first cell, which put it out of alignment.
  bool shared = false;  ///< A stride of zero along an axis on which nothing changes.
};

Layout random_layout(Random& random, int cell_size);

/// Each buffer ends with its last cell, so that AddressSanitizer sees a read beyond the grid.
class Storage {
 public:
  explicit Storage(const Problem& problem, const Layout& cells = {}, const Layout& mask = {});
  /// In random layouts.
  Storage(const Problem& problem, Random& random);

  [[nodiscard]] const GridView& view() const { return view_; }
  /// A copy of all that the view points into, padding included.
  [[nodiscard]] std::vector<std::uint8_t> snapshot() const;

 private:
  void store(const Problem& problem, const Layout& cells, const Layout& mask);

  std::vector<std::uint8_t> cells_;
  std::vector<std::uint8_t> mask_;
  std::unique_ptr<Board> board_;
  GridView view_;
};

}  // namespace gridwalk::test

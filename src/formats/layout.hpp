// Where the cells are in lines of separated cells, which tables and cards both are.
#pragma once

#include <cstdint>
#include <functional>
#include <gridwalk/load.hpp>
#include <string>
#include <string_view>

#include "formats/fields.hpp"
#include "formats/heading.hpp"
#include "formats/text.hpp"

namespace gridwalk::detail {

/// What a format's cells look like.
struct CellKind {
  bool (*valid)(const Field& field);
  std::string (*fault)(std::string_view cell);  ///< Why an invalid or empty cell is refused.
  bool loose;                                   ///< As in Dialect.
  bool often_one_column = false;
};

struct Layout {
  enum Labels : std::uint8_t { none, words, any };

  Heading heading;
  Dialect dialect;
  std::string_view rule = {};  ///< The line under a Markdown header.
  std::int64_t width = 0;      ///< Of the first row, without its labels.
  std::int64_t margin = 0;     ///< Tabs that indent every row.
  Labels labels = none;
  std::int64_t label_columns = 0;
  bool triangle = false;  ///< Each row is one cell longer than the last.
  bool ragged = false;    ///< Each row has a length of its own.
};

/// Works out the separator, the width and the labels from the first rows, and reads the heading.
Layout find_layout(Text& text, const LoadOptions& options, const CellKind& kind,
                   bool ragged = false);

/// Takes a row's cells, and says whether it could.
struct RowSink {
  /// All of a row of plain cells, or else none of it. It spares most rows the general path.
  std::function<bool(std::string_view cells, std::int64_t width)> regular_row;
  std::function<bool(const Field& field)> cell;
  std::function<void()> end_row = nullptr;
};

/// Hands over one row of `width` cells, or throws at its first fault.
void read_row(const Text& text, std::string_view line, std::int64_t width, const Layout& layout,
              const CellKind& kind, const RowSink& sink);

/// Hands over every row, and returns their number.
std::int64_t read_rows(Text& text, const Layout& layout, const CellKind& kind, const RowSink& sink);

/// A little more than the cells to come, going by the first row's length and the text's.
std::size_t likely_cells(const Layout& layout);

}  // namespace gridwalk::detail

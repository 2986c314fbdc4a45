#include "formats/table.hpp"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>
#include <memory>

#include "base/bytes.hpp"
#include "formats/brackets.hpp"
#include "formats/doubts.hpp"
#include "formats/layout.hpp"
#include "formats/number.hpp"

namespace gridwalk::detail {
namespace {

constexpr CellKind number_cells{.valid =
                                    [](const Field& field) {
                                      const auto kind =
                                          parse_number(field.text, field.decimal_comma).kind;
                                      return kind != Number::invalid;
                                    },
                                .fault = number_fault,
                                .loose = false};

bool is_sample(const Field& field) {
  return parse_number(field.text, field.decimal_comma).kind > Number::wall ||
         is_missing(field.text);
}

std::string sample_fault(std::string_view cell) {
  return cell.empty() ? "this cell is empty, and a sequence can have no gaps" : number_fault(cell);
}

constexpr CellKind sample_cells{
    .valid = is_sample, .fault = sample_fault, .loose = false, .often_one_column = true};

// The two scanners return the end of a plain cell, or null to leave the row to the general path.
// Neither takes an integer that a double would round, which is for the general path to note.
const char* scan(const char* next, const char* end, std::int64_t& value) {
  const bool negative = next != end && *next == '-';
  const char* const first = next += negative ? 1 : 0;
  std::uint64_t digits = 0;
  for (; next != end && is_digit(*next); ++next) digits = (digits * 10) + (*next - '0');
  if (next == first || next - first > 15) return nullptr;
  value = negative ? -static_cast<std::int64_t>(digits) : static_cast<std::int64_t>(digits);
  return next;
}

const char* scan(const char* next, const char* end, double& value) {
  const auto read = fast_float::from_chars(next, end, value);
  if (read.ec != std::errc{}) return nullptr;
  // Zero has a sign only as a real, and infinity is right only if it is spelled out.
  const bool usual = std::abs(value) < 0x1p53 && (value != 0 || *next != '-');
  if (usual) return read.ptr;
  const std::string_view cell(next, static_cast<std::size_t>(read.ptr - next));
  return parse_number(cell).kind == Number::real ? read.ptr : nullptr;
}

template <class T>
bool scan_row(std::string_view row, char separator, T* values, std::size_t width) {
  const char* next = row.data();
  const char* const end = next + row.size();
  const auto skip_spaces = [&] {
    while (next != end && *next == ' ') ++next;
  };
  for (std::size_t k = 0; k < width; ++k) {
    skip_spaces();
    next = scan(next, end, values[k]);
    if (next == nullptr) return false;
    if (next == end) return k + 1 == width;
    if (*next++ != separator) return false;
  }
  skip_spaces();
  return next == end;
}

struct Storage {
  GrowingBuffer values;             // int64 until the first real, and double from then on.
  std::vector<std::uint8_t> walls;  // Ends at the last wall until the table is finished.
};

class Builder {
 public:
  explicit Builder(Text& text) : text_(text) {}

  void reserve(std::size_t cells) { storage_.values.reserve(cells * sizeof(double)); }
  bool add_regular_row(std::string_view row, char separator, std::size_t width);
  bool add_cell(const Field& field);
  void add_nan();
  [[nodiscard]] std::int64_t size() const { return storage_.values.size<double>(); }
  Grid finish(const Dimensions& shape);

 private:
  void turn_floating();
  void note_marks(std::string_view cell);
  void warn();
  void square_triangle(std::size_t rows);

  Text& text_;
  Storage storage_;
  bool floating_ = false;
  // The first cell of each kind that may call for a warning.
  std::string_view inexact_;
  std::string_view after_thousands_space_;
  std::string_view with_point_;
  std::string_view with_decimal_comma_;
  std::string_view with_doubtful_comma_;
};

bool Builder::add_regular_row(std::string_view row, char separator, std::size_t width) {
  if (width > row.size()) return false;
  GrowingBuffer& values = storage_.values;
  const bool read = floating_ ? scan_row(row, separator, values.room<double>(width), width)
                              : scan_row(row, separator, values.room<std::int64_t>(width), width);
  if (!read) return false;
  values.keep<double>(width);
  if (floating_ && with_point_.empty()) {
    if (const auto at = row.find('.'); at != std::string_view::npos) with_point_ = row.substr(at);
  }
  return true;
}

bool Builder::add_cell(const Field& field) {
  const Number number = parse_number(field.text, field.decimal_comma);
  if (number.kind == Number::invalid || number.kind == Number::too_large) return false;
  if (after_thousands_space_.empty() && follows_thousands_space(text_.content(), field.text)) {
    after_thousands_space_ = field.text;
  }
  if (number.kind == Number::wall) {
    storage_.walls.resize(storage_.values.size<double>());
    storage_.walls.push_back(1);
  } else if (number.kind == Number::real) {
    if (!floating_) turn_floating();
    note_marks(field.text);
  } else if (inexact_.empty() && !fits_double(number.whole)) {
    inexact_ = field.text;
  }
  if (floating_) {
    storage_.values.push(number.value);
  } else {
    storage_.values.push(number.whole);
  }
  return true;
}

void Builder::add_nan() {
  if (!floating_) turn_floating();
  storage_.values.push(std::numeric_limits<double>::quiet_NaN());
}

void Builder::turn_floating() {
  floating_ = true;
  char* cell = storage_.values.data<char>();
  for (std::size_t k = storage_.values.size<double>(); k > 0; --k, cell += sizeof(double)) {
    std::int64_t whole = 0;
    std::memcpy(&whole, cell, sizeof whole);
    const auto value = static_cast<double>(whole);
    std::memcpy(cell, &value, sizeof value);
  }
}

void Builder::note_marks(std::string_view cell) {
  const std::size_t mark = cell.find_first_of(".,");
  if (mark == std::string_view::npos) return;
  if (cell[mark] == '.') {
    if (with_point_.empty()) with_point_ = cell.substr(mark);
    return;
  }
  std::string_view& first =
      could_be_thousands(cell, ',') ? with_doubtful_comma_ : with_decimal_comma_;
  if (first.empty()) first = cell;
}

void Builder::warn() {
  if (!after_thousands_space_.empty()) {
    text_.warn(after_thousands_space_, "read ", quote(after_thousands_space_),
               " as a cell of its own; if the space before it separates thousands, remove it");
  }
  if (floating_ && !inexact_.empty()) {
    text_.warn(inexact_, "rounded ", quote(inexact_), ", as other cells are floating");
  }
  if (!with_doubtful_comma_.empty() && (with_decimal_comma_.empty() || !with_point_.empty())) {
    text_.warn(with_doubtful_comma_, "read the comma in ", quote(with_doubtful_comma_),
               " as a decimal comma; if it separates thousands, remove it");
  } else if (!with_decimal_comma_.empty() && !with_point_.empty()) {
    text_.warn(with_point_, "read this as a decimal point, though ", quote(with_decimal_comma_),
               " has a decimal comma; if it separates thousands, remove it");
  }
}

// Gives every row the last one's length, with walls past the diagonal.
void Builder::square_triangle(std::size_t rows) {
  Storage square{.values = {}, .walls = std::vector<std::uint8_t>(rows * rows, 1)};
  const std::size_t stride = rows * sizeof(double);
  char* const values = square.values.room<char>(rows * stride);
  std::memset(values, 0, rows * stride);
  storage_.walls.resize(storage_.values.size<double>());
  for (std::size_t row = 0, first = 0; row < rows; first += ++row) {
    std::memcpy(values + (row * stride), storage_.values.data<double>() + first,
                (row + 1) * sizeof(double));
    std::copy_n(&storage_.walls[first], row + 1, &square.walls[row * rows]);
  }
  storage_ = std::move(square);
}

Grid Builder::finish(const Dimensions& shape) {
  warn();
  if (shape.triangle && shape.rows > 1) square_triangle(static_cast<std::size_t>(shape.rows));
  const std::int64_t cells = shape.rows * shape.cols;
  const bool walled = !storage_.walls.empty();
  if (walled) storage_.walls.resize(static_cast<std::size_t>(shape.grids * cells));
  const auto storage = std::make_shared<Storage>(std::move(storage_));
  Grid grid;
  grid.batch = shape.batch;
  for (std::int64_t k = 0; k < shape.grids; ++k) {
    GridView view(storage->values.data<double>() + (k * cells), shape.rows, shape.cols);
    if (!floating_) view.type = Type::int64;
    if (walled)
      view.walls = {.data = storage->walls.data() + (k * cells), .row_stride = shape.cols};
    grid.views.push_back(view);
  }
  grid.storage = storage;
  return grid;
}

// Such a file could as well be a board, whose score would be quite another.
void warn_of_digit_rows(Text& text, std::string_view rest) {
  const std::string_view first = trim(take_filled_line(rest));
  if (first.size() < 2 || !all_digits(first)) return;
  for (auto line = take_filled_line(rest); !line.empty(); line = take_filled_line(rest)) {
    if (trim(line).size() != first.size() || !all_digits(trim(line))) return;
  }
  text.warn(first, "read these equal rows of digits as a column of numbers; for one cell a ",
            "digit, pass ", text.word({Advice::format, "board"}), " (or else ",
            text.word({Advice::format, "table"}), ")");
}

// pandas heads a Series that has no name with 0, and writes a zero among floats as 0.0.
void warn_of_series_header(Text& text) {
  std::string_view rest = text.content();
  const std::string_view first = trim(take_filled_line(rest));
  if (first != "0" || take_filled_line(rest).find('.') == std::string_view::npos) return;
  text.warn(first,
            "read \"0\" as a frame; if it is the header that pandas writes, remove it or pass ",
            text.word(Advice::header), " (or else ", text.word(Advice::no_header), ')');
}

Dimensions read_separated(Text& text, const LoadOptions& options, Builder& builder) {
  const Layout layout = find_layout(text, options, number_cells);
  builder.reserve(likely_cells(layout));
  const auto regular_row = [&](std::string_view row, std::int64_t width) {
    return builder.add_regular_row(row, layout.dialect.separator, static_cast<std::size_t>(width));
  };
  const auto cell = [&](const Field& field) { return builder.add_cell(field); };
  const std::int64_t rows = read_rows(text, layout, number_cells, {regular_row, cell});
  const std::int64_t cols = layout.triangle ? rows : layout.width;
  check_size(text, layout.heading, rows, cols, cols > 1);
  if (!options.format) warn_of_digit_rows(text, layout.heading.rest);
  return {.rows = rows, .cols = cols, .triangle = layout.triangle};
}

// A flat list that breaks its line with no comma, and early, is more like MATLAB's than NumPy's.
void warn_of_broken_row(Text& text, std::string_view list) {
  constexpr std::size_t numpy_wraps_after = 50;
  const std::string_view first = trim(take_line(list));
  if (first.size() < 2 || first.size() > numpy_wraps_after || !is_digit(first.back()) ||
      trim_front(list).starts_with(']'))
    return;
  text.warn(first, "read these lines as one row; if each is a row, end it with a semicolon");
}

Dimensions read_nested(Text& text, const LoadOptions& options, const Opening& opening,
                       Builder& builder) {
  const Heading heading{.rest = opening.bracket,
                        .size = read_preamble(text, opening.line, options.header != false)};
  const Dimensions shape =
      for_each_nested(text, opening, options.rules == "triangle", [&](const Field& field) {
        if (!builder.add_cell(field)) text.fail(field.text, number_fault(field.text));
      });
  warn_of_thousands(text, find_thousands_commas(opening.bracket));
  if (shape.rows == 1 && !shape.batch) warn_of_broken_row(text, opening.bracket);
  check_size(text, heading, shape.rows, shape.cols, shape.cols > 1);
  return shape;
}

}  // namespace

Grid read_table(Text& text, const LoadOptions& options) {
  Builder builder(text);
  const auto opening = find_opening(text.content());
  return builder.finish(opening ? read_nested(text, options, *opening, builder)
                                : read_separated(text, options, builder));
}

Grid read_wrapped_table(Text& text, std::string_view rest, std::string_view separator,
                        const Dimensions& shape) {
  Builder builder(text);
  const std::int64_t cells = shape.rows * shape.cols;
  builder.reserve(std::min<std::size_t>(cells, rest.size() / 2));
  const char mark = separator.empty() ? ' ' : separator[0];
  while (!rest.empty()) {
    text.reached(rest);
    std::string_view line = trim(take_line(rest));
    if (builder.size() + shape.cols <= cells && builder.add_regular_row(line, mark, shape.cols))
      continue;
    while (!trim_front(line).empty()) {
      if (take(line, mark)) continue;
      const std::string_view cell = take_token(line, separator);
      if (builder.size() == cells)
        text.fail(cell, "this is past the ", shape.rows, " x ", shape.cols,
                  " cells that the header gives");
      if (!builder.add_cell({.text = cell, .decimal_comma = true}))
        text.fail(cell, number_fault(cell));
    }
  }
  if (builder.size() < cells) {
    text.fail(end_of(trim(text.content())), "the file is cut short: it has ", builder.size(),
              " of the ", shape.rows, " x ", shape.cols, " cells that the header gives");
  }
  return builder.finish(shape);
}

Grid read_series_table(Text& text, const LoadOptions& options, bool many) {
  Builder builder(text);
  const Layout layout = find_layout(text, options, sample_cells, many);
  std::vector<std::int64_t> starts{0};
  const auto regular_row = [&](std::string_view row, std::int64_t width) {
    return width > 0 &&
           builder.add_regular_row(row, layout.dialect.separator, static_cast<std::size_t>(width));
  };
  const auto cell = [&](const Field& field) {
    if (!is_missing(field.text)) return is_sample(field) && builder.add_cell(field);
    builder.add_nan();
    return true;
  };
  const auto end_row = [&] {
    if (many) starts.push_back(builder.size());
  };
  const std::int64_t rows = read_rows(text, layout, sample_cells, {regular_row, cell, end_row});
  if (!many) {
    check_size(text, layout.heading, rows, layout.width, false);
    if (!options.header) warn_of_series_header(text);
    return builder.finish({.rows = rows, .cols = layout.width});
  }
  Grid grid = builder.finish({.rows = builder.size(), .cols = 1});
  grid.views.resize(rows, GridView(grid.views[0]));
  for (std::int64_t row = 0; row < rows; ++row) {
    GridView& view = grid.views[row];
    view.data = static_cast<const double*>(view.data) + starts[row];
    view.rows = starts[row + 1] - starts[row];
  }
  return grid;
}

}  // namespace gridwalk::detail

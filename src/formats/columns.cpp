#include "formats/columns.hpp"

#include <algorithm>
#include <cstring>
#include <memory>

#include "base/interval.hpp"
#include "cells/stored.hpp"
#include "formats/fields.hpp"
#include "formats/reading.hpp"

namespace gridwalk::detail {
namespace {

// "3", "2-4", "2-" or "-4", as `cut` reads them. Nothing if that is not within the width.
std::optional<Interval> numbered(std::string_view choice, std::int64_t width) {
  const auto number = [](std::string_view word, std::int64_t absent) {
    return word.empty() ? absent : all_digits(word) ? parse_number(word).whole : 0;
  };
  const std::size_t dash = choice.find('-');
  const std::int64_t first = number(choice.substr(0, dash), 1);
  const std::int64_t last =
      dash == std::string_view::npos ? first : number(choice.substr(dash + 1), width);
  if (choice.empty() || choice == "-" || first < 1 || first > last || last > width)
    return std::nullopt;
  return Interval{first - 1, last};
}

// The columns that have this name: in this letter case, or else in any.
std::vector<std::int64_t> named(std::string_view choice, Lines header, std::int64_t first_column) {
  std::vector<std::int64_t> found;
  for (const bool any_case : {false, true}) {
    for (const Line& line : header) {
      std::int64_t column = first_column;
      for (Fields fields(line.text, line.separator); const auto name = fields.next(); ++column) {
        if (any_case ? equal_in_any_case(*name, choice) : *name == choice) found.push_back(column);
      }
      if (!found.empty()) return found;
    }
  }
  return found;
}

// The place of each of `width` columns among the choices. Throws an Error that has no place.
std::vector<std::int32_t> places_of(const std::vector<std::string>& choices, std::int64_t width,
                                    Lines header, std::int64_t first_column) {
  std::vector<std::int32_t> places(width, Layout::unread);
  std::int32_t kept = 0;
  for (const std::string& choice : choices) {
    std::optional<Interval> columns = numbered(choice, width);
    const std::vector<std::int64_t> found =
        columns ? std::vector<std::int64_t>{} : named(choice, header, first_column);
    if (found.size() > 1) {
      fail("columns ", found[0] + 1, " and ", found[1] + 1, " are both named ", quote(choice),
           "; choose one by its number");
    }
    if (!found.empty()) columns = width == 1 ? Interval{0, 1} : Interval{found[0], found[0] + 1};
    if (width == 1 && !header.empty() && equal_in_any_case(trim(header.back().text), choice))
      columns = {0, 1};
    if (!columns) {
      fail(
          "there is no column ", quote(choice), "; the columns are 1 to ", width,
          header.empty() ? ", and have no names" : concat(", under ", quote(trim(header[0].text))));
    }
    places.resize(std::max<std::int64_t>(std::ssize(places), columns->end), Layout::unread);
    for (std::int64_t column = columns->begin; column < columns->end; ++column) {
      if (places[column] >= 0) fail("column ", column + 1, " is chosen twice");
      places[column] = kept++;
    }
  }
  return places;
}

}  // namespace

void keep_columns(const Text& text, const std::vector<std::string>& choices, Layout& layout) {
  const Heading& heading = layout.heading;
  std::vector<Line> header = heading.header;
  if (header.empty() && heading.comment) header = {*heading.comment};
  // A separator at the end of each line makes no column, unless the header names it.
  std::int64_t width =
      std::min(std::ranges::max(heading.rows, {}, &Line::filled).filled, heading.width);
  if (!header.empty() && layout.dialect.separator != ' ') width = std::max(width, header[0].filled);
  try {
    layout.places = places_of(choices, width, header, heading.short_header ? 1 : 0);
  } catch (const Error& error) {
    text.fail(trim(header.empty() ? layout.rest : header[0].text), error.what());
  }
  layout.open_ended = (layout.ragged || layout.triangle) && choices.back().ends_with('-');
  if (!layout.open_ended)
    layout.places.resize(std::max<std::int64_t>(std::ssize(layout.places), heading.width),
                         Layout::unread);
  layout.width = std::ranges::max(layout.places) + 1;
}

std::vector<std::string> names_of_columns(const Layout& layout) {
  const Heading& heading = layout.heading;
  if (heading.header.empty() && (!heading.comment || heading.comment->numbers > 0)) return {};
  std::vector<std::string> names(layout.width);
  Fields fields(heading.header.empty() ? heading.comment->text : heading.header[0].text,
                layout.dialect.separator);
  for (std::int64_t column = heading.short_header ? 1 : 0; const auto name = fields.next();
       ++column) {
    if (const auto place = layout.place_of(column); place >= 0 && place < layout.width)
      names[place] = *name;
  }
  return names;
}

void keep_columns(std::string_view name, const std::vector<std::string>& choices, Grid& grid) {
  std::vector<std::int32_t> places;
  try {
    places = places_of(choices, grid.views[0].cols, {}, 0);
  } catch (const Error& error) {
    fail(escaped(name), ": ", error.what());
  }
  const std::int64_t cols = std::ranges::max(places) + 1;
  const std::int64_t size = size_of(grid.views[0].type);
  const std::int64_t cells = grid.views[0].rows * cols;
  const std::int64_t count = std::ssize(grid.views) * cells;
  const bool walled = grid.views[0].walls.data != nullptr;
  // The values, then any walls.
  const auto kept = std::make_shared<std::vector<std::uint8_t>>(count * (size + (walled ? 1 : 0)));
  std::uint8_t* values = kept->data();
  std::uint8_t* walls = walled ? values + count * size : nullptr;
  for (GridView& view : grid.views) {
    for (std::int64_t row = 0; row < view.rows; ++row) {
      for (std::int64_t col = 0; col < view.cols; ++col) {
        if (places[col] < 0) continue;
        const std::int64_t index = row * cols + places[col];
        std::memcpy(values + index * size, address_of(view, row, col), size);
        if (walled) walls[index] = is_masked(view.walls, row, col);
      }
    }
    view.data = values;
    view.cols = cols;
    view.row_stride = cols * size;
    view.col_stride = size;
    view.walls = {.data = walls, .row_stride = static_cast<std::ptrdiff_t>(cols)};
    values += cells * size;
    if (walled) walls += cells;
  }
  facts_of(grid).storage = {kept};
  grid.check_file = nullptr;
}

}  // namespace gridwalk::detail

// Writes random tables as people and programs save them, and expects the same cells back.
#include <gtest/gtest.h>

#include <algorithm>
#include <random>

#include "base/message.hpp"
#include "reading.hpp"

namespace gridwalk::test {
namespace {

using detail::concat;
using Row = std::vector<std::string>;

class Writer {
 public:
  explicit Writer(unsigned seed) : random_(seed) {}

  /// Fills `file`, and returns its cells as `describe` gives them.
  std::string write(std::string& file) {
    std::string cells = "table";
    std::vector<Row> table = numbers(cells);
    if (header_) table.insert(table.begin(), names(table[0].size()));
    add_other_columns(table);
    if (one_in(2))
      file += padded(pick({"Scores for the month of May 2024",
                           "Messwerte f\u00FCr M\u00E4rz und f\u00FCr April, mit Pausen"}),
                     table) +
              empty_row(table);
    if (one_in(4)) file += "# made by the second of our loggers" + ending_;
    for (const Row& row : table) {
      file += joined(row);
      if (separator_ == "|" && header_ && &row == table.data()) file += "|---|---|" + ending_;
      if (one_in(8)) file += empty_row(table);
    }
    if (one_in(6)) file += ending_ + "Source: our own and other measurements" + ending_;
    file = encoded(file);
    return cells;
  }

 private:
  bool one_in(unsigned count) { return random_() % count == 0; }
  std::string pick(const Row& choices) { return choices[random_() % choices.size()]; }

  // The first two rows start alike and with a fraction, so no table has a second reading.
  std::vector<Row> numbers(std::string& cells) {
    const bool comma = separator_ != "," && separator_ != " " && one_in(2);
    const std::string group = separator_ == ";" ? pick({"", "\u00A0", comma ? "." : ","}) : "";
    std::vector<Row> table(2 + random_() % (one_in(10) ? 150 : 4), Row(2 + random_() % 3));
    for (std::size_t row = 0; row < table.size(); ++row) {
      for (std::size_t col = 0; col < table[row].size(); ++col) {
        const bool first = row < 2 && col == 0;
        const unsigned whole = first ? 3 : random_() % (one_in(3) ? 100'000 : 10);
        const std::string fraction = first ? "5" : pick({"", "", "5", "25", "125"});
        const std::string sign = whole > 0 && !first && one_in(4) ? "-" : "";
        std::string digits = concat(whole);
        cells += concat(row > 0 && col == 0 ? '/' : ' ', sign, digits, fraction.empty() ? "" : ".",
                        fraction);
        if (digits.size() > 3) digits.insert(digits.size() - 3, group);
        table[row][col] = concat(sign, digits, fraction.empty() ? "" : comma ? "," : ".", fraction);
      }
    }
    return table;
  }

  Row names(std::size_t count) {
    Row row = one_in(2) ? Row{"x", "y", "z", "w"} : Row{"V1", "H\u00F6he", "a_x", "2nd"};
    row.resize(count);
    return row;
  }

  void add_other_columns(std::vector<Row>& table) {
    const auto add = [&](std::size_t column, const std::string& name, const auto& cell) {
      for (std::size_t k = 0; k < table.size(); ++k) {
        table[k].insert(table[k].begin() + static_cast<std::ptrdiff_t>(column),
                        header_ && k == 0 ? name : cell(k));
      }
    };
    const bool spaced = separator_ == " ";
    if (one_in(2)) {
      const std::string spelling =
          spaced ? pick({"2024-03-", "3/1/", "09:"})
                 : pick({"2024-03-", "3/1/", "01.03.20", "2024-03-01T09:30:", "1 Mar 20", "March ",
                         "2024-W"});
      add(random_() % (table[0].size() + 1), "when",
          [&](std::size_t k) { return concat(spelling, 10 + k % 20); });
    }
    if (header_ && one_in(2))
      add(random_() % (table[0].size() + 1), "name",
          [&](std::size_t) { return pick({"ann", "B7", "Zo\u00EB"}); });
    if (header_ && !spaced && one_in(3))
      add(table[0].size(), "note",
          [&](std::size_t) { return pick({"", "NA", "late, by 5 minutes", "fine; 2 left"}); });
    if (header_ && !spaced && one_in(3))
      add(0, pick({"", "Unnamed: 0"}), [](std::size_t k) { return concat(k - 1); });
  }

  std::string joined(const Row& row) const {
    std::string line = separator_ == "|" ? "|" : "";
    for (const std::string& cell : row) {
      const bool quoted = quote_all_ || cell.find(separator_) != std::string::npos;
      line += concat(quoted ? "\"" : "", cell, quoted ? "\"" : "",
                     &cell != &row.back() || separator_ == "|" ? separator_ : "");
    }
    return line + ending_;
  }

  // A spreadsheet gives every line as many separators as the widest has.
  std::string padded(const std::string& text, const std::vector<Row>& table) const {
    if (!sheet_) return text + ending_;
    Row row(table[0].size());
    row[0] = text;
    return joined(row);
  }

  std::string empty_row(const std::vector<Row>& table) const { return padded("", table); }

  // The text has no character above U+07FF.
  std::string encoded(const std::string& text) {
    const unsigned unit = std::stoi(pick({"0", "0", "0", "1", "2", "4"}));
    if (unit == 0) return one_in(3) ? "\uFEFF" + text : text;
    const bool big_endian = one_in(2);
    std::string bytes;
    const auto put = [&](unsigned code) {
      for (unsigned k = 0; k < unit; ++k)
        bytes += static_cast<char>(code >> 8 * (big_endian ? unit - 1 - k : k));
    };
    if (unit > 1) put(0xFEFF);
    for (std::size_t k = 0; k < text.size(); ++k) {
      const unsigned lead = static_cast<unsigned char>(text[k]);
      put(lead < 0x80 ? lead : (lead & 0x1F) << 6 | (text[++k] & 0x3F));
    }
    return bytes;
  }

  std::mt19937 random_;
  std::string separator_ = pick({",", ";", "\t", " ", "|"});
  std::string ending_ = pick({"\n", "\r\n", "\r"});
  bool header_ = !one_in(3);
  bool quote_all_ = separator_ != "|" && one_in(5);
  bool sheet_ = separator_ != " " && separator_ != "|" && one_in(2);
};

TEST(Dress, ChangesNoCell) {
  for (unsigned seed = 0; seed < 4000 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    std::string file;
    const std::string cells = Writer(seed).write(file);
    check({{file, cells}});
    check({{file, cells}}, {}, "<text>", detail::Content::sequence);
  }
}

}  // namespace
}  // namespace gridwalk::test

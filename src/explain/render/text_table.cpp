#include "explain/render/text_table.hpp"

#include <algorithm>
#include <vector>

#include "base/message.hpp"
#include "explain/render/wording.hpp"
#include "model/words.hpp"

namespace gridwalk::detail {
namespace {

std::string padded(const std::string& text, int width) {
  return std::string(std::max(width - columns_of(text), 0), ' ') + text;
}

void add_line(std::string& text, std::string line) {
  line.erase(line.find_last_not_of(' ') + 1);
  text += line + '\n';
}

// What stands in a cell's place, and in the gaps to its right, below it, and between those two.
struct Marks {
  bool visited = false;
  char beside = ' ';
  char below = ' ';
  char corner = ' ';
};

std::vector<Marks> mark_route(const Explanation& explanation, bool arrows) {
  std::vector<Marks> marks(explanation.cells.size());
  if (!explanation.best) return marks;
  const auto at = [&](Cell cell) -> Marks& {
    return marks[index_of(explanation.problem.grid, cell)];
  };
  const auto put = [](char& gap, char mark, char both) {
    gap = gap == ' ' || gap == mark ? mark : both;
  };
  const Route& route = explanation.best->route;
  for (std::size_t k = 0; k < route.size(); ++k) {
    at(route[k]).visited = true;
    if (k == 0 || !arrows) continue;
    const int drow = route[k].row - route[k - 1].row;
    const int dcol = route[k].col - route[k - 1].col;
    if (std::max(std::abs(drow), std::abs(dcol)) != 1) continue;
    Marks& gaps = at({route[k].row - std::max(drow, 0), route[k].col - std::max(dcol, 0)});
    if (drow == 0) {
      put(gaps.beside, dcol > 0 ? '>' : '<', '=');
    } else if (dcol == 0) {
      put(gaps.below, drow > 0 ? 'v' : '^', '|');
    } else {
      put(gaps.corner, drow == dcol ? '\\' : '/', 'X');
    }
  }
  return marks;
}

}  // namespace

std::string paragraph(std::string_view words) {
  std::string text = "\n";
  int used = 0;
  for (const std::string_view word : split_words(words, ' ')) {
    const int width = columns_of(word);
    if (used > 0) text += used + 1 + width > page_width ? '\n' : ' ';
    used = text.back() == '\n' ? width : used + 1 + width;
    text += word;
  }
  return text + '\n';
}

std::string text_table(const Explanation& explanation,
                       const std::function<std::string(Cell)>& entry, bool arrows, bool colour) {
  const auto rows = static_cast<int>(explanation.problem.grid.rows);
  const auto cols = static_cast<int>(explanation.problem.grid.cols);
  const std::vector<Marks> marks = mark_route(explanation, arrows);
  std::vector<std::string> entries;
  int width = columns_of(concat(cols - 1));
  all_cells(explanation.problem.grid).for_each([&](Cell cell) {
    width = std::max(width, columns_of(entries.emplace_back(entry(cell))));
  });
  const int margin = columns_of(concat(rows - 1)) + 2;
  // A contest's largest board stays in one piece, which a window of 132 columns holds.
  const int room = cols <= 20 && margin + cols * (width + 3) < 132 ? 132 : page_width;
  const int strip = std::max((room - margin - 1) / (width + 3), 1);

  std::string text;
  for (int first = 0; first < cols; first += strip) {
    const int last = std::min(first + strip, cols);
    std::string heading = padded("", margin);
    for (int col = first; col < last; ++col) heading += padded(concat(col), width + 2) + ' ';
    text += '\n';
    add_line(text, colour ? concat("\x1b[2m", heading, "\x1b[0m") : heading);
    for (int row = 0; row < rows; ++row) {
      std::string line = padded(concat(row), margin) + ' ';
      if (colour) line = concat("\x1b[2m", line, "\x1b[0m");
      std::string gaps = padded("", margin + 1);
      for (int col = first; col < last; ++col) {
        const Marks& mark = marks[row * cols + col];
        const std::string shown = padded(entries[row * cols + col], width);
        if (mark.visited) {
          line += concat(colour ? "\x1b[1;32m[" : "[", shown, colour ? "]\x1b[0m" : "]");
        } else {
          line += concat(' ', shown, ' ');
        }
        line += mark.beside;
        gaps += concat(padded("", width), mark.below, ' ', mark.corner);
      }
      add_line(text, line);
      if (arrows && explanation.best && row + 1 < rows) add_line(text, gaps);
    }
  }
  return text;
}

}  // namespace gridwalk::detail

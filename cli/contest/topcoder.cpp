#include "topcoder.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "base/message.hpp"
#include "formats/text.hpp"

namespace gridwalk::cli {
namespace {

// As on TopCoder, the members start at zero. The class may be too large for the stack.
constexpr std::string_view cpp_main = R"(
#include <iostream>
#include <string>
#include <utility>
#include <vector>
int main() {
  int gridwalk_rows = 0, gridwalk_cols = 0;
  std::cin >> gridwalk_rows >> gridwalk_cols;
  std::vector<std::string> gridwalk_board(gridwalk_rows);
  for (std::string& gridwalk_row : gridwalk_board) std::cin >> gridwalk_row;
  static MarbleCollectionGame gridwalk_game;
  std::cout << gridwalk_game.collectMarble(gridwalk_board) << '\n';
  return 0;
}
)";

constexpr std::string_view java_main = R"(
class GridwalkMain {
  public static void main(String[] arguments) throws Exception {
    java.util.Scanner input = new java.util.Scanner(System.in);
    String[] board = new String[Integer.parseInt(input.next())];
    input.next();
    for (int row = 0; row < board.length; ++row) board[row] = input.next();
    System.out.println(new MarbleCollectionGame().collectMarble(board));
  }
}
)";

constexpr std::string_view python_main = R"(
print(MarbleCollectionGame().collectMarble(tuple(__import__("sys").stdin.read().split()[2:])))
)";

bool has(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

std::string without_cuts(std::string_view text) {
  std::string kept;
  for (bool cutting = false; !text.empty();) {
    const std::string_view line = detail::take_line(text);
    const bool begins = has(line, "BEGIN CUT HERE") || has(line, "CUT begin");
    if (!cutting && !begins) kept += line;
    kept += '\n';
    cutting = (cutting || begins) && !has(line, "END CUT HERE") && !has(line, "CUT end");
  }
  return kept;
}

// Names, and single characters of anything else. Comments and quoted text are left out.
std::vector<std::string_view> tokens_of(std::string_view text, std::string_view line_comment) {
  const auto is_name = [](char c) {
    return detail::is_letter(c) || detail::is_digit(c) || c == '_' || c == '$' ||
           !detail::is_ascii(c);
  };
  const auto skip_past = [&](std::size_t from, std::string_view end) {
    const std::size_t at = text.find(end, from);
    text.remove_prefix(at == std::string_view::npos ? text.size() : at + end.size());
  };
  std::vector<std::string_view> tokens;
  while (!(text = detail::trim_front(text)).empty()) {
    if (text.starts_with(line_comment)) {
      detail::take_line(text);
    } else if (text.starts_with("/*")) {
      skip_past(2, "*/");
    } else if (text.starts_with(R"(""")") || text.starts_with("'''")) {
      skip_past(3, text.substr(0, 3));
    } else if (text[0] == '"' || text[0] == '\'') {
      std::size_t end = 1;
      while (end < text.size() && text[end] != text[0] && text[end] != '\n')
        end += text[end] == '\\' ? 2 : 1;
      text.remove_prefix(std::min(end + 1, text.size()));
    } else {
      const auto length =
          std::max<std::size_t>(std::ranges::find_if_not(text, is_name) - text.begin(), 1);
      tokens.push_back(text.substr(0, length));
      text.remove_prefix(length);
    }
  }
  return tokens;
}

// The text without its cuts, if that holds the class and is no program of its own.
std::optional<std::string> bare_class(std::string_view text, std::string_view line_comment) {
  std::string kept = without_cuts(text);
  const std::vector<std::string_view> tokens = tokens_of(kept, line_comment);
  const auto uses = [&](std::string_view name) { return std::ranges::count(tokens, name) > 0; };
  if (!uses("MarbleCollectionGame") || !uses("collectMarble")) return std::nullopt;
  if (line_comment == "#") {
    const bool reads = uses("input") || uses("stdin") || uses("open") || uses("fileinput");
    return reads ? std::nullopt : std::optional(kept);
  }
  for (std::size_t k = 1; k < tokens.size(); ++k) {
    if (tokens[k - 1] == "main" && tokens[k] == "(") return std::nullopt;
  }
  return kept;
}

}  // namespace

std::optional<std::string> with_cpp_main(std::string_view text) {
  const std::optional<std::string> kept = bare_class(text, "//");
  return kept ? std::optional(detail::concat(*kept, cpp_main)) : std::nullopt;
}

std::optional<std::string> with_python_main(std::string_view text) {
  const std::optional<std::string> kept = bare_class(text, "#");
  return kept ? std::optional(detail::concat(*kept, python_main)) : std::nullopt;
}

JavaProgram as_java_program(std::string_view text) {
  const std::optional<std::string> kept = bare_class(text, "//");
  JavaProgram program{kept ? detail::concat(*kept, java_main) : std::string(text), "", ""};
  const std::vector<std::string_view> tokens = tokens_of(program.text, "//");
  std::string package;
  std::string_view outer_class;
  bool is_public = false;
  int depth = 0;
  for (std::size_t k = 0; k + 1 < tokens.size(); ++k) {
    const std::string_view token = tokens[k];
    depth += (token == "{" ? 1 : 0) - (token == "}" ? 1 : 0);
    if (depth == 1 && token == "void" && tokens[k + 1] == "main" &&
        (program.main_class.empty() || outer_class == program.public_class)) {
      program.main_class = detail::concat(package, package.empty() ? "" : ".", outer_class);
    }
    if (depth > 0) continue;
    while (token == "package" && k + 1 < tokens.size() && tokens[++k] != ";") package += tokens[k];
    is_public |= token == "public";
    if (token != "class" && token != "interface" && token != "enum" && token != "record") continue;
    outer_class = tokens[k + 1];
    if (std::exchange(is_public, false)) program.public_class = outer_class;
  }
  return program;
}

}  // namespace gridwalk::cli

#include "topcoder.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "base/message.hpp"
#include "formats/text.hpp"

namespace gridwalk::cli {
namespace {

using Tokens = std::vector<std::string_view>;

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
    const bool begins =
        has(line, "BEGIN CUT HERE") || has(line, "CUT begin") || has(line, "BEGIN KAWIGIEDIT");
    const bool ends =
        has(line, "END CUT HERE") || has(line, "CUT end") || has(line, "END KAWIGIEDIT");
    if (!cutting && !begins) kept += line;
    kept += '\n';
    cutting = (cutting || begins) && !ends;
  }
  return kept;
}

// Names, and single characters of anything else. Comments and quoted text are left out.
Tokens tokens_of(std::string_view text, std::string_view line_comment) {
  const auto is_name = [](char c) {
    return detail::is_letter(c) || detail::is_digit(c) || c == '_' || c == '$' ||
           !detail::is_ascii(c);
  };
  const auto skip_past = [&](std::size_t from, std::string_view end) {
    const std::size_t at = text.find(end, from);
    text.remove_prefix(at == std::string_view::npos ? text.size() : at + end.size());
  };
  Tokens tokens;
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

bool has(const Tokens& tokens, std::initializer_list<std::string_view> run) {
  // NOLINTNEXTLINE(modernize-use-ranges): Clang 14 cannot compile a subrange
  return std::search(tokens.begin(), tokens.end(), run.begin(), run.end()) != tokens.end();
}

bool has_class(const Tokens& tokens) {
  return has(tokens, {"MarbleCollectionGame"}) && has(tokens, {"collectMarble"});
}

// So that a macro such as `int` does not reach the main, or its headers. They use no name that
// starts with a capital, and one that starts with `_` may be a setting of the library.
std::string undefine_macros(const Tokens& tokens) {
  std::string lines;
  for (std::size_t k = 2; k < tokens.size(); ++k) {
    const std::string_view name = tokens[k];
    if (tokens[k - 2] == "#" && tokens[k - 1] == "define" && name[0] >= 'a' && name[0] <= 'z' &&
        name != "collectMarble")
      lines += detail::concat("\n#undef ", name);
  }
  return lines;
}

bool may_read(const Tokens& python) {
  return has(python, {"input"}) || has(python, {"stdin"}) || has(python, {"open"}) ||
         has(python, {"fileinput"});
}

// Whether Python puts the class to work. This looks at the text, as an f-string may hold the call.
bool calls_class(std::string_view text) {
  while (!text.empty()) {
    const std::string_view line = detail::trim(detail::take_line(text));
    if (line.starts_with("class ") || line.starts_with('#')) continue;
    if (has(line, "MarbleCollectionGame(") || has(line, "MarbleCollectionGame.collectMarble"))
      return true;
  }
  return false;
}

// A main that reads nothing is the author's test of the class.
bool is_java_program(const Tokens& tokens) {
  const auto opens_file = [](std::string_view name) {
    return name.starts_with("File") || name.ends_with("File");
  };
  return has(tokens, {"void", "main"}) &&
         (has(tokens, {"System", ".", "in"}) || has(tokens, {"System", ".", "*"}) ||
          std::ranges::any_of(tokens, opens_file));
}

std::string package_prefix(const Tokens& tokens) {
  if (tokens.empty() || tokens[0] != "package") return "";
  std::string prefix;
  for (std::size_t k = 1; k < tokens.size() && tokens[k] != ";"; ++k) prefix += tokens[k];
  return prefix + '.';
}

// Finds the public class, and the class whose main runs: the public one, or else the outermost.
void find_classes(const Tokens& tokens, JavaProgram& program) {
  Tokens scopes;  // For each open brace, the class that it belongs to, or nothing.
  std::string_view declared;
  std::size_t main_depth = tokens.size();
  bool is_public = false;
  for (std::size_t k = 0; k + 1 < tokens.size(); ++k) {
    const std::string_view token = tokens[k];
    if (token == "{") scopes.push_back(std::exchange(declared, {}));
    if (token == "}" && !scopes.empty()) scopes.pop_back();
    is_public |= token == "public" && scopes.empty();
    if (token == "class" || token == "interface" || token == "enum" || token == "record") {
      declared = tokens[k + 1];
      if (std::exchange(is_public, false)) program.public_class = declared;
    }
    if (token != "void" || tokens[k + 1] != "main" || scopes.empty()) continue;
    if (scopes.size() >= main_depth && scopes != Tokens{program.public_class}) continue;
    main_depth = scopes.size();
    program.main_class = scopes[0];
    for (std::size_t inner = 1; inner < scopes.size(); ++inner)
      program.main_class += detail::concat('$', scopes[inner]);
  }
}

}  // namespace

bool mentions_main(std::string_view text) {
  const std::string kept = without_cuts(text);
  return has(tokens_of(kept, "//"), {"main", "("});
}

bool is_bare_solution(std::string_view text, bool python) {
  const Tokens tokens = tokens_of(text, python ? "#" : "//");
  return has(tokens, {"class", "Solution"}) && !has_class(tokens) &&
         !(python ? may_read(tokens) : has(tokens, {"main"}));
}

std::optional<std::string> with_cpp_main(std::string_view text) {
  const std::string kept = without_cuts(text);
  const Tokens tokens = tokens_of(kept, "//");
  if (!has_class(tokens)) return std::nullopt;
  return detail::concat(kept, undefine_macros(tokens), cpp_main);
}

std::optional<std::string> with_python_main(std::string_view text) {
  const std::string kept = without_cuts(text);
  const Tokens tokens = tokens_of(kept, "#");

  if (!has_class(tokens) || (may_read(tokens) && calls_class(kept))) return std::nullopt;
  return detail::concat(kept, python_main);
}

JavaProgram as_java_program(std::string_view text) {
  const std::string kept = without_cuts(text);
  const Tokens kept_tokens = tokens_of(kept, "//");
  const bool bare = has_class(kept_tokens) && !is_java_program(kept_tokens);
  JavaProgram program{bare ? detail::concat(kept, java_main) : std::string(text), "", ""};
  const Tokens tokens = tokens_of(program.text, "//");
  find_classes(tokens, program);
  if (bare) program.main_class = "GridwalkMain";
  if (!program.main_class.empty()) program.main_class.insert(0, package_prefix(tokens));
  return program;
}

}  // namespace gridwalk::cli

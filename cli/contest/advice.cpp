#include "advice.hpp"

#include <filesystem>

#include "base/bytes.hpp"
#include "base/message.hpp"
#include "formats/text.hpp"

namespace gridwalk::cli {
namespace {

using detail::concat;

// Nothing if it is no file of a solution's size, or cannot be read.
detail::Bytes code_in(const std::string& file) {
  std::error_code error;
  if (std::filesystem::file_size(file, error) > 16 << 20 || error) return {};
  try {
    return detail::read_bytes(file);
  } catch (const Error&) {
    return {};
  }
}

// The first name with one of these endings that stands as a string, in source or in compiled code.
std::string_view file_named_in(std::string_view code,
                               std::initializer_list<std::string_view> endings) {
  const auto is_edge = [](char c) { return c == '"' || c == '\'' || c == '\0'; };
  const auto is_name = [](char c) {
    return detail::is_letter(c) || detail::is_digit(c) || c == '_' || c == '-';
  };
  for (const std::string_view ending : endings) {
    for (auto at = code.find(ending); at != std::string_view::npos;
         at = code.find(ending, at + 1)) {
      std::size_t begin = at;
      while (begin > 0 && is_name(code[begin - 1])) --begin;
      const std::size_t end = at + ending.size();
      const bool named = begin < at || ending[0] != '.';
      if (named && begin > 0 && end < code.size() && is_edge(code[begin - 1]) && is_edge(code[end]))
        return code.substr(begin, end - begin);
    }
  }
  return {};
}

std::string_view input_of(const Game& game) {
  if (game.has_cards()) return "N, then N rows of N cards";
  return game.grid ? "ROWS COLS, then the rows of numbers" : "ROWS COLS, then the rows";
}

}  // namespace

void check_script(const Program& program) {
  const detail::Bytes code = code_in(find_program(program.words[0]));
  const std::string_view first = code.content.substr(0, code.content.find('\n'));
  if (!first.starts_with("#!") || !first.ends_with('\r')) return;
  detail::fail("cannot run ", detail::escaped(program.words[0]),
               ": its first line ends in CRLF, as Windows saves it, so the system looks for ",
               detail::quote(first.substr(2)),
               "; save it with LF line endings, or put its interpreter before it");
}

std::string likely_cause(const Game& game, const Program& program, const Trial& trial,
                         const std::vector<std::string>& files) {
  const bool silent = detail::trim(trial.run.output).empty();
  if (!program.input_file.empty() || !program.output_file.empty()) {
    if (silent)
      return "Check that --files has the program's own names, and that it closes its output file.";
  } else {
    for (const std::string& file : files) {
      const detail::Bytes code = code_in(file);
      const std::string_view in =
          file_named_in(code.content, {".in", "input.txt", "in.txt", "INPUT.TXT"});
      const std::string_view out =
          file_named_in(code.content, {".out", "output.txt", "out.txt", "OUTPUT.TXT"});
      if (in.empty()) continue;
      return concat(
          "The program names the file ", in,
          ", but the judge uses standard input and output. If it works with files, pass --files ",
          in, ',', out.empty() ? "-" : out);
    }
  }
  const std::string input =
      concat("One input is ", input_of(game), ", with no count of cases before it.");
  if (silent) return concat("If the program reads and writes files, pass --files IN,OUT. ", input);
  if (trial.fault == Fault::unreadable)
    return "The program must print the answer alone: prompts and notes belong on standard error.";
  return concat("As this is the very first test, check how the program reads its input. ", input);
}

}  // namespace gridwalk::cli

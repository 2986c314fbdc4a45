#include "advice.hpp"

#include <algorithm>
#include <csignal>
#include <filesystem>
#include <optional>

#include "base/bytes.hpp"
#include "base/message.hpp"
#include "formats/number.hpp"
#include "formats/text.hpp"
#include "source.hpp"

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

struct FileNames {
  std::string in;
  std::string out;  // Empty for standard output.
};

std::optional<FileNames> names_in(const std::vector<std::string>& files) {
  for (const std::string& file : files) {
    const detail::Bytes code = code_in(file);
    const std::string_view in =
        file_named_in(code.content, {".in", "input.txt", "in.txt", "INPUT.TXT"});
    const std::string_view out =
        file_named_in(code.content, {".out", "output.txt", "out.txt", "OUTPUT.TXT"});
    if (!in.empty()) return FileNames{std::string(in), std::string(out)};
  }
  return std::nullopt;
}

// A name may stand in a comment, or in code for the author's own machine. Only a run can tell.
bool does_better_with(const FileNames& names, Program program, const Trial& trial) {
  const TemporaryFolder folder;
  if (program.folder.empty()) make_paths_absolute(program.words);
  program.folder = folder.path();
  program.input_file = names.in;
  program.output_file = names.out;
  const Fault fault = try_input(program, trial.test).fault;
  return fault == Fault::none || (fault == Fault::wrong_answer && trial.fault != fault);
}

// A crash has too many other causes, unless the program says so itself.
bool may_miss_a_file(const Trial& trial) {
  return trial.fault != Fault::crash || trial.run.errors.find("No such file") != std::string::npos;
}

std::string how_to_print(std::string_view printed, const Program& program) {
  if (printed.empty()) {
    return program.output_file.empty()
               ? "The program must print its answer on standard output."
               : "The program must write its answer to its output file, and close that.";
  }
  if (std::ranges::none_of(printed, detail::is_digit))
    return "The program must print a number, or the word none if there is no route.";
  if (detail::parse_number(printed).kind == detail::Number::real)
    return "The answer is a whole number: print it as an integer, with no point or exponent.";
  return "The program must print the answer alone: prompts and notes belong on standard error.";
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
                         const std::vector<std::string>& files, bool first) {
  if (!first)
    return "The program passed a test, so look for a case in which it skips its printing.";
  const std::optional<FileNames> named = names_in(files);
  if (named && does_better_with(*named, program, trial)) {
    return concat("The program works with the file ", named->in, ": pass --files ", named->in, ',',
                  named->out.empty() ? "-" : named->out);
  }
  const std::string input =
      concat("One input is ", input_of(game), ", with no count of cases before it.");
  const std::string_view printed = detail::trim(trial.run.output);
  if (!named && printed.empty() && may_miss_a_file(trial)) {
    if (!program.input_file.empty() || !program.output_file.empty())
      return "Check that --files has the program's own names, and that it closes its output file.";
    return concat("If the program reads and writes files, pass --files IN,OUT. ", input);
  }
  if (trial.fault == Fault::unreadable) return how_to_print(printed, program);
  const bool bad_memory = trial.run.ending == Ending::signalled && trial.run.code == SIGSEGV;
  return concat(bad_memory ? "Look for an index out of range, or a stack that overflows from deep "
                             "recursion or a large local array. "
                           : "",
                "As this is the very first test, check how the program reads its input. ", input);
}

}  // namespace gridwalk::cli

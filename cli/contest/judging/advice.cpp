#include "advice.hpp"

#include <algorithm>
#include <array>
#include <csignal>
#include <filesystem>
#include <optional>
#include <set>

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

std::string how_to_print(std::string_view printed, const Game& game, const Program& program) {
  if (printed.empty()) {
    return program.output_file.empty()
               ? "The program must print its answer on standard output."
               : "The program must write its answer to its output file, and close that.";
  }
  if (std::ranges::none_of(printed, detail::is_digit))
    return concat("The program must print a number, or the word ", detail::escaped(game.none()),
                  " if there is no route.", game.grid ? " --none names another word." : "");
  if (detail::parse_number(printed).kind == detail::Number::real)
    return "The answer is a whole number: print it as an integer, with no point or exponent.";
  if (game.has_cases()) return "The program must print one answer for each case, and nothing else.";
  return "The program must print the answer alone: prompts and notes belong on standard error.";
}

std::string form_of(const Game& game) {
  constexpr std::string_view single = ", with no count of cases before it.";
  if (!game.grid)
    return concat("One input is ",
                  game.has_cards() ? "N, then N rows of N cards" : "ROWS COLS, then the rows",
                  single);
  const InputForm& form = game.grid->form;
  constexpr std::array sizes{"", "N, then ", "ROWS COLS, then "};
  return concat(form.cases ? "One case is " : "One input is ",
                sizes[static_cast<std::size_t>(form.size_line)], "the rows of ",
                form.board ? "characters" : "numbers",
                !form.cases    ? single
                : form.counted ? ", and a line that counts the cases comes first."
                               : ".",
                " With --like FILE, the inputs take the form of the problem's own sample.");
}

// A program that reads its input rightly gets some of the smallest grids right, whatever its
// method.
bool solves_a_small_input(const Game& game, const Program& program, int tries) {
  const bool has_tiles = game.grid && game.grid->form.board;
  const int least = std::min(std::max(game.least_side, has_tiles ? 2 : 1), game.most_side);
  std::set<std::string> passed;  // One answer may be right by chance.
  for (int index = 0; index < tries; ++index) {
    const int side = std::min(least + index / 4, game.most_side);
    const Series series{.game = &game,
                        .seed = static_cast<std::uint64_t>(index),
                        .rows = side,
                        .cols = side,
                        .shape = &find_shape(game, index % 2 == 0 ? "random" : "maximum")};
    try {
      const TestCase test = solved_case(game, "", to_text(generate_input(series, 0)), {1e-3, 1e-3});
      if (try_input(program, test).fault == Fault::none) passed.insert(test.expected_words());
      if (passed.size() > 1) return true;
    } catch (const Error&) {
      return false;  // Its answer overflows.
    }
  }
  return false;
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
  if (trial.fault == Fault::endless) return "";
  const std::optional<FileNames> named = names_in(files);
  if (named && does_better_with(*named, program, trial)) {
    return concat("The program works with the file ", named->in, ": pass --files ", named->in, ',',
                  named->out.empty() ? "-" : named->out);
  }
  const std::string input = form_of(game);
  const bool reads = trial.fault != Fault::unreadable &&
                     solves_a_small_input(game, program, trial.fault == Fault::time_out ? 2 : 12);
  const std::string_view printed = detail::trim(trial.run.output);
  if (!reads && !named && printed.empty() && may_miss_a_file(trial)) {
    if (!program.input_file.empty() || !program.output_file.empty())
      return "Check that --files has the program's own names, and that it closes its output file.";
    return concat("If the program reads and writes files, pass --files IN,OUT. ", input);
  }
  if (trial.fault == Fault::unreadable) return how_to_print(printed, game, program);
  const bool bad_memory = trial.run.ending == Ending::signalled && trial.run.code == SIGSEGV;
  return concat(
      bad_memory ? "Look for an index out of range, or a stack that overflows from deep "
                   "recursion or a large local array. "
                 : "",
      reads ? ""
            : "The program fails on the smallest inputs too, so check how it reads them. " + input);
}

}  // namespace gridwalk::cli

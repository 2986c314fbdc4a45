#include "protocols.hpp"

#include <algorithm>
#include <array>
#include <filesystem>

#include "../console.hpp"
#include "../operands.hpp"
#include "../output_file.hpp"
#include "base/utf8.hpp"

namespace gridwalk::cli {
namespace {

using detail::concat;
using detail::fail;

constexpr Status kattis_accepted{42};
constexpr Status kattis_rejected{43};

// An answer is read as numbers, so the words about case and spaces change nothing.
void read_kattis_words(std::span<const std::string> words, detail::Tolerance& tolerance) {
  for (std::size_t k = 0; k < words.size(); ++k) {
    const std::string& word = words[k];
    if (word == "case_sensitive" || word == "space_change_sensitive") continue;
    const bool absolute = word == "float_tolerance" || word == "float_absolute_tolerance";
    const bool relative = word == "float_tolerance" || word == "float_relative_tolerance";
    if (!absolute && !relative) {
      fail(detail::quote(word), " is not a word of Kattis's default validator (case_sensitive, ",
           "space_change_sensitive, float_tolerance, float_absolute_tolerance, "
           "float_relative_tolerance)");
    }
    if (++k == words.size()) fail(word, " needs a number");
    if (absolute) tolerance.absolute = parse_tolerance(words[k]);
    if (relative) tolerance.relative = parse_tolerance(words[k]);
  }
}

// CMS refuses a message that has control characters, or some others outside ASCII.
std::string as_ascii_line(std::string_view reason) {
  std::string line;
  while (!reason.empty()) {
    const char32_t code = detail::code_of(detail::take_character(reason));
    line += code == '\n'               ? "; "
            : code < ' ' || code > '~' ? "?"
                                       : std::string{static_cast<char>(code)};
  }
  return line;
}

// testlib declares this encoding, and ASCII is right in it.
std::string as_xml(Outcome outcome, std::string_view reason) {
  constexpr std::array names{"accepted", "wrong-answer", "presentation-error", "fail"};
  std::string xml = concat(R"(<?xml version="1.0" encoding="windows-1251"?><result outcome = ")",
                           names[static_cast<std::size_t>(outcome)], "\">");
  while (!reason.empty()) {
    const char32_t code = detail::code_of(detail::take_character(reason));
    const bool plain = code < 0x7F && code != '<' && code != '>' && code != '&';
    xml += plain ? std::string{static_cast<char>(code)} : concat("&#", std::uint32_t{code}, ';');
  }
  return xml + "</result>\n";
}

}  // namespace

Protocol parse_protocol(std::string_view word) {
  if (word == "testlib") return Protocol::testlib;
  if (word == "kattis") return Protocol::kattis;
  if (word == "cms") return Protocol::cms;
  fail(detail::quote(word), " is not a protocol (cms, testlib or kattis)");
}

Submission read_operands(Protocol protocol, const Words& operands, detail::Tolerance& tolerance) {
  const std::size_t count = operands.size();
  const auto piped = std::ranges::count(operands, "-");
  if (protocol == Protocol::none) {
    if (count != 2) fail("verify takes two files, GRID and ANSWER (see --help)");
    if (piped > 1) fail("only one of GRID and ANSWER can be standard input");
    return {protocol, operands[0], operands[1]};
  }
  if (protocol == Protocol::kattis) {
    if (count < 3) fail("--protocol kattis takes INPUT, ANSWER and FEEDBACK_DIR");
    if (piped > 0) fail("under --protocol kattis, standard input is the contestant's output");
    read_kattis_words(std::span(operands).subspan(3), tolerance);
    return {protocol, operands[0], "-", operands[1],
            (std::filesystem::path(operands[2]) / "judgemessage.txt").string()};
  }
  if (piped > 1) fail("only one of INPUT, OUTPUT and ANSWER can be standard input");
  if (protocol == Protocol::cms) {
    if (count < 3) fail("--protocol cms takes INPUT, ANSWER and OUTPUT");
    return {protocol, operands[0], operands[2], operands[1]};
  }
  if (count < 3 || count > 4)
    fail("--protocol testlib takes INPUT, OUTPUT and ANSWER, and perhaps REPORT and -appes");
  return {protocol, operands[0], operands[1], operands[2], count == 4 ? operands[3] : ""};
}

Status deliver(const Submission& submission, Outcome outcome, const std::string& reason) {
  const bool accepted = outcome == Outcome::accepted;
  const std::array inputs{submission.input, submission.output, submission.jury};
  if (submission.protocol == Protocol::testlib) {
    say(reason);
    if (!submission.report.empty()) {
      write_file(submission.report, submission.xml ? as_xml(outcome, reason) : reason + '\n',
                 inputs);
    }
    return static_cast<Status>(outcome);
  }
  if (outcome == Outcome::failed) {
    say(reason);
    return failure;
  }
  if (submission.protocol == Protocol::kattis) {
    write_file(submission.report, reason + '\n', inputs);
    return accepted ? kattis_accepted : kattis_rejected;
  }
  // The contestant sees only the first line, and the administrators the second.
  print(accepted ? "1.0\n" : "0.0\n");
  say(accepted ? "translate:success\nADMIN_MESSAGE: " : "translate:wrong\nADMIN_MESSAGE: ",
      as_ascii_line(reason));
  return success;
}

}  // namespace gridwalk::cli

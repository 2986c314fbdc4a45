#include "source.hpp"

#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <system_error>

#include "base/bytes.hpp"
#include "base/message.hpp"
#include "formats/text.hpp"
#include "output_file.hpp"
#include "process.hpp"
#include "topcoder.hpp"

namespace gridwalk::cli {
namespace {

namespace fs = std::filesystem;
using detail::concat;
using detail::escaped;
using detail::fail;
using Words = std::vector<std::string>;

// The first of these programs that is on the PATH.
std::string find_tool(const Words& names, std::string_view purpose) {
  for (const std::string& name : names) {
    if (!find_program(name).empty()) return name;
  }
  fail(escaped(names[0]), " was not found; ", purpose);
}

struct Compiled {
  std::optional<Words> command;  // The first that succeeded.
  std::string errors;            // What the very first one printed.
};

Compiled compile(const std::vector<Words>& commands) {
  std::optional<std::string> first;
  for (const Words& words : commands) {
    const Run done =
        run({.words = words, .timeout = std::chrono::minutes(2), .merges_errors = true}, "");
    if (done.ending == Ending::exited && done.code == 0) return {words, ""};
    if (done.ending == Ending::timed_out)
      return {{}, "The compiler did not finish in two minutes."};
    if (!first) first = done.output;
  }
  return {{}, first.value_or("")};
}

struct Source {
  fs::path path;  // absolute
  std::string text;
  fs::path folder;
  bool is_edited = false;  // The text is no longer that of the file.

  [[nodiscard]] std::string file() const {
    return is_edited ? save(path.filename().string(), text) : path.string();
  }

  [[nodiscard]] std::string save(const std::string& name, std::string_view content) const {
    write_file((folder / name).string(), content);
    return (folder / name).string();
  }
};

// As for make, CXX or CC may hold flags or a launcher. It may also be one path with spaces in it.
Words find_compiler(const char* variable, const Words& usual, std::string_view purpose) {
  const char* const chosen = std::getenv(variable);
  std::string_view rest = chosen ? chosen : "";
  if (rest.find('/') != std::string_view::npos && !find_program(std::string(rest)).empty())
    return {std::string(rest)};
  Words words;
  for (auto word = detail::take_token(rest); !word.empty(); word = detail::take_token(rest))
    words.emplace_back(word);
  const std::string found = find_tool(words.empty() ? usual : Words{words[0]}, purpose);
  return words.empty() ? Words{found} : words;
}

Build build_native(const Source& source, const Words& compiler, const Words& standards,
                   const std::string& language, const Words& files) {
  const std::string program = (source.folder / "solution").string();
  std::vector<Words> commands;
  for (const std::string& standard : standards) {
    for (const std::string& file : files) {
      Words& words = commands.emplace_back(compiler);
      words.insert(words.end(), {"-std=" + standard, "-O2", "-DONLINE_JUDGE",
                                 "-I" + source.path.parent_path().string(), "-x", language, file,
                                 "-lm", "-o", program});
    }
  }
  const Compiled plain = compile(commands);
  if (!plain.command) return {{}, plain.errors};
  Build built{.words = {program}, .wants_sanitizers = true};
  Words words = *plain.command;
  words.back() += "-sanitized";
  const SanitizedBuild sanitized{words.back(), source.path.filename().string(), source.text};
  words.insert(words.end(), sanitizer_flags.begin(), sanitizer_flags.end());
  if (!source.is_edited && compile({words}).command) built.sanitized = sanitized;
  return built;
}

// Old solutions use words that later standards took, and new ones need the latest.
Build build_cpp(const Source& source) {
  const Words compiler = find_compiler("CXX", {"c++", "g++", "clang++"},
                                       "a C++ compiler is needed (on Debian, the package g++)");
  const auto whole = with_cpp_main(source.text);
  // If the main that a file seems to have is left out, it fails to link, and then gets ours.
  Words files;
  if (!whole || mentions_main(source.text)) files.push_back(source.file());
  if (whole) files.push_back(source.save(source.path.filename().string(), *whole));
  return build_native(source, compiler, {"gnu++17", "gnu++20", "gnu++11"}, "c++", files);
}

Build build_c(const Source& source) {
  const Words compiler = find_compiler("CC", {"cc", "gcc", "clang"},
                                       "a C compiler is needed (on Debian, the package gcc)");
  return build_native(source, compiler, {"gnu17", "gnu89"}, "c", {source.file()});
}

Build build_java(const Source& source) {
  constexpr std::string_view purpose =
      "Java needs a JDK (on Debian, the package default-jdk-headless)";
  const std::string javac = find_tool({"javac"}, purpose);
  const std::string java = find_tool({"java"}, purpose);
  const JavaProgram program = as_java_program(source.text);
  // javac wants a public class in a file of its name.
  const std::string file =
      source.save(program.public_class.empty() ? source.path.filename().string()
                                               : program.public_class + ".java",
                  program.text);
  const std::string classes = (source.folder / "classes").string();
  fs::create_directory(classes);
  std::vector<Words> commands;
  for (const char* const encoding : {"UTF-8", "ISO-8859-1"})
    commands.push_back({javac, "-encoding", encoding, "-d", classes, file});
  if (const Compiled done = compile(commands); !done.command) return {{}, done.errors};
  if (program.main_class.empty()) return {{}, "No class has a method main."};
  return {{java, "-Xss256m", "-XX:+UseSerialGC", "-DONLINE_JUDGE=true", "-cp", classes,
           program.main_class}};
}

Build build_python(const Source& source) {
  const std::string python =
      find_tool({"python3"}, "Python is needed (on Debian, the package python3)");
  const auto whole = with_python_main(source.text);
  const std::string file =
      whole ? source.save(source.path.filename().string(), *whole) : source.file();
  constexpr const char* check =
      "import sys; sys.tracebacklimit = 0; compile(open(sys.argv[1], 'rb').read(), sys.argv[1], "
      "'exec')";
  if (const Compiled done = compile({{python, "-I", "-c", check, file}}); !done.command)
    return {{}, done.errors};
  return {{python, "-B", file}};
}

// Web pages indent code with no-break spaces. They are the cause if plain ones give fewer errors.
void blame_odd_spaces(Build& built, Source source, Build (*builder)(const Source&)) {
  std::string plain;
  std::int64_t first_line = 0;
  for (std::string_view rest = source.text; !rest.empty();) {
    const std::string_view character = detail::take_character(rest);
    const bool odd = !detail::is_ascii(character[0]) && detail::space_length(character) > 0;
    if (odd && first_line == 0) first_line = 1 + std::ranges::count(plain, '\n');
    plain += !odd ? character : detail::is_invisible(character) ? "" : " ";
  }
  if (first_line == 0) return;
  source.text = std::move(plain);
  source.is_edited = true;
  const std::string errors = builder(source).errors;
  if (std::ranges::count(errors, '\n') == std::ranges::count(built.errors, '\n')) return;
  built.errors = errors;
  built.advice =
      concat("It has no-break or other special spaces, the first in line ", first_line,
             ", as code that is copied from a web page often does. Replace them with plain spaces.",
             errors.empty() ? "" : " These errors would then remain:");
}

}  // namespace

TemporaryFolder::TemporaryFolder() {
  std::string pattern = fs::absolute(fs::temp_directory_path() / "gridwalk-XXXXXX").string();
  if (!::mkdtemp(pattern.data()))
    throw std::system_error(errno, std::generic_category(), "cannot make a temporary folder");
  path_ = pattern;
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

Build build(const std::string& source, const fs::path& folder, std::int64_t megabytes) {
  const auto is = [&](std::string_view ending) { return detail::ends_in_any_case(source, ending); };
  const auto builder = is(".cpp") || is(".cc") || is(".cxx") || source.ends_with(".C") ? build_cpp
                       : is(".c")                                                      ? build_c
                       : is(".java")                                                   ? build_java
                       : is(".py") ? build_python
                                   : nullptr;
  if (!builder)
    fail(escaped(source),
         " is not a .c, .cpp, .java or .py file; to run a program, put -- before it");
  const detail::Bytes bytes = detail::read_bytes(source);
  std::string_view text = bytes.content;
  if (text.starts_with("\uFEFF")) text.remove_prefix(3);
  if (is_bare_solution(text, builder == build_python)) {
    return {.words = {},
            .advice = concat("It is a class Solution alone, as LeetCode takes it. It needs a main",
                             " that reads the input, calls the class and prints the answer.")};
  }
  const Source whole{fs::absolute(source).lexically_normal(), std::string(text), folder};
  Build built = builder(whole);
  if (built.words.empty()) blame_odd_spaces(built, whole, builder);
  // Java collects its garbage only when its heap is full, and needs room beside that heap. A large
  // array must fit in the old generation, so the young one is kept small.
  if (builder == build_java && megabytes > 0 && !built.words.empty()) {
    const std::int64_t heap = std::max(megabytes - 48, megabytes / 2 + 2);
    built.words.insert(
        built.words.begin() + 1,
        {concat("-Xmx", heap, 'm'), concat("-Xmn", std::max<std::int64_t>(heap / 24, 1), 'm')});
  }
  // A copy has the original's line numbers, so its errors read as the original's.
  const std::string prefix = (folder / "").string();
  for (auto at = built.errors.find(prefix); at != std::string::npos;
       at = built.errors.find(prefix, at))
    built.errors.erase(at, prefix.size());
  return built;
}

}  // namespace gridwalk::cli

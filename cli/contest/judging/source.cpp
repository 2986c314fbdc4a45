#include "source.hpp"

#include <unistd.h>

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

// Tries each command until one succeeds. Returns what the first printed if none does.
std::optional<std::string> errors_of(const std::vector<Words>& commands) {
  std::optional<std::string> first;
  for (const Words& words : commands) {
    const Run done =
        run({.words = words, .timeout = std::chrono::minutes(2), .merges_errors = true}, "");
    if (done.ending == Ending::exited && done.code == 0) return std::nullopt;
    if (done.ending == Ending::timed_out) return "The compiler did not finish in two minutes.";
    if (!first) first = done.output;
  }
  return first;
}

struct Source {
  fs::path path;  // absolute
  std::string text;
  fs::path folder;

  [[nodiscard]] std::string save(const std::string& name, std::string_view content) const {
    write_file((folder / name).string(), content);
    return (folder / name).string();
  }
};

// As for make, CXX may hold flags or a launcher. It may also be one path with spaces in it.
Words cpp_compiler() {
  const char* const chosen = std::getenv("CXX");
  std::string_view rest = chosen ? chosen : "";
  if (rest.find('/') != std::string_view::npos && !find_program(std::string(rest)).empty())
    return {std::string(rest)};
  Words words;
  for (auto word = detail::take_token(rest); !word.empty(); word = detail::take_token(rest))
    words.emplace_back(word);
  const std::string found =
      find_tool(words.empty() ? Words{"c++", "g++", "clang++"} : Words{words[0]},
                "a C++ compiler is needed (on Debian, the package g++)");
  return words.empty() ? Words{found} : words;
}

Build build_cpp(const Source& source) {
  const Words compiler = cpp_compiler();
  const auto whole = with_cpp_main(source.text);
  // If the main that a file seems to have is left out, it fails to link, and then gets ours.
  Words files;
  if (!whole || mentions_main(source.text)) files.push_back(source.path.string());
  if (whole) files.push_back(source.save(source.path.filename().string(), *whole));
  const std::string program = (source.folder / "solution").string();
  // Old solutions use words that later standards took, and new ones need the latest.
  std::vector<Words> commands;
  for (const char* const standard : {"-std=gnu++17", "-std=gnu++20", "-std=gnu++11"}) {
    for (const std::string& file : files) {
      Words& words = commands.emplace_back(compiler);
      words.insert(words.end(),
                   {standard, "-O2", "-DONLINE_JUDGE", "-I" + source.path.parent_path().string(),
                    "-o", program, "-x", "c++", file});
    }
  }
  if (auto errors = errors_of(commands)) return {{}, *errors};
  return {{program}};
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
  if (auto errors = errors_of(commands)) return {{}, *errors};
  if (program.main_class.empty()) return {{}, "No class has a method main."};
  return {{java, "-Xss256m", "-XX:+UseSerialGC", "-DONLINE_JUDGE=true", "-cp", classes,
           program.main_class}};
}

Build build_python(const Source& source) {
  const std::string python =
      find_tool({"python3"}, "Python is needed (on Debian, the package python3)");
  const auto whole = with_python_main(source.text);
  const std::string file =
      whole ? source.save(source.path.filename().string(), *whole) : source.path.string();
  constexpr const char* check =
      "import sys; sys.tracebacklimit = 0; compile(open(sys.argv[1], 'rb').read(), sys.argv[1], "
      "'exec')";
  if (auto errors = errors_of({{python, "-I", "-c", check, file}})) return {{}, *errors};
  return {{python, "-B", file}};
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
  const auto builder = is(".cpp") || is(".cc") || is(".cxx") ? build_cpp
                       : is(".java")                         ? build_java
                       : is(".py")                           ? build_python
                                                             : nullptr;
  if (!builder)
    fail(escaped(source), " is not a .cpp, .java or .py file; to run a program, put -- before it");
  const detail::Bytes bytes = detail::read_bytes(source);
  std::string_view text = bytes.content;
  if (text.starts_with("\uFEFF")) text.remove_prefix(3);
  Build built = builder({fs::absolute(source).lexically_normal(), std::string(text), folder});
  // Java collects its garbage only when its heap is full, and needs room beside that heap.
  if (builder == build_java && megabytes > 0 && !built.words.empty()) {
    const std::int64_t heap = std::max(megabytes - 48, megabytes / 2 + 2);
    built.words.insert(built.words.begin() + 1, detail::concat("-Xmx", heap, 'm'));
  }
  // A copy has the original's line numbers, so its errors read as the original's.
  const std::string prefix = (folder / "").string();
  for (auto at = built.errors.find(prefix); at != std::string::npos;
       at = built.errors.find(prefix, at))
    built.errors.erase(at, prefix.size());
  return built;
}

}  // namespace gridwalk::cli

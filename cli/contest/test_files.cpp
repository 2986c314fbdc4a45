#include "test_files.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "base/message.hpp"
#include "formats/text.hpp"

namespace gridwalk::cli {
namespace {

namespace fs = std::filesystem;

bool has_extension(const fs::path& path, std::string_view extension) {
  return detail::equal_in_any_case(path.extension().string(), extension);
}

std::set<fs::path> files_below(const fs::path& folder, bool follow_links) {
  std::set<fs::path> files;
  try {
    const auto options = follow_links ? fs::directory_options::follow_directory_symlink
                                      : fs::directory_options::none;
    for (fs::recursive_directory_iterator entry(folder, options); entry != end(entry); ++entry) {
      const std::string name = entry->path().filename().string();
      if (!entry->is_directory()) {
        if (!name.starts_with('.')) files.insert(entry->path());
      } else if (name.starts_with('.') || name.starts_with("invalid_")) {
        entry.disable_recursion_pending();
      }
    }
  } catch (const fs::filesystem_error& error) {
    detail::fail(detail::escaped(folder.string()),
                 ": cannot read the folder: ", error.code().message());
  }
  return files;
}

}  // namespace

bool is_answer_file(const fs::path& path) {
  return has_extension(path, ".out") || has_extension(path, ".ans") || has_extension(path, ".a");
}

std::vector<TestFiles> find_tests(const fs::path& folder, bool follow_links) {
  const std::set<fs::path> files = files_below(folder, follow_links);
  std::map<fs::path, std::vector<fs::path>> answers;  // by their names without the extension
  for (const fs::path& file : files) {
    if (is_answer_file(file)) answers[fs::path(file).replace_extension()].push_back(file);
  }
  std::vector<TestFiles> tests;
  for (const fs::path& file : files) {
    if (has_extension(file, ".in")) {
      tests.push_back({file, answers[fs::path(file).replace_extension()]});
    } else if (const fs::path answer = fs::path(file) += ".a";
               detail::all_digits(file.filename().string()) && files.contains(answer)) {
      tests.push_back({file, {answer}});
    }
  }
  return tests;
}

}  // namespace gridwalk::cli

// The files of a folder of tests.
#pragma once

#include <filesystem>
#include <vector>

namespace gridwalk::cli {

struct TestFiles {
  std::filesystem::path input;
  std::vector<std::filesystem::path> answers;  ///< One, as a rule.
};

/// Each NAME.in with its NAME.out, NAME.ans or NAME.a, and each NN with its NN.a as Polygon has
/// them, by name. It looks in subfolders, but for hidden ones and Kattis's invalid_*. Throws Error
/// if a folder cannot be read.
std::vector<TestFiles> find_tests(const std::filesystem::path& folder, bool follow_links);

bool is_answer_file(const std::filesystem::path& path);

}  // namespace gridwalk::cli

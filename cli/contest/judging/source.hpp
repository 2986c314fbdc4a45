// Makes a program of a solution's source file.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "sanitizers.hpp"

namespace gridwalk::cli {

/// A new, empty folder, which is removed with all that it then holds.
class TemporaryFolder {
 public:
  TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder();

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
};

struct Build {
  std::vector<std::string>
      words;                      ///< What runs it, from any folder; nothing if it did not compile.
  std::string errors = {};        ///< The compiler's.
  std::string advice = {};        ///< The cause of its not compiling, if that is known.
  bool wants_sanitizers = false;  ///< It is C or C++.
  std::optional<SanitizedBuild> sanitized = std::nullopt;  ///< Unless the compiler lacks them.
};

/// Builds a C, C++, Java or Python file in `folder`. Throws Error on any other file, and if the
/// compiler is missing. `megabytes` is the memory that it may use, or 0.
Build build(const std::string& source, const std::filesystem::path& folder, std::int64_t megabytes);

}  // namespace gridwalk::cli

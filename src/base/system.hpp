// What the library asks of the operating system for files and memory. system_posix.cpp and
// system_windows.cpp each define it all.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>

namespace gridwalk::detail {

/// In a large block, page faults and TLB misses would otherwise take as long as the work.
void prefer_huge_pages(void* memory, std::size_t bytes);

struct FileStatus {
  std::uint64_t size = 0;        ///< 0 for anything but a regular file.
  std::uint64_t written_at = 0;  ///< In the system's own ticks.

  bool operator==(const FileStatus&) const = default;
};

/// A file that is open for reading its bytes. Failures throw std::system_error.
class InputFile {
 public:
  /// "-" is standard input.
  explicit InputFile(const std::filesystem::path& path);
  InputFile(const InputFile&) = delete;
  InputFile& operator=(const InputFile&) = delete;
  ~InputFile();

  [[nodiscard]] FileStatus status() const;

  /// Returns how many bytes it has read, which is 0 only at the end.
  std::size_t read(char* bytes, std::size_t most) const;

  /// The whole file, for as long as this object lives; it then counts as read. Null if the system
  /// refuses, or if a part has been read already.
  const char* map(std::size_t size);

 private:
  int descriptor_;
  void* mapped_ = nullptr;
  std::size_t mapped_size_ = 0;
};

}  // namespace gridwalk::detail

#include "base/bytes.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdint>
#include <new>
#include <optional>
#include <system_error>
#include <utility>

#include "base/buffer.hpp"
#include "base/message.hpp"

namespace gridwalk::detail {
namespace {

// Below this size, one read is quicker than a mapping.
constexpr std::size_t chunk = std::size_t{1} << 16;

[[noreturn]] void fail_to_read(const std::filesystem::path& path, int code) {
  fail(escaped(input_name(path)), ": cannot be read: ", std::generic_category().message(code));
}

using Stat = struct stat;

// A mapping, with its file kept open so that a change to it can be seen.
class Mapping {
 public:
  Mapping(void* memory, int file, const Stat& status)
      : memory_(memory), file_(fcntl(file, F_DUPFD_CLOEXEC, 0)), status_(status) {}
  Mapping(const Mapping&) = delete;
  Mapping& operator=(const Mapping&) = delete;
  ~Mapping() {
    munmap(memory_, status_.st_size);
    if (file_ >= 0) close(file_);
  }

  [[nodiscard]] bool has_changed() const {
    Stat now{};
    return fstat(file_, &now) == 0 &&
           (now.st_size != status_.st_size || written_at(now) != written_at(status_));
  }

 private:
  static std::pair<std::int64_t, std::int64_t> written_at(const Stat& status) {
#ifdef __APPLE__
    return {status.st_mtimespec.tv_sec, status.st_mtimespec.tv_nsec};
#else
    return {status.st_mtim.tv_sec, status.st_mtim.tv_nsec};
#endif
  }

  void* memory_;
  int file_;
  Stat status_;
};

std::optional<Bytes> map_whole(int file, const Stat& status, const std::string& name) {
  const auto size = static_cast<std::size_t>(status.st_size);
  if (lseek(file, 0, SEEK_CUR) != 0) return std::nullopt;
  void* memory = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, file, 0);
  if (memory == MAP_FAILED) return std::nullopt;
  lseek(file, 0, SEEK_END);  // Standard input is used up, as it is after reading.
  const auto mapping = std::make_shared<Mapping>(memory, file, status);
  return Bytes{{static_cast<const char*>(memory), size}, mapping, [mapping, name] {
                 if (mapping->has_changed())
                   fail(escaped(name), ": the file has changed since it was loaded; load it again");
               }};
}

Bytes read_whole(int file, const std::filesystem::path& path, std::size_t most_copied) {
  Stat status{};
  const std::size_t size =
      fstat(file, &status) == 0 && S_ISREG(status.st_mode) ? status.st_size : 0;
  if (size >= chunk && size > most_copied) {
    if (auto mapped = map_whole(file, status, input_name(path))) return *std::move(mapped);
  }
  const auto buffer = std::make_shared<GrowingBuffer>();
  buffer->reserve(size + chunk);
  while (true) {
    const ssize_t count = read(file, buffer->room<char>(chunk), chunk);
    if (count == 0) return {{buffer->data<char>(), buffer->size<char>()}, buffer};
    if (count < 0 && errno != EINTR) fail_to_read(path, errno);
    if (count > 0) buffer->keep<char>(static_cast<std::size_t>(count));
  }
}

}  // namespace

void GrowingBuffer::reserve(std::size_t bytes) {
  if (bytes <= capacity_) return;
  void* old = memory_.release();
  void* grown = std::realloc(old, bytes);
  memory_.reset(grown != nullptr ? grown : old);
  if (grown == nullptr) throw std::bad_alloc();
  capacity_ = bytes;
  prefer_huge_pages(grown, bytes);
}

std::string input_name(const std::filesystem::path& path) {
  return path == "-" ? "<stdin>" : path.string();
}

Bytes read_bytes(const std::filesystem::path& path, std::size_t most_copied) {
  if (path == "-") return read_whole(STDIN_FILENO, path, most_copied);
  const int file = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (file < 0) fail_to_read(path, errno);
  const auto close_file = [](const int* opened) { close(*opened); };
  const std::unique_ptr<const int, decltype(close_file)> closer(&file, close_file);
  return read_whole(file, path, most_copied);
}

}  // namespace gridwalk::detail

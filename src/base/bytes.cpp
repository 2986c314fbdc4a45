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

#include "base/buffer.hpp"
#include "base/message.hpp"

namespace gridwalk::detail {
namespace {

// Below this size, one read is quicker than a mapping.
constexpr std::size_t chunk = std::size_t{1} << 16;

[[noreturn]] void fail_to_read(const std::filesystem::path& path, int code) {
  fail(escaped(input_name(path)), ": cannot be read: ", std::generic_category().message(code));
}

std::optional<Bytes> map_whole(int file) {
  struct stat status{};
  if (fstat(file, &status) != 0 || !S_ISREG(status.st_mode)) return std::nullopt;
  const auto size = static_cast<std::size_t>(status.st_size);
  if (size < chunk || lseek(file, 0, SEEK_CUR) != 0) return std::nullopt;
  void* memory = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, file, 0);
  if (memory == MAP_FAILED) return std::nullopt;
  lseek(file, 0, SEEK_END);  // Standard input is used up, as it is after reading.
  return Bytes{{static_cast<const char*>(memory), size},
               std::shared_ptr<void>(memory, [size](void* start) { munmap(start, size); })};
}

Bytes read_whole(int file, const std::filesystem::path& path) {
  if (auto mapped = map_whole(file)) return *std::move(mapped);
  const auto buffer = std::make_shared<GrowingBuffer>();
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

Bytes read_bytes(const std::filesystem::path& path) {
  if (path == "-") return read_whole(STDIN_FILENO, path);
  const int file = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (file < 0) fail_to_read(path, errno);
  const auto close_file = [](const int* opened) { close(*opened); };
  const std::unique_ptr<const int, decltype(close_file)> closer(&file, close_file);
  return read_whole(file, path);
}

}  // namespace gridwalk::detail

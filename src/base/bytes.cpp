#include "base/bytes.hpp"

#include <new>
#include <system_error>

#include "base/memory.hpp"
#include "base/message.hpp"
#include "base/system.hpp"

namespace gridwalk::detail {
namespace {

// Below this size, one read is quicker than a mapping.
constexpr std::size_t chunk = std::size_t{1} << 16;

Bytes read_whole(const std::filesystem::path& path, std::size_t most_copied) {
  const auto file = std::make_shared<InputFile>(path);
  const FileStatus status = file->status();
  const auto size = static_cast<std::size_t>(status.size);
  if (const char* mapped = size >= chunk && size > most_copied ? file->map(size) : nullptr) {
    return {{mapped, size}, file, [file, status, name = input_name(path)] {
              if (file->status() != status)
                fail(escaped(name), ": the file has changed since it was loaded; load it again");
            }};
  }
  const auto buffer = std::make_shared<GrowingBuffer>();
  buffer->reserve(size + chunk);
  while (const std::size_t count = file->read(buffer->room<char>(chunk), chunk))
    buffer->keep<char>(count);
  return {{buffer->data<char>(), buffer->size<char>()}, buffer};
}

}  // namespace

void GrowingBuffer::reserve(std::size_t bytes) {
  if (bytes <= capacity_) return;
  void* old = memory_.release();
  void* grown = std::realloc(old, bytes);
  memory_.reset(grown != nullptr ? grown : old);
  if (grown == nullptr) throw OutOfMemory(static_cast<double>(bytes), "the input");
  capacity_ = bytes;
  prefer_huge_pages(grown, bytes);
}

std::string input_name(const std::filesystem::path& path) {
  if (path == "-") return "<stdin>";
  const std::u8string name = path.u8string();
  return {name.begin(), name.end()};
}

Bytes read_bytes(const std::filesystem::path& path, std::size_t most_copied) {
  try {
    return read_whole(path, most_copied);
  } catch (const std::system_error& error) {
    fail(escaped(input_name(path)), ": cannot be read: ", error.code().message());
  }
}

}  // namespace gridwalk::detail

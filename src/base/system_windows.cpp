// Files are opened through the C runtime, whose error numbers read as they do on other systems.
#include <fcntl.h>
#include <io.h>
#include <windows.h>

#include <cerrno>
#include <cstdio>
#include <system_error>

#include "base/system.hpp"

namespace gridwalk::detail {
namespace {

HANDLE handle_of(int descriptor) {
  return reinterpret_cast<HANDLE>(::_get_osfhandle(descriptor));  // NOLINT(*-no-int-to-ptr)
}

std::uint64_t joined(DWORD high, DWORD low) { return std::uint64_t{high} << 32 | low; }

}  // namespace

// Large pages need a privilege that users do not have.
void prefer_huge_pages(void* /*memory*/, std::size_t /*bytes*/) {}

InputFile::InputFile(const std::filesystem::path& path)
    : descriptor_(path == "-" ? ::_dup(0)
                              : ::_wopen(path.c_str(), _O_RDONLY | _O_BINARY | _O_NOINHERIT)) {
  if (descriptor_ < 0) {
    const int error = errno;
    std::error_code unknown;
    throw std::system_error(std::filesystem::is_directory(path, unknown) ? EISDIR : error,
                            std::generic_category());
  }
  // Only what is typed stays text, so that Ctrl-Z ends it.
  DWORD mode = 0;
  if (!::GetConsoleMode(handle_of(descriptor_), &mode)) ::_setmode(descriptor_, _O_BINARY);
}

InputFile::~InputFile() {
  if (mapped_) ::UnmapViewOfFile(mapped_);
  ::_close(descriptor_);
}

FileStatus InputFile::status() const {
  HANDLE file = handle_of(descriptor_);
  BY_HANDLE_FILE_INFORMATION facts = {};
  if (::GetFileType(file) != FILE_TYPE_DISK || !::GetFileInformationByHandle(file, &facts))
    return {};
  return {joined(facts.nFileSizeHigh, facts.nFileSizeLow),
          joined(facts.ftLastWriteTime.dwHighDateTime, facts.ftLastWriteTime.dwLowDateTime)};
}

std::size_t InputFile::read(char* bytes, std::size_t most) const {
  const int count = ::_read(descriptor_, bytes, static_cast<unsigned>(most));
  if (count < 0) throw std::system_error(errno, std::generic_category());
  return count;
}

const char* InputFile::map(std::size_t size) {
  if (::_telli64(descriptor_) != 0) return nullptr;
  HANDLE mapping =
      ::CreateFileMappingW(handle_of(descriptor_), nullptr, PAGE_READONLY, 0, 0, nullptr);
  if (!mapping) return nullptr;
  mapped_size_ = size;
  mapped_ = ::MapViewOfFile(mapping, FILE_MAP_READ, 0, 0, mapped_size_);
  ::CloseHandle(mapping);  // The view keeps it alive.
  if (mapped_) ::_lseeki64(descriptor_, 0, SEEK_END);
  return static_cast<const char*>(mapped_);
}

}  // namespace gridwalk::detail

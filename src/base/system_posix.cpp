#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

#include "base/system.hpp"

namespace gridwalk::detail {

void prefer_huge_pages([[maybe_unused]] void* memory, [[maybe_unused]] std::size_t bytes) {
#ifdef MADV_HUGEPAGE
  if (bytes < std::size_t{4} << 20) return;
  const auto page = static_cast<std::uintptr_t>(::sysconf(_SC_PAGESIZE));
  const std::size_t offset = reinterpret_cast<std::uintptr_t>(memory) % page;
  ::madvise(static_cast<char*>(memory) - offset, bytes + offset, MADV_HUGEPAGE);
#endif
}

InputFile::InputFile(const std::filesystem::path& path)
    : descriptor_(path == "-" ? ::fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                              : ::open(path.c_str(), O_RDONLY | O_CLOEXEC)) {
  if (descriptor_ < 0) throw std::system_error(errno, std::generic_category());
}

InputFile::~InputFile() {
  if (mapped_) ::munmap(mapped_, mapped_size_);
  ::close(descriptor_);
}

FileStatus InputFile::status() const {
  struct stat status = {};
  if (::fstat(descriptor_, &status) != 0 || !S_ISREG(status.st_mode)) return {};
#ifdef __APPLE__
  const timespec time = status.st_mtimespec;
#else
  const timespec time = status.st_mtim;
#endif
  return {static_cast<std::uint64_t>(status.st_size),
          static_cast<std::uint64_t>(time.tv_sec) * 1'000'000'000 + time.tv_nsec};
}

std::size_t InputFile::read(char* bytes, std::size_t most) const {
  while (true) {
    const ssize_t count = ::read(descriptor_, bytes, most);
    if (count >= 0) return count;
    if (errno != EINTR) throw std::system_error(errno, std::generic_category());
  }
}

const char* InputFile::map(std::size_t size) {
  if (::lseek(descriptor_, 0, SEEK_CUR) != 0) return nullptr;
  void* const memory = ::mmap(nullptr, size, PROT_READ, MAP_PRIVATE, descriptor_, 0);
  if (memory == MAP_FAILED) return nullptr;
  ::lseek(descriptor_, 0, SEEK_END);
  mapped_ = memory;
  mapped_size_ = size;
  return static_cast<const char*>(memory);
}

}  // namespace gridwalk::detail

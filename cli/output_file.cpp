#include "output_file.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <filesystem>
#include <system_error>

#include "base/message.hpp"
#include "console.hpp"

namespace gridwalk::cli {
namespace {

using Stat = struct stat;

[[noreturn]] void refuse(const std::string& path, int error) {
  detail::fail(detail::escaped(path), ": cannot write: ", std::generic_category().message(error));
}

bool is_same_file(const Stat& file, const std::string& input) {
  Stat other{};
  const int result = input == "-" ? ::fstat(STDIN_FILENO, &other) : ::stat(input.c_str(), &other);
  return result == 0 && other.st_dev == file.st_dev && other.st_ino == file.st_ino;
}

// Returns the first error's number, or 0.
int write_and_close(int descriptor, const Producer& content) {
  int error = 0;
  try {
    content([&](std::string_view piece) {
      if (!write_all(descriptor, piece)) throw std::system_error(errno, std::generic_category());
    });
  } catch (const std::system_error& failed) {
    error = failed.code().value();
  } catch (const std::bad_alloc&) {
    error = ENOMEM;
  }
  return ::close(descriptor) != 0 && error == 0 ? errno : error;
}

void replace(const std::string& path, const Producer& content, const Stat* old) {
  // A link stays a link: the file that it leads to is the one replaced.
  std::error_code unresolved;
  std::filesystem::path target = std::filesystem::canonical(path, unresolved);
  if (unresolved) target = path;

  std::filesystem::path draft = target;
  int descriptor = -1;
  for (int attempt = 0; descriptor < 0; ++attempt) {
    draft.replace_filename(detail::concat(".gridwalk-", ::getpid(), '-', attempt));
    descriptor = ::open(draft.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (descriptor < 0 && errno != EEXIST) refuse(path, errno);
  }
  if (old) ::fchmod(descriptor, old->st_mode & 0777);
  int error = write_and_close(descriptor, content);
  if (error == 0 && ::rename(draft.c_str(), target.c_str()) != 0) error = errno;
  if (error == 0) return;
  ::unlink(draft.c_str());
  refuse(path, error);
}

}  // namespace

void write_file(const std::string& path, std::string_view content,
                std::span<const std::string> inputs) {
  write_file(path, [&](const detail::Sink& sink) { sink(content); }, inputs);
}

void write_file(const std::string& path, const Producer& content,
                std::span<const std::string> inputs) {
  Stat old{};
  const bool exists = ::stat(path.c_str(), &old) == 0;
  if (exists && !S_ISREG(old.st_mode)) {
    const int descriptor = ::open(path.c_str(), O_WRONLY | O_CLOEXEC);
    const int error = descriptor < 0 ? errno : write_and_close(descriptor, content);
    if (error != 0) refuse(path, error);
    return;
  }
  for (const std::string& input : inputs) {
    if (exists && is_same_file(old, input)) {
      detail::fail(detail::escaped(path), ": will not replace an input file");
    }
  }
  if (exists && ::access(path.c_str(), W_OK) != 0) refuse(path, errno);
  replace(path, content, exists ? &old : nullptr);
}

}  // namespace gridwalk::cli

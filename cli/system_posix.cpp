#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>

#include "system.hpp"

namespace gridwalk::cli {

void prepare_process(void (*on_shortened_file)(int)) {
  std::signal(SIGPIPE, SIG_DFL);  // A closed pipe ends the process quietly.
  std::signal(SIGXFSZ, SIG_IGN);  // A file size limit is a failed write.
  std::signal(SIGBUS, on_shortened_file);
}

bool is_terminal(int descriptor) { return ::isatty(descriptor) != 0; }

bool takes_escape_codes() { return is_terminal(standard_output); }

std::string_view end_of_input_keys() { return "Ctrl-D"; }

bool write_all(int descriptor, std::string_view text) {
  constexpr std::size_t most = std::size_t{1} << 30;  // macOS refuses 2 GiB at once.
  while (!text.empty()) {
    const ssize_t written = ::write(descriptor, text.data(), text.substr(0, most).size());
    if (written < 0 && errno != EINTR) return false;
    if (written > 0) text.remove_prefix(written);
  }
  return true;
}

int open_to_write(const std::filesystem::path& path, Opening opening) {
  const int creation = opening == Opening::fresh ? O_CREAT | O_EXCL : 0;
  return ::open(path.c_str(), O_WRONLY | O_CLOEXEC | creation, 0666);
}

bool close_file(int descriptor) { return ::close(descriptor) == 0; }

bool is_regular_file(int descriptor) {
  struct stat status = {};
  return ::fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode);
}

bool is_same_file(int one, int other) {
  struct stat first = {};
  struct stat second = {};
  return ::fstat(one, &first) == 0 && ::fstat(other, &second) == 0 &&
         first.st_dev == second.st_dev && first.st_ino == second.st_ino;
}

int process_id() { return ::getpid(); }

}  // namespace gridwalk::cli

#include "process.hpp"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <cmath>
#include <csignal>
#include <cstdio>
#include <memory>
#include <system_error>

#include "base/message.hpp"
#include "orphans.hpp"

extern char** environ;  // NOLINT(readability-redundant-declaration): only some systems declare it.

namespace gridwalk::cli {
namespace {

using Clock = std::chrono::steady_clock;

constexpr std::size_t most_errors = 1000;

[[noreturn]] void fail_with(int error, const std::string& what) {
  throw std::system_error(error, std::generic_category(), what);
}

// Both ends stay open here, so the end of a stream is never an event: only the program's exit is.
class Pipe {
 public:
  Pipe() {
    if (::pipe(ends_.data()) != 0) fail_with(errno, "cannot make a pipe");
    for (const int end : ends_) ::fcntl(end, F_SETFD, FD_CLOEXEC);
    ::fcntl(reader(), F_SETFL, O_NONBLOCK);
  }
  Pipe(const Pipe&) = delete;
  Pipe& operator=(const Pipe&) = delete;
  ~Pipe() {
    for (const int end : ends_) ::close(end);
  }

  [[nodiscard]] int reader() const { return ends_[0]; }
  [[nodiscard]] int writer() const { return ends_[1]; }

  /// Appends what is waiting, but stops past most_output, as the writer may never pause.
  void drain(std::string& text) const {
    std::array<char, 1 << 14> block;
    while (text.size() <= most_output) {
      const ssize_t count = ::read(reader(), block.data(), block.size());
      if (count <= 0) return;
      text.append(block.data(), count);
    }
  }

 private:
  std::array<int, 2> ends_{};
};

std::atomic<int> wake_descriptor = -1;
std::atomic<int> stop_signal = 0;

void wake(int number) {
  const int saved = errno;
  if (number != SIGCHLD) stop_signal = number;
  [[maybe_unused]] const ssize_t written = ::write(wake_descriptor, "", 1);
  errno = saved;
}

// Turns signals into bytes on a pipe. One that asks this process to stop takes effect at the end.
class HeldSignals {
 public:
  HeldSignals() {
    ::fcntl(pipe.writer(), F_SETFL, O_NONBLOCK);
    wake_descriptor = pipe.writer();
    struct sigaction action = {};
    action.sa_handler = wake;
    action.sa_flags = SA_RESTART;
    for (std::size_t k = 0; k < numbers.size(); ++k) {
      ::sigaction(numbers[k], nullptr, &before_[k]);
      if (numbers[k] == SIGCHLD || before_[k].sa_handler != SIG_IGN) {
        ::sigaction(numbers[k], &action, nullptr);
      }
    }
  }
  HeldSignals(const HeldSignals&) = delete;
  HeldSignals& operator=(const HeldSignals&) = delete;
  ~HeldSignals() {
    for (std::size_t k = 0; k < numbers.size(); ++k) ::sigaction(numbers[k], &before_[k], nullptr);
    if (const int number = stop_signal.exchange(0)) std::raise(number);
  }

  Pipe pipe;

 private:
  static constexpr std::array numbers{SIGCHLD, SIGHUP, SIGINT, SIGQUIT, SIGTERM};
  std::array<struct sigaction, numbers.size()> before_{};
};

struct CloseFile {
  void operator()(std::FILE* file) const { std::fclose(file); }
};

// A file, unlike a pipe, takes the whole input whether or not the program reads it.
std::unique_ptr<std::FILE, CloseFile> input_file(std::string_view input) {
  std::unique_ptr<std::FILE, CloseFile> file(std::tmpfile());
  if (!file || std::fwrite(input.data(), 1, input.size(), file.get()) != input.size() ||
      std::fflush(file.get()) != 0 || ::lseek(::fileno(file.get()), 0, SEEK_SET) != 0) {
    fail_with(errno, "cannot write the input to a temporary file");
  }
  ::fcntl(::fileno(file.get()), F_SETFD, FD_CLOEXEC);
  return file;
}

// The leader of a new process group, which ends with this object.
class Child {
 public:
  Child(std::vector<std::string> words, const std::array<int, 3>& streams) {
    std::vector<char*> arguments(words.size() + 1);
    for (std::size_t k = 0; k < words.size(); ++k) arguments[k] = words[k].data();
    posix_spawn_file_actions_t actions;
    ::posix_spawn_file_actions_init(&actions);
    for (int k = 0; k < 3; ++k) ::posix_spawn_file_actions_adddup2(&actions, streams[k], k);
    sigset_t ignored_here;
    sigemptyset(&ignored_here);
    sigaddset(&ignored_here, SIGXFSZ);
    posix_spawnattr_t attributes;
    ::posix_spawnattr_init(&attributes);
    ::posix_spawnattr_setsigdefault(&attributes, &ignored_here);
    ::posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGDEF);
    const int error =
        ::posix_spawnp(&id_, arguments[0], &actions, &attributes, arguments.data(), environ);
    ::posix_spawnattr_destroy(&attributes);
    ::posix_spawn_file_actions_destroy(&actions);
    if (error != 0) fail_with(error, "cannot run " + detail::escaped(words[0]));
  }
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  ~Child() {
    ::kill(-id_, SIGKILL);
    ::kill(id_, SIGKILL);  // It may have moved to another group.
    ::waitpid(id_, nullptr, 0);
  }

  /// Leaves the process unreaped, so that no other can take its number before the group is killed.
  bool has_ended(Run& result) const {
    siginfo_t info = {};
    ::waitid(P_PID, id_, &info, WEXITED | WNOHANG | WNOWAIT);
    if (info.si_pid == 0) return false;
    result.ending = info.si_code == CLD_EXITED ? Ending::exited : Ending::signalled;
    result.code = info.si_status;
    return true;
  }

 private:
  pid_t id_ = 0;
};

}  // namespace

Run run(const Program& program, std::string_view input) {
  const auto file = input_file(input);
  const Pipe output;
  const Pipe errors;
  // Destroyed in reverse: the group is killed, then what left it, and only then may a signal act.
  const HeldSignals signals;
  const Orphans orphans;
  const Child child(program.words, {::fileno(file.get()), output.writer(), errors.writer()});

  const auto deadline = Clock::now() + program.timeout;
  std::array waits{pollfd{output.reader(), POLLIN, 0}, pollfd{errors.reader(), POLLIN, 0},
                   pollfd{signals.pipe.reader(), POLLIN, 0}};
  Run result;
  while (true) {
    std::string wakes;
    signals.pipe.drain(wakes);
    const bool ended = child.has_ended(result);
    output.drain(result.output);
    errors.drain(result.errors);
    if (result.errors.size() > most_errors)
      result.errors.erase(0, result.errors.size() - most_errors);
    const std::chrono::duration<double, std::milli> left = deadline - Clock::now();
    if (result.output.size() > most_output) {
      result.ending = Ending::flooded;
    } else if (!ended && (left.count() <= 0 || stop_signal != 0)) {
      result.ending = Ending::timed_out;
    } else if (!ended) {
      ::poll(waits.data(), waits.size(), static_cast<int>(std::ceil(left.count())));
      continue;
    }
    return result;
  }
}

}  // namespace gridwalk::cli

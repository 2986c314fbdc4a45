#include "process.hpp"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cerrno>
#include <climits>
#include <cmath>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <memory>
#include <system_error>
#include <utility>

#include "base/bytes.hpp"
#include "base/message.hpp"
#include "memory_use.hpp"
#include "model/words.hpp"
#include "orphans.hpp"
#include "output_file.hpp"

extern char** environ;  // NOLINT(readability-redundant-declaration): only some systems declare it.

namespace gridwalk::cli {
namespace {

using Clock = std::chrono::steady_clock;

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

// While signals are held, each becomes a byte on the pipe.
constexpr std::array held_numbers{SIGCHLD, SIGHUP, SIGINT, SIGPIPE, SIGQUIT, SIGTERM};
std::array<struct sigaction, held_numbers.size()> earlier_actions{};
std::unique_ptr<Pipe> signal_pipe;

// posix_spawn has no portable way to give the child a folder, so this process goes there meanwhile.
class VisitedFolder {
 public:
  explicit VisitedFolder(const std::filesystem::path& folder) {
    if (folder.empty()) return;
    home_ = std::filesystem::current_path();
    std::filesystem::current_path(folder);
  }
  VisitedFolder(const VisitedFolder&) = delete;
  VisitedFolder& operator=(const VisitedFolder&) = delete;
  ~VisitedFolder() {
    std::error_code ignored;
    if (!home_.empty()) std::filesystem::current_path(home_, ignored);
  }

 private:
  std::filesystem::path home_;
};

// Nor can it set a child's limits, which the child therefore inherits.
class LentStack {
 public:
  explicit LentStack(std::int64_t megabytes) {
    ::getrlimit(RLIMIT_STACK, &own_);
    const rlimit lent{std::min(static_cast<rlim_t>(megabytes) << 20, own_.rlim_max), own_.rlim_max};
    if (megabytes > 0) ::setrlimit(RLIMIT_STACK, &lent);
  }
  LentStack(const LentStack&) = delete;
  LentStack& operator=(const LentStack&) = delete;
  ~LentStack() { ::setrlimit(RLIMIT_STACK, &own_); }

 private:
  rlimit own_ = {};
};

// Of two settings of one name, the first counts.
std::vector<char*> environment_with(std::vector<std::string>& settings) {
  std::vector<char*> list(settings.size());
  std::ranges::transform(settings, list.begin(),
                         [](std::string& setting) { return setting.data(); });
  for (char** setting = environ; *setting; ++setting) list.push_back(*setting);
  list.push_back(nullptr);
  return list;
}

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
  Child(const Program& program, const std::array<int, 3>& streams) {
    std::vector<std::string> words = program.words;
    std::vector<std::string> settings = program.environment;
    const VisitedFolder visited(program.folder);
    const LentStack stack(program.stack_megabytes);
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
    const int error = ::posix_spawnp(&id_, arguments[0], &actions, &attributes, arguments.data(),
                                     environment_with(settings).data());
    ::posix_spawnattr_destroy(&attributes);
    ::posix_spawn_file_actions_destroy(&actions);
    if (error != 0) fail_with(error, "cannot run " + detail::escaped(words[0]));
  }
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  ~Child() {
    if (id_ != 0) finish();
  }

  /// Ends the group, and returns the most memory that its leader held.
  std::int64_t finish() {
    ::kill(-id_, SIGKILL);
    ::kill(id_, SIGKILL);  // It may have moved to another group.
    rusage usage = {};
    ::wait4(std::exchange(id_, 0), nullptr, 0, &usage);
    return peak_bytes(usage);
  }

  [[nodiscard]] std::int64_t memory() const { return resident_bytes(id_); }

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

Run run_on_streams(const Program& program, std::string_view input) {
  const auto file = input_file(input);
  const Pipe output;
  const Pipe errors;
  // Destroyed in reverse: the group is killed, and then what left it.
  const Orphans orphans;
  Child child(program, {::fileno(file.get()), output.writer(),
                        (program.merges_errors ? output : errors).writer()});

  const auto deadline = Clock::now() + program.timeout;
  std::array waits{pollfd{output.reader(), POLLIN, 0}, pollfd{errors.reader(), POLLIN, 0},
                   pollfd{signal_pipe->reader(), POLLIN, 0}};
  const std::int64_t most_bytes = program.megabytes << 20;
  const double longest_wait = most_bytes > 0 ? 10 : INT_MAX;  // in milliseconds, between checks
  Run result;
  while (true) {
    std::string wakes;
    signal_pipe->drain(wakes);
    if (stop_signal != 0) throw Interrupted();
    const bool ended = child.has_ended(result);
    output.drain(result.output);
    errors.drain(result.errors);
    if (result.errors.size() > program.most_errors)
      result.errors.erase(0, result.errors.size() - program.most_errors);
    const std::chrono::duration<double, std::milli> left = deadline - Clock::now();
    if (result.output.size() > most_output) {
      result.ending = Ending::flooded;
    } else if (!ended && most_bytes > 0 && child.memory() > most_bytes) {
      result.ending = Ending::too_large;
    } else if (!ended && left.count() <= 0) {
      result.ending = Ending::timed_out;
    } else if (!ended) {
      ::poll(waits.data(), waits.size(),
             static_cast<int>(std::min(std::ceil(left.count()), longest_wait)));
      continue;
    }
    if (child.finish() > most_bytes && most_bytes > 0) result.ending = Ending::too_large;
    return result;
  }
}

}  // namespace

std::string find_program(const std::string& name) {
  if (name.find('/') != std::string::npos) return ::access(name.c_str(), X_OK) == 0 ? name : "";
  const char* const path = std::getenv("PATH");
  for (const std::string_view folder : detail::split_words(path ? path : "/bin:/usr/bin", ':')) {
    std::string file = (std::filesystem::path(folder) / name).string();
    if (::access(file.c_str(), X_OK) == 0) return file;
  }
  return "";
}

void make_paths_absolute(std::vector<std::string>& words) {
  for (std::string& word : words) {
    std::error_code ignored;
    const bool on_the_path = &word == words.data() && word.find('/') == std::string::npos;
    if (!on_the_path && std::filesystem::exists(word, ignored))
      word = std::filesystem::absolute(word).string();
  }
}

HeldSignals::HeldSignals() {
  signal_pipe = std::make_unique<Pipe>();
  ::fcntl(signal_pipe->writer(), F_SETFL, O_NONBLOCK);
  wake_descriptor = signal_pipe->writer();
  struct sigaction action = {};
  action.sa_handler = wake;
  action.sa_flags = SA_RESTART;
  for (std::size_t k = 0; k < held_numbers.size(); ++k) {
    ::sigaction(held_numbers[k], nullptr, &earlier_actions[k]);
    if (held_numbers[k] == SIGCHLD || earlier_actions[k].sa_handler != SIG_IGN)
      ::sigaction(held_numbers[k], &action, nullptr);
  }
}

HeldSignals::~HeldSignals() {
  for (std::size_t k = 0; k < held_numbers.size(); ++k)
    ::sigaction(held_numbers[k], &earlier_actions[k], nullptr);
  signal_pipe.reset();
  if (const int number = stop_signal.exchange(0)) std::raise(number);
}

Run run(const Program& program, std::string_view input) {
  const std::filesystem::path output = program.folder / program.output_file;
  if (!program.output_file.empty()) std::filesystem::remove_all(output);
  if (!program.input_file.empty())
    write_file((program.folder / program.input_file).string(), std::exchange(input, ""));
  Run result = run_on_streams(program, input);
  if (program.output_file.empty() || result.ending == Ending::flooded) return result;
  result.output.clear();
  if (!std::filesystem::is_regular_file(output)) return result;
  result.output = detail::read_bytes(output).content.substr(0, most_output + 1);
  if (result.output.size() > most_output) result.ending = Ending::flooded;
  return result;
}

}  // namespace gridwalk::cli

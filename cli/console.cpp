#include "console.hpp"

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <chrono>
#include <csignal>
#include <cstdlib>
#include <mutex>
#include <new>
#include <string>
#include <system_error>

#include "base/message.hpp"
#include "command.hpp"
#include "system.hpp"

namespace gridwalk::cli {
namespace {

using Clock = std::chrono::steady_clock;

constexpr auto bar_delay = std::chrono::seconds(1);
constexpr int bar_width = 25;
constexpr int hidden = -1;
// Covers the bar and the "^C" that a terminal echoes after it.
constexpr std::string_view blank_line = "\r                                  \r";

std::mutex console_mutex;
bool on_terminal = false;
Clock::time_point started;
std::atomic<int> shown_percent = hidden;
std::atomic<bool> deferring = false;
std::atomic<int> pending_signal = 0;

void erase_bar() {
  if (shown_percent.exchange(hidden) != hidden) write_all(standard_error, blank_line);
}

// Dying of the signal stops every phase of the work at once, and stops a shell's loop too.
void erase_bar_and_die(int number) {
  pending_signal = number;
  if (deferring) return;
  erase_bar();
  std::signal(number, SIG_DFL);
  std::raise(number);
}

void report_shortened_file(int /*number*/) {
  erase_bar();
  write_all(standard_error, "gridwalk: an input file was cut short while it was in use\n");
  std::_Exit(failure);
}

}  // namespace

void prepare_console() {
  prepare_process(report_shortened_file);
  on_terminal = is_terminal(standard_error);
  started = Clock::now();
#ifdef SIGHUP
  for (const int number : {SIGINT, SIGTERM, SIGHUP, SIGQUIT}) {
#else
  for (const int number : {SIGINT, SIGTERM}) {
#endif
    if (std::signal(number, erase_bar_and_die) == SIG_IGN) std::signal(number, SIG_IGN);
  }
}

DeferredSignals::DeferredSignals() { deferring = true; }

DeferredSignals::~DeferredSignals() {
  deferring = false;
  if (is_pending()) erase_bar_and_die(pending_signal);
}

bool DeferredSignals::is_pending() { return pending_signal != 0; }

void print(std::string_view text) {
  const std::scoped_lock lock(console_mutex);
  erase_bar();
  if (!write_all(standard_output, text)) {
    throw std::system_error(errno, std::generic_category(), "cannot write to standard output");
  }
}

void say(std::string_view prefix, std::string_view text) noexcept {
  const std::scoped_lock lock(console_mutex);
  erase_bar();
  for (const std::string_view part : {prefix, text, {"\n"}}) write_all(standard_error, part);
}

void show_progress(double share) {
  if (!on_terminal || Clock::now() - started < bar_delay) return;
  const int percent = static_cast<int>(std::clamp(share, 0.0, 1.0) * 100);
  const std::scoped_lock lock(console_mutex);
  if (percent <= shown_percent) return;
  shown_percent = percent;
  std::string bar(percent * bar_width / 100, '#');
  bar.resize(bar_width, '.');
  write_all(standard_error, detail::concat("\r[", bar, "] ", percent, '%'));
}

void hide_progress() noexcept {
  const std::scoped_lock lock(console_mutex);
  erase_bar();
}

bool wants_colour() {
  const auto setting = [](const char* name) -> std::string_view {
    const char* const value = std::getenv(name);
    return value ? value : "";
  };
  return takes_escape_codes() && setting("NO_COLOR").empty() && setting("TERM") != "dumb";
}

void announce_standard_input() {
  if (is_terminal(standard_input)) {
    say(detail::concat("gridwalk: reading standard input; end it with ", end_of_input_keys(),
                       ", or see gridwalk --help"));
  }
}

}  // namespace gridwalk::cli

// Standard output, standard error and the progress bar that shares a terminal with them.
// Any thread may call these functions.
#pragma once

#include <exception>
#include <string_view>

namespace gridwalk::cli {

/// Sets how signals end the process, and starts the progress bar's clock.
void prepare_console();

/// While it lives, a signal that would end the process waits, so that files can be put in order.
class DeferredSignals {
 public:
  DeferredSignals();
  DeferredSignals(const DeferredSignals&) = delete;
  DeferredSignals& operator=(const DeferredSignals&) = delete;
  ~DeferredSignals();

  [[nodiscard]] static bool is_pending();
};

/// Writes to standard output, unbuffered. Throws std::system_error if it cannot.
void print(std::string_view text);

/// Writes a line to standard error. It allocates nothing, so it can report a lack of memory.
void say(std::string_view prefix, std::string_view text = {}) noexcept;

/// Draws the share done (0 to 1) if standard error is a terminal and the work has lasted a second.
void show_progress(double share);

/// The same as a progress callback, which never cancels.
inline bool with_progress_bar(double share) {
  show_progress(share);
  return true;
}

/// Erases the bar. print and say do so themselves.
void hide_progress() noexcept;

/// Whether standard output is a terminal on which colour is welcome.
bool wants_colour();

/// Says that the user is expected to type, if standard input is a terminal.
void announce_standard_input();

}  // namespace gridwalk::cli

#include "output_file.hpp"

#include <algorithm>
#include <cerrno>
#include <deque>
#include <filesystem>
#include <system_error>

#include "base/message.hpp"
#include "console.hpp"
#include "system.hpp"

namespace gridwalk::cli {
namespace {

namespace fs = std::filesystem;

std::error_code last_error() { return {errno, std::generic_category()}; }

[[noreturn]] void refuse(const std::string& path, std::error_code error) {
  detail::fail(detail::escaped(path), ": cannot write: ", error.message());
}

bool is_input(const std::string& path, int descriptor, const std::string& input) {
  std::error_code missing;
  return input == "-" ? is_same_file(descriptor, standard_input)
                      : fs::equivalent(path, input, missing);
}

// Returns the first error.
std::error_code write_and_close(int descriptor, const Producer& content) {
  std::error_code error;
  try {
    content([&](std::string_view piece) {
      constexpr std::size_t most = std::size_t{1} << 24;
      for (; !piece.empty(); piece.remove_prefix(piece.substr(0, most).size())) {
        if (DeferredSignals::is_pending())
          throw std::system_error(std::make_error_code(std::errc::interrupted));
        if (!write_all(descriptor, piece.substr(0, most))) throw std::system_error(last_error());
      }
    });
  } catch (const std::system_error& failed) {
    error = failed.code();
  } catch (const std::bad_alloc&) {
    error = std::make_error_code(std::errc::not_enough_memory);
  }
  return !close_file(descriptor) && !error ? last_error() : error;
}

// A file's new content under a hidden name. It is removed unless it is published.
class Draft {
 public:
  explicit Draft(std::string path) : path_(std::move(path)) {}
  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;
  ~Draft() {
    std::error_code ignored;
    if (!draft_.empty()) fs::remove(draft_, ignored);
  }

  void write(const Producer& content) {
    // A link stays a link: the file that it leads to is the one replaced.
    std::error_code is_new;
    target_ = fs::canonical(path_, is_new);
    if (is_new) target_ = path_;
    fs::path name = target_;
    int descriptor = -1;
    for (int attempt = 0; descriptor < 0; ++attempt) {
      name.replace_filename(detail::concat(".gridwalk-", process_id(), '-', attempt));
      descriptor = open_to_write(name, Opening::fresh);
      if (descriptor < 0 && errno != EEXIST) refuse(path_, last_error());
    }
    draft_ = std::move(name);
    std::error_code ignored;
    if (!is_new)
      fs::permissions(draft_, fs::status(target_, ignored).permissions() & fs::perms::all, ignored);
    if (const std::error_code error = write_and_close(descriptor, content)) refuse(path_, error);
  }

  void publish() {
    std::error_code error;
    fs::rename(draft_, target_, error);
    if (error) refuse(path_, error);
    draft_.clear();
  }

 private:
  std::string path_;
  fs::path target_;
  fs::path draft_;
};

}  // namespace

void write_file(const std::string& path, std::string_view content,
                std::span<const std::string> inputs) {
  write_file(path, [&](const detail::Sink& sink) { sink(content); }, inputs);
}

void write_file(const std::string& path, const Producer& content,
                std::span<const std::string> inputs) {
  const int old = open_to_write(path, Opening::existing);
  if (old < 0 && errno != ENOENT) refuse(path, last_error());
  if (old >= 0 && !is_regular_file(old)) {
    if (const std::error_code error = write_and_close(old, content)) refuse(path, error);
    return;
  }
  if (old >= 0) {
    const bool is_read = std::ranges::any_of(
        inputs, [&](const std::string& input) { return is_input(path, old, input); });
    close_file(old);
    if (is_read) detail::fail(detail::escaped(path), ": will not replace an input file");
  }
  const DeferredSignals signals;
  Draft draft(path);
  draft.write(content);
  draft.publish();
}

void write_together(std::span<const NamedContent> files) {
  const DeferredSignals signals;
  std::deque<Draft> drafts;
  for (const NamedContent& file : files)
    drafts.emplace_back(file.path).write([&](const detail::Sink& sink) { sink(file.content); });
  for (Draft& draft : drafts) draft.publish();
}

}  // namespace gridwalk::cli

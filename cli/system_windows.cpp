// Arguments and file names are UTF-8 here too, because gridwalk.manifest asks for that.
#include <fcntl.h>
#include <io.h>
#include <sys/stat.h>
#include <windows.h>

#include <array>
#include <cerrno>

#include "base/utf8.hpp"
#include "system.hpp"

namespace gridwalk::cli {
namespace {

HANDLE handle_of(int descriptor) {
  return reinterpret_cast<HANDLE>(::_get_osfhandle(descriptor));  // NOLINT(*-no-int-to-ptr)
}

// A console would read bytes in its own code page, so it is given UTF-16.
bool write_to_console(HANDLE console, std::string_view text) {
  constexpr int most = 2048;
  std::array<wchar_t, most> wide{};
  while (!text.empty()) {
    std::size_t size = text.substr(0, most).size();
    while (size > most - 4 && size < text.size() && detail::is_continuation(text[size])) --size;
    const std::string_view part = text.substr(0, size);
    const int count = ::MultiByteToWideChar(CP_UTF8, 0, part.data(), static_cast<int>(part.size()),
                                            wide.data(), most);
    DWORD written = 0;
    if (!::WriteConsoleW(console, wide.data(), count, &written, nullptr)) {
      errno = EIO;
      return false;
    }
    text.remove_prefix(size);
  }
  return true;
}

}  // namespace

// Windows does not let a mapped file be shortened.
void prepare_process(void (* /*on_shortened_file*/)(int)) {
  for (const int descriptor : {standard_output, standard_error}) ::_setmode(descriptor, _O_BINARY);
}

// _isatty would take NUL for a terminal.
bool is_terminal(int descriptor) {
  DWORD mode = 0;
  return ::GetConsoleMode(handle_of(descriptor), &mode) != 0;
}

bool takes_escape_codes() {
  HANDLE console = handle_of(standard_output);
  DWORD mode = 0;
  return ::GetConsoleMode(console, &mode) &&
         ::SetConsoleMode(console, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

std::string_view end_of_input_keys() { return "Ctrl-Z and Enter"; }

bool write_all(int descriptor, std::string_view text) {
  if (is_terminal(descriptor)) return write_to_console(handle_of(descriptor), text);
  constexpr std::size_t most = std::size_t{1} << 24;
  while (!text.empty()) {
    const int written =
        ::_write(descriptor, text.data(), static_cast<unsigned>(text.substr(0, most).size()));
    if (written <= 0) return false;
    text.remove_prefix(written);
  }
  return true;
}

int open_to_write(const std::filesystem::path& path, Opening opening) {
  const int creation = opening == Opening::fresh ? _O_CREAT | _O_EXCL : 0;
  return ::_wopen(path.c_str(), _O_WRONLY | _O_BINARY | _O_NOINHERIT | creation,
                  _S_IREAD | _S_IWRITE);
}

bool close_file(int descriptor) { return ::_close(descriptor) == 0; }

bool is_regular_file(int descriptor) {
  return ::GetFileType(handle_of(descriptor)) == FILE_TYPE_DISK;
}

bool is_same_file(int one, int other) {
  BY_HANDLE_FILE_INFORMATION first = {};
  BY_HANDLE_FILE_INFORMATION second = {};
  return ::GetFileInformationByHandle(handle_of(one), &first) &&
         ::GetFileInformationByHandle(handle_of(other), &second) &&
         first.dwVolumeSerialNumber == second.dwVolumeSerialNumber &&
         first.nFileIndexHigh == second.nFileIndexHigh &&
         first.nFileIndexLow == second.nFileIndexLow;
}

int process_id() { return static_cast<int>(::GetCurrentProcessId()); }

}  // namespace gridwalk::cli

// clang-format off
#include <windows.h>
#include <shellapi.h>
// clang-format on

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <chrono>

#include "formats/system/failure.h"
#include "formats/system/system.h"
#include "formats/system/wide_text.h"

namespace flipbook::os {
namespace {

/// As on other systems, a file that we have open can be read, replaced or removed.
constexpr DWORD shared_with_all = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;
/// One call takes a 32-bit size.
constexpr std::size_t largest_transfer = 1 << 30;
constexpr std::intptr_t last_standard_stream = static_cast<int>(Stream::error);

void (*interrupt_clean_up)() = nullptr;

/// The standard streams are 0, 1 and 2, which no handle is.
HANDLE native(std::intptr_t handle) {
  constexpr std::array streams{STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, STD_ERROR_HANDLE};
  return handle >= 0 && handle <= last_standard_stream
             ? GetStdHandle(streams.at(handle))
             : reinterpret_cast<HANDLE>(handle);  // NOLINT(performance-no-int-to-ptr)
}

/// The text that a call gives which, asked with no room, says how much it needs.
template <class Call>
std::wstring text_from(Call call) {
  std::wstring text(call(nullptr, 0), L'\0');
  text.resize(std::min<std::size_t>(call(text.data(), static_cast<DWORD>(text.size())), text.size()));
  return text;
}

std::wstring native_path(const std::string& path) {
  if (path == "/dev/null") return L"NUL";
  std::wstring wide = widened(path.empty() ? "." : path);
  const std::wstring full =
      text_from([&](wchar_t* text, DWORD room) { return GetFullPathNameW(wide.c_str(), room, text, nullptr); });
  // Beyond this length, which is that for a new directory, a path needs a prefix.
  constexpr std::size_t longest_plain_path = MAX_PATH - 13;
  if (full.size() <= longest_plain_path || full.starts_with(LR"(\\?\)")) return wide;
  return full.starts_with(LR"(\\)") ? LR"(\\?\UNC)" + full.substr(1) : LR"(\\?\)" + full;
}

/// In the words of other systems where they have the same fault, so that scripts and the manual hold everywhere.
Failure last_failure(const std::string& what, DWORD error = GetLastError()) {
  switch (error) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_NAME: return system_failure(what, ENOENT);
    case ERROR_ACCESS_DENIED: return system_failure(what, EACCES);
    case ERROR_DISK_FULL: return system_failure(what, ENOSPC);
    case ERROR_ALREADY_EXISTS: return system_failure(what, EEXIST);
    case ERROR_SHARING_VIOLATION:
    case ERROR_LOCK_VIOLATION: return Failure{what + ": another program has it open"};
    default: break;
  }
  std::array<wchar_t, 512> words{};
  const DWORD length =
      FormatMessageW(FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS | FORMAT_MESSAGE_MAX_WIDTH_MASK,
                     nullptr, error, 0, words.data(), words.size(), nullptr);
  std::string reason = narrowed({words.data(), length});
  reason.erase(reason.find_last_not_of(". ") + 1);
  return Failure{what + ": " + (reason.empty() ? fmt::format("error {}", error) : reason)};
}

std::intptr_t open_file(const std::string& path, DWORD access, DWORD creation, DWORD flags = 0) {
  return reinterpret_cast<std::intptr_t>(
      CreateFileW(native_path(path).c_str(), access, shared_with_all, nullptr, creation, flags, nullptr));
}

/// A file or a directory, open only to be asked about. Null if that fails.
std::unique_ptr<void, decltype(&CloseHandle)> examine(const std::string& path) {
  HANDLE file = native(open_file(path, 0, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS));
  return {file == INVALID_HANDLE_VALUE ? nullptr : file, CloseHandle};
}

FileStatus status_from(HANDLE file) {
  using Kind = FileStatus::Kind;
  if (GetFileType(file) != FILE_TYPE_DISK) return {Kind::other};
  BY_HANDLE_FILE_INFORMATION found{};
  if (!GetFileInformationByHandle(file, &found)) return {};
  const auto joined = [](std::uint64_t high, DWORD low) { return high << 32 | low; };
  return {(found.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) != 0 ? Kind::directory : Kind::regular,
          {found.dwVolumeSerialNumber, joined(found.nFileIndexHigh, found.nFileIndexLow)},
          joined(found.nFileSizeHigh, found.nFileSizeLow),
          static_cast<std::int64_t>(joined(found.ftLastWriteTime.dwHighDateTime, found.ftLastWriteTime.dwLowDateTime))};
}

DWORD transfer_size(std::size_t size) { return static_cast<DWORD>(std::min(size, largest_transfer)); }

/// Calls `transfer` with a place in the file, and then puts the file's own position back, which that has moved.
template <class Transfer>
bool transfer_at(HANDLE file, std::uint64_t offset, Transfer transfer) {
  LARGE_INTEGER position{};
  SetFilePointerEx(file, {}, &position, FILE_CURRENT);
  OVERLAPPED place{};
  place.Offset = static_cast<DWORD>(offset);
  place.OffsetHigh = static_cast<DWORD>(offset >> 32);
  const bool is_done = transfer(&place) || GetLastError() == ERROR_HANDLE_EOF;
  return is_done && SetFilePointerEx(file, position, nullptr, FILE_BEGIN);
}

/// What was typed and not yet asked for. The console gives whole lines of UTF-16.
std::string typed_ahead;

std::size_t read_console(HANDLE console, char* buffer, std::size_t size) {
  constexpr wchar_t control_z = 0x1a;
  if (typed_ahead.empty()) {
    std::array<wchar_t, 4096> line{};
    DWORD length = 0;
    if (!ReadConsoleW(console, line.data(), line.size(), &length, nullptr)) throw last_failure("cannot read");
    if (line[0] != control_z) typed_ahead = narrowed({line.data(), length});
  }
  const std::size_t got = typed_ahead.copy(buffer, size);
  typed_ahead.erase(0, got);
  return got;
}

/// As UTF-16, so that the console's code page does not matter, and with its escape sequences switched on.
bool write_console(HANDLE console, DWORD mode, std::string_view bytes) {
  SetConsoleMode(console, mode | ENABLE_PROCESSED_OUTPUT | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
  const std::wstring text = widened(bytes);
  DWORD written = 0;
  for (std::size_t done = 0; done < text.size(); done += written) {
    if (!WriteConsoleW(console, text.data() + done, transfer_size(text.size() - done), &written, nullptr)) return false;
  }
  return true;
}

BOOL WINAPI end_by_interrupt(DWORD /*event*/) {
  interrupt_clean_up();
  // The usual code, which Wine's own handler would not give.
  return TerminateProcess(GetCurrentProcess(), STATUS_CONTROL_C_EXIT);
}

/// The reader has gone, as `head` does. Other systems end the process with a signal, and without a message.
[[noreturn]] void end_by_closed_pipe() {
  constexpr UINT as_by_sigpipe = 128 + 13;
  interrupt_clean_up();
  TerminateProcess(GetCurrentProcess(), as_by_sigpipe);
  std::abort();
}

}  // namespace

File::~File() {
  if (handle_ > last_standard_stream) CloseHandle(native(handle_));
}

File File::standard(Stream stream) { return File(static_cast<int>(stream)); }

std::optional<File> File::inherited(const std::string& path) {
  if (path == "/dev/stdout") return standard(Stream::output);
  if (path == "/dev/stderr") return standard(Stream::error);
  return std::nullopt;
}

File File::open_to_read(const std::string& path) {
  if (path == "-" || path == "/dev/stdin") return standard(Stream::input);
  File file(open_file(path, GENERIC_READ, OPEN_EXISTING, FILE_FLAG_SEQUENTIAL_SCAN));
  if (!file.is_open()) throw last_failure("cannot open");
  return file;
}

File File::open_to_write(const std::string& path) {
  File file(open_file(path, GENERIC_WRITE, OPEN_EXISTING));
  if (!file.is_open()) throw last_failure("cannot write " + path);
  return file;
}

// A new file takes its permissions from its directory.
std::optional<File> File::create(const std::string& path, const FileStatus& /*replaced*/, const std::string& name) {
  File file(open_file(path, GENERIC_WRITE, CREATE_NEW));
  if (file.is_open()) return file;
  const DWORD error = GetLastError();
  if (error == ERROR_FILE_EXISTS) return std::nullopt;
  throw last_failure("cannot write " + name, error);
}

File File::scratch() {
  const std::wstring directory = text_from([](wchar_t* text, DWORD room) { return GetTempPathW(room, text); });
  std::array<wchar_t, MAX_PATH> path{};
  File file;
  if (GetTempFileNameW(directory.c_str(), L"flp", 0, path.data()) != 0) {
    file = File(open_file(narrowed(path.data()), GENERIC_READ | GENERIC_WRITE, OPEN_EXISTING,
                          FILE_ATTRIBUTE_TEMPORARY | FILE_FLAG_DELETE_ON_CLOSE));
  }
  const DWORD error = GetLastError();
  if (!file.is_open()) throw last_failure("cannot make a scratch file in " + narrowed(directory), error);
  return file;
}

FileStatus File::status() const { return status_from(native(handle_)); }

bool File::is_terminal() const {
  DWORD mode = 0;
  return GetConsoleMode(native(handle_), &mode) != 0;
}

bool File::has_input(int milliseconds) const {
  if (is_terminal()) return !typed_ahead.empty();
  if (GetFileType(native(handle_)) != FILE_TYPE_PIPE) return true;
  // A pipe cannot be waited for. When the look fails, so will a read, at once.
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::milliseconds(milliseconds);
  for (DWORD waiting = 0; PeekNamedPipe(native(handle_), nullptr, 0, nullptr, &waiting, nullptr) && waiting == 0;) {
    if (milliseconds >= 0 && std::chrono::steady_clock::now() >= deadline) return false;
    Sleep(1);
  }
  return true;
}

std::size_t File::read(char* buffer, std::size_t size) const {
  if (is_terminal()) return read_console(native(handle_), buffer, size);
  DWORD got = 0;
  if (ReadFile(native(handle_), buffer, transfer_size(size), &got, nullptr)) return got;
  const DWORD error = GetLastError();
  if (error == ERROR_BROKEN_PIPE || error == ERROR_HANDLE_EOF) return 0;
  throw last_failure("cannot read", error);
}

std::size_t File::read_at(std::uint64_t offset, char* buffer, std::size_t size) const {
  DWORD got = 0;
  const auto read = [&](OVERLAPPED* place) {
    return ReadFile(native(handle_), buffer, transfer_size(size), &got, place);
  };
  if (!transfer_at(native(handle_), offset, read)) throw last_failure("cannot read a scratch file");
  return got;
}

void File::write(std::string_view bytes, const std::string& name) const {
  if (DWORD mode = 0; GetConsoleMode(native(handle_), &mode) && write_console(native(handle_), mode, bytes)) return;
  for (DWORD written = 0; !bytes.empty(); bytes.remove_prefix(written)) {
    if (WriteFile(native(handle_), bytes.data(), transfer_size(bytes.size()), &written, nullptr)) continue;
    const DWORD error = GetLastError();
    const bool is_closed = error == ERROR_NO_DATA || error == ERROR_BROKEN_PIPE || error == ERROR_PIPE_NOT_CONNECTED;
    if (is_closed && interrupt_clean_up != nullptr) end_by_closed_pipe();
    throw last_failure("cannot write " + name, error);
  }
}

void File::write_at(std::uint64_t offset, std::string_view bytes, const std::string& name) const {
  DWORD written = 0;
  const auto write = [&](OVERLAPPED* place) {
    return WriteFile(native(handle_), bytes.data(), transfer_size(bytes.size()), &written, place);
  };
  if (!transfer_at(native(handle_), offset, write) || written != bytes.size())
    throw last_failure("cannot write " + name);
}

void File::sync(const std::string& name) const {
  // Some file systems have nothing to sync, and say so.
  if (!FlushFileBuffers(native(handle_)) && GetLastError() != ERROR_INVALID_FUNCTION)
    throw last_failure("cannot write " + name);
}

void File::close(const std::string& name) {
  const std::intptr_t file = std::exchange(handle_, closed);
  if (file > last_standard_stream && !CloseHandle(native(file))) throw last_failure("cannot write " + name);
}

FileStatus status_of(const std::string& path) {
  const auto file = path.empty() ? decltype(examine(path)){nullptr, CloseHandle} : examine(path);
  return file ? status_from(file.get()) : FileStatus{};
}

std::vector<std::string> list_directory(const std::string& path) {
  WIN32_FIND_DATAW entry{};
  HANDLE first = FindFirstFileW(native_path(path.empty() ? "*" : path + "/*").c_str(), &entry);
  // The root of an empty drive has not even "." in it.
  if (first == INVALID_HANDLE_VALUE && GetLastError() == ERROR_FILE_NOT_FOUND) return {};
  if (first == INVALID_HANDLE_VALUE) throw last_failure("cannot list");
  const std::unique_ptr<void, decltype(&FindClose)> search(first, FindClose);
  std::vector<std::string> names;
  for (bool has_entry = true; has_entry; has_entry = FindNextFileW(search.get(), &entry)) {
    if (std::string name = narrowed(entry.cFileName); name != "." && name != "..") names.push_back(std::move(name));
  }
  return names;
}

std::string behind_links(const std::string& path) {
  const DWORD attributes = GetFileAttributesW(native_path(path).c_str());
  if (attributes == INVALID_FILE_ATTRIBUTES || (attributes & FILE_ATTRIBUTE_REPARSE_POINT) == 0) return path;
  const auto file = examine(path);
  if (!file) return path;
  const std::wstring target =
      text_from([&](wchar_t* text, DWORD room) { return GetFinalPathNameByHandleW(file.get(), text, room, 0); });
  return target.empty() ? path : narrowed(target);
}

void demand_writable(const std::string& path) { File::open_to_write(path); }

void rename(const std::string& from, const std::string& to, const std::string& name) {
  // A virus scanner or the indexer holds a new file for a moment.
  constexpr int most_tries = 20;
  constexpr DWORD milliseconds_between = 50;
  for (int tries = 1; !MoveFileExW(native_path(from).c_str(), native_path(to).c_str(), MOVEFILE_REPLACE_EXISTING);
       ++tries) {
    const DWORD error = GetLastError();
    const bool is_held = error == ERROR_SHARING_VIOLATION || error == ERROR_ACCESS_DENIED;
    if (!is_held || tries == most_tries)
      throw last_failure("cannot write " + name, is_held ? ERROR_SHARING_VIOLATION : error);
    Sleep(milliseconds_between);
  }
}

// An interrupt's handler is an ordinary thread here, and may allocate.
void remove(const char* path) noexcept { DeleteFileW(native_path(path).c_str()); }

void make_directories(const std::string& path) {
  if (path.empty() || status_of(path).is_directory()) return;
  const std::size_t above = path.find_last_of(separators, path.find_last_not_of(separators));
  if (above != std::string::npos && above + 1 < path.size()) make_directories(path.substr(0, above + 1));
  if (CreateDirectoryW(native_path(path).c_str(), nullptr)) return;
  const DWORD error = GetLastError();
  if (!status_of(path).is_directory()) throw last_failure("cannot make the directory " + path, error);
}

// The lock is an object that is named after the directory, and lives as long as its one handle.
std::shared_ptr<void> try_lock_directory(const std::string& path) {
  const FileId id = status_of(path.empty() ? "." : path).id;
  const std::wstring name = widened(fmt::format("flipbook-directory-{}-{}", id.device, id.index));
  HANDLE object = CreateEventW(nullptr, FALSE, FALSE, name.c_str());
  const bool is_taken = GetLastError() == ERROR_ALREADY_EXISTS;
  if (object == nullptr) return std::make_shared<int>();
  const std::shared_ptr<void> lock(object, CloseHandle);
  return is_taken ? nullptr : lock;
}

// No thread is ever interrupted: the handler gets one of its own.
struct InterruptBlock::Saved {};
InterruptBlock::InterruptBlock() = default;
InterruptBlock::~InterruptBlock() = default;

void on_interrupt(void (*clean_up)()) {
  interrupt_clean_up = clean_up;
  SetConsoleCtrlHandler(end_by_interrupt, TRUE);
}

std::vector<std::string> arguments(int /*count*/, char** /*in_the_code_page*/) {
  int count = 0;
  const std::unique_ptr<wchar_t*, decltype(&LocalFree)> words(CommandLineToArgvW(GetCommandLineW(), &count), LocalFree);
  std::vector<std::string> list;
  for (int i = 1; i < count; ++i) list.push_back(narrowed(words.get()[i]));
  return list;
}

std::uint64_t process_number() { return GetCurrentProcessId(); }

std::string environment(const char* name) {
  return narrowed(
      text_from([&](wchar_t* text, DWORD room) { return GetEnvironmentVariableW(widened(name).c_str(), text, room); }));
}

std::optional<int> terminal_width(Stream stream) {
  CONSOLE_SCREEN_BUFFER_INFO screen{};
  if (!GetConsoleScreenBufferInfo(native(static_cast<int>(stream)), &screen)) return std::nullopt;
  return screen.srWindow.Right - screen.srWindow.Left + 1;
}

std::optional<std::uint64_t> address_space_limit() { return std::nullopt; }

int available_cores() { return std::max(static_cast<int>(std::thread::hardware_concurrency()), 1); }

void move_to_another_core(std::thread& /*thread*/) {}

// Large pages take a privilege that users do not have.
void prefer_large_pages(void* /*memory*/, std::size_t /*bytes*/) {}

Library::Library(const char* file)
    : handle_(LoadLibraryExW(widened(file).c_str(), nullptr, LOAD_LIBRARY_SEARCH_DEFAULT_DIRS)) {
  if (handle_ == nullptr) throw last_failure(file);
}

void* Library::symbol(const char* name) const {
  const FARPROC address = GetProcAddress(static_cast<HMODULE>(handle_), name);
  if (address == nullptr) throw last_failure(name);
  return reinterpret_cast<void*>(address);
}

// Our libarchive is built to take all text as UTF-8.
std::shared_ptr<void> use_utf8_locale() { return nullptr; }

// iconv.dll runs on the universal C runtime, and this program on MinGW's, which has another `errno`.
int iconv_error() {
  static const auto place = reinterpret_cast<int* (*)()>(Library("ucrtbase.dll").symbol("_errno"));
  return *place();
}

}  // namespace flipbook::os

#pragma once

// Every call to the operating system. Each system_*.cpp implements this for one family of systems.
// Paths are UTF-8. Whatever fails throws a `Failure`, unless its comment says otherwise.

#include <compare>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <thread>
#include <utility>
#include <vector>

namespace flipbook::os {

#ifdef _WIN32
/// What may stand between a directory and a name in it.
constexpr std::string_view separators = "/\\";
constexpr bool has_drive_letters = true;
constexpr bool shell_expands_wildcards = false;
#else
constexpr std::string_view separators = "/";
constexpr bool has_drive_letters = false;
constexpr bool shell_expands_wildcards = true;
#endif

enum class Stream : int { input = 0, output = 1, error = 2 };

/// The same for every name of one file.
struct FileId {
  std::uint64_t device = 0;
  std::uint64_t index = 0;

  friend bool operator==(const FileId&, const FileId&) = default;
};

struct FileStatus {
  enum class Kind : std::uint8_t { missing, regular, directory, other };

  Kind kind = Kind::missing;
  FileId id;
  std::uint64_t size = 0;
  /// When it last changed, in the system's own unit.
  std::int64_t changed = 0;
  unsigned permissions = 0;
  unsigned owner = 0;
  unsigned group = 0;

  bool exists() const { return kind != Kind::missing; }
  bool is_regular() const { return kind == Kind::regular; }
  bool is_directory() const { return kind == Kind::directory; }
  friend bool operator==(const FileStatus&, const FileStatus&) = default;
};

/// An open file, closed with its owner unless it is a standard stream. `name` is for the message if a call fails.
class File {
 public:
  File() = default;
  File(File&& other) noexcept : handle_(std::exchange(other.handle_, closed)) {}
  File& operator=(File&& other) noexcept {
    std::swap(handle_, other.handle_);
    return *this;
  }
  ~File();

  static File standard(Stream stream);
  /// The stream that this process already has under a name such as /dev/stderr or /dev/fd/3, if the path is one.
  static std::optional<File> inherited(const std::string& path);
  static File open_to_read(const std::string& path);
  /// A device or a pipe.
  static File open_to_write(const std::string& path);
  /// None if the path is taken. If it is to replace a file, it gets that one's permissions, and its group and owner as
  /// far as the system allows.
  static std::optional<File> create(const std::string& path, const FileStatus& replaced, const std::string& name);
  /// Scratch space that has no name, so nothing is left behind.
  static File scratch();

  bool is_open() const { return handle_ != closed; }
  FileStatus status() const;
  bool is_terminal() const;
  /// Whether a read would return, after waiting at most this long.
  bool has_input(int milliseconds) const;
  /// Waits for at least one byte; 0 at the end.
  std::size_t read(char* buffer, std::size_t size) const;
  /// Fills the buffer, unless the file ends first.
  std::size_t read_at(std::uint64_t offset, char* buffer, std::size_t size) const;
  /// Writes it all, and waits while a pipe is full.
  void write(std::string_view bytes, const std::string& name) const;
  void write_at(std::uint64_t offset, std::string_view bytes, const std::string& name) const;
  /// Waits until the bytes are on the disk.
  void sync(const std::string& name) const;
  /// Reports the errors that some file systems keep until now.
  void close(const std::string& name);

 private:
  static constexpr std::intptr_t closed = -1;
  explicit File(std::intptr_t handle) : handle_(handle) {}

  std::intptr_t handle_ = closed;
};

/// Of what a link leads to. What cannot be examined is missing.
FileStatus status_of(const std::string& path);
/// The names in a directory, in no order.
std::vector<std::string> list_directory(const std::string& path);
/// The path that symbolic links lead to, whether or not there is a file.
std::string behind_links(const std::string& path);
/// Throws unless this process may write to the file.
void demand_writable(const std::string& path);
/// Replaces `to` in one step.
void rename(const std::string& from, const std::string& to, const std::string& name);
/// Never fails, and is safe in an interrupt's handler.
void remove(const char* path) noexcept;
/// Makes a directory, and those above it, if they are missing.
void make_directories(const std::string& path);

/// Takes a directory's lock, which holds until the result is destroyed or the process ends. Null if another has it.
/// Where the file system has no locks, it succeeds.
std::shared_ptr<void> try_lock_directory(const std::string& path);

/// Keeps interrupts off this thread while it lives.
class InterruptBlock {
 public:
  InterruptBlock();
  InterruptBlock(const InterruptBlock&) = delete;
  ~InterruptBlock();

 private:
  struct Saved;
  std::unique_ptr<Saved> saved_;
};

/// From now on, an interrupt or a closed pipe calls `clean_up` before it ends the process in the usual way.
void on_interrupt(void (*clean_up)());

/// The words after the program's name, from what `main` was given.
std::vector<std::string> arguments(int count, char** words);
std::uint64_t process_number();
/// Empty if it is not set.
std::string environment(const char* name);
/// The terminal's columns, if it is one and says.
std::optional<int> terminal_width(Stream stream);
inline bool is_terminal(Stream stream) { return File::standard(stream).is_terminal(); }

/// The bytes of addresses that this process may reserve, if that is limited.
std::optional<std::uint64_t> address_space_limit();
/// The cores that this process may run on.
int available_cores();
/// Moves a new thread off the caller's core, where it might wait for milliseconds. It stays free to move.
void move_to_another_core(std::thread& thread);

/// Asks for large pages for memory that is about to be used at random. It is only advice, and never fails.
void prefer_large_pages(void* memory, std::size_t bytes);

/// A shared library, which stays loaded. A `Failure` gives only the system's reason.
class Library {
 public:
  explicit Library(const char* file);
  void* symbol(const char* name) const;

 private:
  void* handle_;
};

/// Makes C libraries take this thread's text as UTF-8 while the result lives.
std::shared_ptr<void> use_utf8_locale();
/// The `errno` that iconv left.
int iconv_error();

}  // namespace flipbook::os

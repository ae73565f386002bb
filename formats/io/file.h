#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

namespace flipbook {

/// An open file, closed with its owner. Every failure is a `Failure`.
class File {
 public:
  File() = default;
  explicit File(int descriptor) : descriptor_(descriptor) {}
  File(File&& other) noexcept : descriptor_(std::exchange(other.descriptor_, -1)) {}
  File& operator=(File&& other) noexcept {
    std::swap(descriptor_, other.descriptor_);
    return *this;
  }
  ~File();

  /// Scratch space in `TMPDIR` that has no name, so nothing is left behind.
  static File scratch();

  int descriptor() const { return descriptor_; }
  bool is_open() const { return descriptor_ >= 0; }

  /// `name` is for the message if it fails.
  void write(std::string_view bytes, const std::string& name) const;
  /// Fills the buffer, unless the file ends first.
  std::size_t read_at(std::uint64_t offset, char* buffer, std::size_t size) const;
  /// Reports the errors that some file systems keep until now.
  void close(const std::string& name);

 private:
  int descriptor_ = -1;
};

/// The last part of a path.
std::string_view file_name_of(std::string_view path);
/// The path up to and with its last slash; empty if it has none.
std::string_view directory_of(std::string_view path);
/// What follows the file name's last dot.
std::string_view extension_of(std::string_view path);
bool is_directory(const std::string& path);

}  // namespace flipbook

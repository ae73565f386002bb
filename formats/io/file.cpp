#include "formats/io/file.h"

#include <sys/stat.h>
#include <unistd.h>

#include <cstdlib>

#include "formats/io/failure.h"

namespace flipbook {

File::~File() {
  if (descriptor_ > STDERR_FILENO) ::close(descriptor_);
}

File File::scratch() {
  const char* setting = std::getenv("TMPDIR");
  const std::string directory = setting != nullptr && *setting != '\0' ? setting : "/tmp";
  std::string path = directory + "/flipbook-XXXXXX";
  File file(::mkstemp(path.data()));
  if (!file.is_open()) throw system_failure("cannot make a scratch file in " + directory);
  ::unlink(path.c_str());
  return file;
}

void File::write(std::string_view bytes, const std::string& name) const {
  while (!bytes.empty()) {
    const ssize_t written = ::write(descriptor_, bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) throw system_failure("cannot write " + name);
    if (written > 0) bytes.remove_prefix(static_cast<std::size_t>(written));
  }
}

std::size_t File::read_at(std::uint64_t offset, char* buffer, std::size_t size) const {
  std::size_t filled = 0;
  while (filled < size) {
    const ssize_t got = ::pread(descriptor_, buffer + filled, size - filled, static_cast<off_t>(offset + filled));
    if (got == 0) break;
    if (got < 0 && errno != EINTR) throw system_failure("cannot read a scratch file");
    if (got > 0) filled += static_cast<std::size_t>(got);
  }
  return filled;
}

void File::close(const std::string& name) {
  const int descriptor = std::exchange(descriptor_, -1);
  if (descriptor > STDERR_FILENO && ::close(descriptor) != 0) throw system_failure("cannot write " + name);
}

std::string_view file_name_of(std::string_view path) { return path.substr(directory_of(path).size()); }

std::string_view directory_of(std::string_view path) { return path.substr(0, path.rfind('/') + 1); }

std::string_view extension_of(std::string_view path) {
  const std::string_view name = file_name_of(path);
  const std::size_t dot = name.rfind('.');
  return dot == std::string_view::npos ? std::string_view{} : name.substr(dot + 1);
}

bool is_directory(const std::string& path) {
  struct stat status {};
  return ::stat(path.c_str(), &status) == 0 && S_ISDIR(status.st_mode);
}

}  // namespace flipbook

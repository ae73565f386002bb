#include "formats/system/path.h"

#include <algorithm>

#include "formats/system/system.h"

namespace flipbook {

std::string_view file_name_of(std::string_view path) { return path.substr(directory_of(path).size()); }

std::string_view directory_of(std::string_view path) {
  const std::size_t drive = os::has_drive_letters && path.find(':') == 1 ? 2 : 0;
  return path.substr(0, std::max(path.find_last_of(os::separators) + 1, drive));
}

std::string_view extension_of(std::string_view path) {
  const std::string_view name = file_name_of(path);
  const std::size_t dot = name.rfind('.');
  return dot == std::string_view::npos ? std::string_view{} : name.substr(dot + 1);
}

std::string path_in(std::string_view directory, std::string_view name) {
  if (file_name_of(directory).empty()) return std::string(directory).append(name);
  // A path goes on as its user began it.
  const std::size_t last = directory.find_last_of(os::separators);
  return (std::string(directory) + (last == std::string_view::npos ? '/' : directory[last])).append(name);
}

bool names_directory(const std::string& path) {
  return (!path.empty() && file_name_of(path).empty()) || is_directory(path);
}

bool is_directory(const std::string& path) { return os::status_of(path).is_directory(); }

}  // namespace flipbook

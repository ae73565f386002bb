#include "formats/io/file.h"

#include "formats/io/system.h"

namespace flipbook {

std::string_view file_name_of(std::string_view path) { return path.substr(directory_of(path).size()); }

std::string_view directory_of(std::string_view path) { return path.substr(0, path.rfind('/') + 1); }

std::string_view extension_of(std::string_view path) {
  const std::string_view name = file_name_of(path);
  const std::size_t dot = name.rfind('.');
  return dot == std::string_view::npos ? std::string_view{} : name.substr(dot + 1);
}

std::string path_in(std::string_view directory, std::string_view name) {
  return std::string(directory).append(file_name_of(directory).empty() ? "" : "/").append(name);
}

bool is_directory(const std::string& path) { return os::status_of(path).is_directory(); }

}  // namespace flipbook

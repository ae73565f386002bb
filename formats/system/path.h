#pragma once

// The parts of a path.

#include <string>
#include <string_view>

namespace flipbook {

/// The last part of a path.
std::string_view file_name_of(std::string_view path);
/// The path up to and with its last slash; empty if it has none.
std::string_view directory_of(std::string_view path);
/// What follows the file name's last dot.
std::string_view extension_of(std::string_view path);
/// The path of a file in a directory, which may be empty for the current one.
std::string path_in(std::string_view directory, std::string_view name);
bool is_directory(const std::string& path);
/// There is a directory, or the path ends as only a directory's does.
bool names_directory(const std::string& path);

}  // namespace flipbook

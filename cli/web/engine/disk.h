#pragma once

// Whole files and folders, on the worker's disk in memory.

#include <string>
#include <string_view>

namespace flipbook::web {

std::string contents_of(const std::string& path);
void put_file(const std::string& path, std::string_view bytes);
/// A browser saves one file at a time. Makes no zip of an empty directory.
void pack_directory(const std::string& directory, const std::string& zip_path);

}  // namespace flipbook::web

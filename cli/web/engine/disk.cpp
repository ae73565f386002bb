#include "cli/web/engine/disk.h"

#include <archive.h>
#include <archive_entry.h>

#include <algorithm>
#include <ctime>

#include "formats/system/failure.h"
#include "formats/system/path.h"
#include "formats/system/system.h"

namespace flipbook::web {
namespace {

/// Their paths from the directory on.
std::vector<std::string> files_below(const std::string& directory) {
  std::vector<std::string> files;
  for (std::vector<std::string> folders{""}; !folders.empty();) {
    const std::string folder = std::move(folders.back());
    folders.pop_back();
    for (const std::string& name : os::list_directory(path_in(directory, folder))) {
      const std::string path = path_in(folder, name);
      (is_directory(path_in(directory, path)) ? folders : files).push_back(path);
    }
  }
  return files;
}

}  // namespace

std::string contents_of(const std::string& path) {
  const os::File file = os::File::open_to_read(path);
  std::string bytes(static_cast<std::size_t>(file.status().size), '\0');
  bytes.resize(file.read_at(0, bytes.data(), bytes.size()));
  return bytes;
}

void put_file(const std::string& path, std::string_view bytes) {
  os::remove(path.c_str());
  os::File::create(path, {}, path).value().write(bytes, path);
}

void pack_directory(const std::string& directory, const std::string& zip_path) {
  std::vector<std::string> names = files_below(directory);
  if (names.empty()) return;
  std::ranges::sort(names);
  // The zip then says that its names are in UTF-8.
  const auto locale = os::use_utf8_locale();
  std::string packed;
  const std::unique_ptr<archive, decltype(&archive_write_free)> zip(archive_write_new(), archive_write_free);
  const auto require = [&](la_ssize_t outcome) {
    if (outcome < 0) throw Failure("cannot make the zip file");
  };
  const auto take = [](archive*, void* into, const void* bytes, std::size_t size) {
    static_cast<std::string*>(into)->append(static_cast<const char*>(bytes), size);
    return static_cast<la_ssize_t>(size);
  };
  require(archive_write_set_format_zip(zip.get()));
  require(archive_write_set_bytes_in_last_block(zip.get(), 1));
  require(archive_write_open(zip.get(), &packed, nullptr, take, nullptr));
  for (const std::string& name : names) {
    const std::string bytes = contents_of(path_in(directory, name));
    const std::unique_ptr<archive_entry, decltype(&archive_entry_free)> entry(archive_entry_new(), archive_entry_free);
    archive_entry_set_pathname(entry.get(), name.c_str());
    archive_entry_set_mode(entry.get(), AE_IFREG | 0644);
    archive_entry_set_mtime(entry.get(), std::time(nullptr), 0);
    archive_entry_set_size(entry.get(), static_cast<la_int64_t>(bytes.size()));
    require(archive_write_header(zip.get(), entry.get()));
    require(archive_write_data(zip.get(), bytes.data(), bytes.size()));
  }
  require(archive_write_close(zip.get()));
  put_file(zip_path, packed);
}

}  // namespace flipbook::web

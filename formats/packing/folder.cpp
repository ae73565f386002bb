#include "formats/packing/folder.h"

#include <algorithm>

#include "core/base/text.h"
#include "formats/packing/decompression.h"
#include "formats/system/failure.h"
#include "formats/system/path.h"
#include "formats/system/system.h"

namespace flipbook {
namespace {

class Directory : public Folder {
 public:
  explicit Directory(std::string path) : path_(std::move(path)) {}

  std::string key() const override { return path_; }

  std::optional<Companion> companion(std::string_view name) override {
    std::vector<std::string> paths;
    try {
      paths = sorted_listing(path_);
    } catch (const Failure&) {
      return std::nullopt;
    }
    const auto chosen = choose_companion(paths, name);
    if (!chosen) return std::nullopt;
    try {
      return Companion{paths[*chosen], read_companion(open_file(paths[*chosen]))};
    } catch (const Failure& failure) {
      throw Failure(paths[*chosen] + ": " + failure.what());
    }
  }

 private:
  std::string path_;
};

class MemoryFolder : public Folder {
 public:
  explicit MemoryFolder(std::span<const MemoryFile> files) : files_(files) {}
  std::string key() const override { return "<memory>"; }
  std::optional<Companion> companion(std::string_view name) override {
    std::vector<std::string> paths;
    for (const MemoryFile& file : files_) paths.push_back(file.name);
    const auto chosen = choose_companion(paths, name);
    if (!chosen) return std::nullopt;
    return Companion{paths[*chosen], read_companion(open_memory_file(files_[*chosen]))};
  }

 private:
  std::span<const MemoryFile> files_;
};

}  // namespace

std::unique_ptr<Folder> open_folder(std::string directory) { return std::make_unique<Directory>(std::move(directory)); }

std::unique_ptr<Folder> open_folder(std::span<const MemoryFile> files) { return std::make_unique<MemoryFolder>(files); }

bool is_hidden(std::string_view path) { return file_name_of(path).starts_with('.'); }

std::vector<std::string> sorted_listing(const std::string& directory) {
  std::vector<std::string> paths = os::list_directory(directory);
  std::erase_if(paths, is_hidden);
  for (std::string& path : paths) path = path_in(directory, path);
  std::ranges::sort(paths);
  return paths;
}

std::optional<std::size_t> choose_companion(const std::vector<std::string>& paths, std::string_view name) {
  std::vector<std::size_t> with_extension;
  for (std::size_t i = 0; i < paths.size(); ++i) {
    const std::string_view path = without_compression(paths[i]);
    if (equal_ignoring_case(file_name_of(path), name)) return i;
    if (equal_ignoring_case(extension_of(path), extension_of(name))) with_extension.push_back(i);
  }
  return with_extension.size() == 1 ? std::optional(with_extension[0]) : std::nullopt;
}

std::string read_companion(std::unique_ptr<Source> source) {
  constexpr std::size_t most_bytes = 2 << 20;
  auto bytes = std::make_unique<PeekableSource>(std::move(source));
  if (!is_compression(packing_of_content(bytes->peek(magic_bytes)))) return read_all(*bytes, most_bytes);
  return read_all(*decompress(std::move(bytes), std::make_shared<ExpansionMeter>()), most_bytes);
}

}  // namespace flipbook

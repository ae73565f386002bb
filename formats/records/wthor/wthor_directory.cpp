#include "formats/records/wthor/wthor_directory.h"

#include <fmt/format.h>

#include <algorithm>

#include "formats/packing/folder.h"
#include "formats/packing/output_kind.h"
#include "formats/packing/packing.h"
#include "formats/records/format.h"
#include "formats/system/failure.h"
#include "formats/system/path.h"
#include "formats/system/system.h"

namespace flipbook {

WthorDirectory::WthorDirectory(std::string path) : path_(std::move(path)), lock_(lock_directory(path_)) {
  for (const std::string& file : sorted_listing(path_)) {
    if (is_one_of(kind_of_name(file), {"wtb", "wtd", "jou", "trn"}))
      watches_.try_emplace(std::string(file_name_of(file)), file);
  }
}

WthorNames WthorDirectory::load_names() const { return WthorNames::load(*open_folder(path_)); }

std::string WthorDirectory::path_of(const WthorHeader& header) const {
  const std::string name = fmt::format("WTH_{:04}.{}", header.year, header.board_size == 10 ? "wtd" : "wtb");
  std::vector<std::string> paths = sorted_listing(path_);
  std::erase_if(paths, [&](const std::string& path) {
    return !equal_ignoring_case(without_compression(file_name_of(path)), name);
  });
  if (paths.size() > 1)
    throw Failure(fmt::format("{} and {} are both this year's file; remove one", paths[0], paths[1]));
  if (!paths.empty() && packing_of_name(paths[0]) != Packing::none)
    throw Failure(fmt::format("{} would be doubled by {}; unpack it first", paths[0], name));
  return paths.empty() ? path_in(path_, name) : paths[0];
}

std::vector<std::string> WthorDirectory::files_of_games() const {
  std::vector<std::string> paths;
  for (const auto& file : watches_) {
    if (format_of_path(file.first) == &wthor_format) paths.push_back(path_in(path_, file.first));
  }
  return paths;
}

void WthorDirectory::demand_unchanged(const std::string& path) const {
  if (const auto watch = watches_.find(file_name_of(path)); watch != watches_.end()) watch->second.demand_unchanged();
}

void WthorDirectory::refuse_to_name_strangers(const std::vector<std::string>& replaced_paths) const {
  for (const std::string& path : files_of_games()) {
    const auto is_this = [&](const std::string& replaced) { return file_name_of(replaced) == file_name_of(path); };
    if (std::ranges::none_of(replaced_paths, is_this))
      throw Failure(
          path + " has no names files, and new ones would give its games the wrong names; write to another directory");
  }
}

}  // namespace flipbook

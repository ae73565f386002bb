#include "formats/records/wthor/wthor_name_finder.h"

#include <fmt/format.h>

#include <utility>

#include "formats/packing/folder.h"
#include "formats/system/failure.h"

namespace flipbook {

std::shared_ptr<const WthorNames> WthorNameFinder::names_for(const std::string& file, Folder* beside,
                                                             const Tell& tell) {
  const auto given = directory_.empty() ? nullptr : open_folder(directory_ + '/');
  Folder* folder = given ? given.get() : beside;
  const std::string key = folder != nullptr ? folder->key() : "-";
  if (names_ && key == folder_key_) return names_;
  folder_key_ = key;
  names_ = std::make_shared<WthorNames>();
  try {
    if (folder != nullptr) names_ = std::make_shared<WthorNames>(WthorNames::load(*folder));
  } catch (const Failure& failure) {
    tell(true, failure.what());
  }
  const std::string_view missing = names_->missing_files();
  if (!missing.empty() && !std::exchange(has_missed_names_, true))
    tell(false, fmt::format("no {} found for {}, so ids such as #12 stand in for names; --names DIR says where to look",
                            missing, file));
  return names_;
}

}  // namespace flipbook

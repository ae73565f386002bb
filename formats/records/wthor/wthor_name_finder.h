#pragma once

#include <functional>
#include <memory>
#include <string>

#include "formats/records/wthor/wthor_names.h"

namespace flipbook {

/// Finds the names that go with each WTHOR file of an input, and loads a folder's only once.
class WthorNameFinder {
 public:
  using Tell = std::function<void(bool is_failure, std::string text)>;

  /// `directory` is where the names are, if not beside the games.
  explicit WthorNameFinder(std::string directory) : directory_(std::move(directory)) {}

  /// `beside` is null for a pipe.
  std::shared_ptr<const WthorNames> names_for(const std::string& file, Folder* beside, const Tell& tell);

 private:
  std::string directory_;
  std::string folder_key_;
  std::shared_ptr<const WthorNames> names_;
  bool has_missed_names_ = false;
};

}  // namespace flipbook

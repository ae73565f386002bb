#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "core/names/name_register.h"
#include "formats/records/wthor/wthor_names.h"

namespace flipbook {

/// A WTHOR names file that grows at its end.
class NameIndex {
 public:
  struct Entry {
    std::uint16_t index;
    /// The file holds the name as it was given.
    bool is_exact;
  };

  explicit NameIndex(NameList list);

  /// Adds the name, unless the file had it in some spelling. `hint` is its index in the file that the game came from,
  /// which stands if it means the same name here.
  Entry find(std::string_view name, std::uint16_t hint);

  bool has_grown() const { return entries_ > list_.names.size(); }
  const NameList& list() const { return list_; }
  /// "'Łarch' as 'Larch~k3f9'", for each name that was altered.
  const std::vector<std::string>& changes() const { return changes_; }
  /// Which names took the number of another spelling, and which are new beside those that the file had.
  std::vector<std::string> notes() const;
  std::string file() const;

 private:
  std::optional<std::uint16_t> find_other_spelling(std::string_view name, std::uint16_t hint);
  std::string nearest_to(std::string_view name) const;
  Entry add(std::string_view name);
  std::uint16_t append(const std::string& stored);

  NameList list_;
  std::size_t entries_;
  std::unordered_map<std::string, Entry> known_;
  /// The altered names that already stand for someone.
  std::unordered_set<std::string> altered_;
  std::vector<std::string> changes_;
  /// Of the names that the file had; made when the first name is not among them.
  std::vector<std::string_view> old_names_;
  std::optional<NameRegister> register_;
  std::vector<std::pair<std::string, std::uint16_t>> respelled_;
  std::vector<std::string> new_names_;
  std::string key_;
};

}  // namespace flipbook

#pragma once

#include "core/record/key_table.h"

#include <string>

namespace flipbook {

/// A table of names, and what each becomes. A target may be renamed in its turn.
class Renaming {
 public:
  /// `place` says where the row is, for a message. Throws a `UsageError` for a second target of a name, or for a row
  /// that closes a circle.
  void add(std::string_view name, std::string_view target, const std::string& place);

  bool empty() const { return rows_.empty(); }
  /// The name itself if the table lacks it.
  std::string_view operator()(std::string_view name) const;

 private:
  struct Row {
    std::string name;
    std::string target;
    std::string place;
  };

  const Row* find(std::string_view name) const;

  KeyTable numbers_;
  std::vector<Row> rows_;
};

}  // namespace flipbook

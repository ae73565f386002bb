#pragma once

#include <string>
#include <vector>

#include "core/base/key_table.h"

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

  struct Row {
    std::string name;
    std::string target;
    std::string place;
  };

  const std::vector<Row>& rows() const { return rows_; }
  /// Sets the flag, by its place in `rows`, of each row that this name goes through.
  void mark_rows(std::string_view name, std::vector<bool>& are_used) const;

 private:
  const Row* find(std::string_view name) const;

  KeyTable numbers_;
  std::vector<Row> rows_;
};

}  // namespace flipbook

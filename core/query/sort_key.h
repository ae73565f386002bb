#pragma once

#include "core/query/property.h"

namespace flipbook {

/// A property to sort by, with its direction.
class SortKey {
 public:
  /// A property's name, perhaps with `:desc` after it or `-` before it.
  explicit SortKey(std::string_view text);

  /// Appends bytes that sort as the key does: numbers by value, names without case or accents, the unknown last.
  void append_sortable(const GameRow& row, std::string& bytes) const;

 private:
  const Property* property_;
  bool is_descending_;
};

}  // namespace flipbook

#pragma once

#include <span>
#include <utility>
#include <vector>

#include "core/base/key_table.h"

namespace flipbook {

/// A value for each key of a `KeyTable`.
template <class Value>
class KeyMap {
 public:
  /// The key's value, which is `first` if the key is new. It lasts until another key is added.
  Value& entry(std::string_view key, Value first) {
    const auto [number, is_new] = keys_.add(key);
    return is_new ? values_.emplace_back(std::move(first)) : values_[number];
  }
  Value value_or(std::string_view key, Value otherwise) const {
    const std::optional<std::uint32_t> number = keys_.find(key, KeyTable::hash_of(key));
    return number ? values_[*number] : otherwise;
  }
  /// Starts to fetch the memory that looking for this key will need.
  void prefetch(std::string_view key) const { keys_.prefetch(KeyTable::hash_of(key)); }
  /// In the order that their keys came.
  std::span<const Value> values() const { return values_; }

 private:
  KeyTable keys_;
  std::vector<Value> values_;
};

}  // namespace flipbook

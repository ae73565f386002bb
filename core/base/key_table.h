#pragma once

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <optional>
#include <string_view>
#include <vector>

#include "core/base/arena.h"

namespace flipbook {

/// Numbers byte strings in the order that they first come. It compares whole keys, never hashes alone.
class KeyTable {
 public:
  static std::uint64_t hash_of(std::string_view key) {
    std::uint64_t hash = key.size();
    const auto mix = [&hash](std::uint64_t word) {
      const auto product = static_cast<__uint128_t>(hash ^ word ^ 0x2545f4914f6cdd1d) * 0x9e3779b97f4a7c15;
      hash = static_cast<std::uint64_t>(product) ^ static_cast<std::uint64_t>(product >> 64);
    };
    std::uint64_t word = 0;
    if (key.size() < 8) {
      for (const char c : key) word = word << 8 | static_cast<unsigned char>(c);
    } else {
      for (std::size_t at = 0; at + 8 < key.size(); at += 8) {
        std::memcpy(&word, key.data() + at, 8);
        mix(word);
      }
      std::memcpy(&word, key.data() + key.size() - 8, 8);
    }
    mix(word);
    return hash;
  }

  std::optional<std::uint32_t> find(std::string_view key, std::uint64_t hash) const {
    const Slot& slot = slots_[place_of(key, hash)];
    return slot.bytes != nullptr ? std::optional(slot.number) : std::nullopt;
  }

  /// The key's number, and whether it is new.
  std::pair<std::uint32_t, bool> add(std::string_view key, std::uint64_t hash) {
    const Slot& slot = slots_[place_of(key, hash)];
    if (slot.bytes != nullptr) [[likely]]
      return {slot.number, false};
    return {add_new(key, hash), true};
  }
  std::pair<std::uint32_t, bool> add(std::string_view key) { return add(key, hash_of(key)); }

  /// Starts to fetch the memory that looking for this hash will need.
  void prefetch(std::uint64_t hash) const { __builtin_prefetch(&slots_[hash & (slots_.size() - 1)]); }

  std::size_t size() const { return size_; }
  /// By their numbers.
  std::vector<std::string_view> keys() const;

 private:
  struct Slot {
    const char* bytes = nullptr;
    std::uint32_t number = 0;
    std::uint16_t length = 0;
    /// The hash's high bits, which spare most comparisons.
    std::uint16_t check = 0;

    std::string_view key() const { return {bytes, length}; }
  };

  /// Most keys are short, and a call would take longer than comparing them.
  static bool are_same(std::string_view a, std::string_view b) {
    if (a.size() != b.size()) return false;
    const auto is_same_word = [&](std::size_t at) { return std::memcmp(a.data() + at, b.data() + at, 8) == 0; };
    if (a.size() < 8) return std::equal(a.begin(), a.end(), b.begin(), [](char x, char y) { return x == y; });
    for (std::size_t at = 0; at + 8 < a.size(); at += 8) {
      if (!is_same_word(at)) return false;
    }
    return is_same_word(a.size() - 8);
  }

  std::size_t place_of(std::string_view key, std::uint64_t hash) const {
    const std::size_t mask = slots_.size() - 1;
    std::size_t place = hash & mask;
    while (slots_[place].bytes != nullptr && (slots_[place].check != hash >> 48 || !are_same(slots_[place].key(), key)))
      place = (place + 1) & mask;
    return place;
  }
  std::uint32_t add_new(std::string_view key, std::uint64_t hash);

  std::vector<Slot> slots_ = std::vector<Slot>(64);
  Arena bytes_;
  std::uint32_t size_ = 0;
};

}  // namespace flipbook

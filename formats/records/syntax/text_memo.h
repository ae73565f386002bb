#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "formats/system/byte_vector.h"

namespace flipbook {

/// Remembers what was worked out for some recent texts, since typed files repeat their words, their wordings and many
/// whole lines. It is for one thread, and its memory is bounded.
template <class Value, std::size_t most_entries = 4096>
class TextMemo {
 public:
  struct Entry {
    std::uint64_t hash = 0;
    std::string text;
    Value value{};
  };

  /// If the text is not remembered, `work_out(copy, value)` must make that of an older value; it may keep views of the
  /// copy. The entry is valid until the next call.
  template <class WorkOut>
  Entry& recall(std::string_view text, WorkOut work_out) {
    const std::uint64_t hash = hash_of(text);
    Entry* entry = &place_of(text, hash);
    if (entry->hash == hash && are_equal(entry->text, text)) return *entry;
    // It starts small, so that a short job does not pay for its memory.
    if (entries_.size() < most_entries && ++misses_ > entries_.size()) {
      entries_ = std::vector<Entry>(growth * entries_.size());
      entry = &place_of(text, hash);
    }
    entry->hash = 0;
    entry->text = text;
    work_out(std::string_view(entry->text), entry->value);
    entry->hash = hash;
    return *entry;
  }

 private:
  static constexpr std::size_t first_entries = 16;
  static constexpr std::size_t growth = 4;
  /// Longer texts share one entry.
  static constexpr std::size_t longest_text = 512;

  /// Never 0.
  static std::uint64_t hash_of(std::string_view text) {
    std::uint64_t hash = text.size();
    const auto mix = [&hash](Bytes16 bytes) {
      hash = (std::rotl(hash, 29) ^ Words2(bytes)[0]) * 0x9e3779b97f4a7c15 +
             std::rotl(Words2(bytes)[1] * 0xc2b2ae3d27d4eb4f, 17);
    };
    for (; text.size() > sizeof(Bytes16); text.remove_prefix(sizeof(Bytes16))) mix(load16(text.data()));
    mix(load_short(text));
    return (hash ^ hash >> 32) * 0x9e3779b97f4a7c15 | 1;
  }

  Entry& place_of(std::string_view text, std::uint64_t hash) {
    return entries_[text.size() > longest_text ? 0 : static_cast<std::size_t>(hash >> 40) & (entries_.size() - 1)];
  }

  std::vector<Entry> entries_{first_entries};
  std::size_t misses_ = 0;
};

}  // namespace flipbook

#include "core/base/key_table.h"

#include <limits>
#include <stdexcept>
#include <utility>

namespace flipbook {

std::uint32_t KeyTable::add_new(std::string_view key, std::uint64_t hash) {
  if (key.size() > std::numeric_limits<std::uint16_t>::max() || size_ == std::numeric_limits<std::uint32_t>::max()) {
    throw std::length_error("too many different values, or one that is too long");
  }
  if (8 * std::size_t{size_} >= 5 * slots_.size()) {
    const std::vector<Slot> old = std::exchange(slots_, std::vector<Slot>(2 * slots_.size()));
    // The keys lie in the order that they came, and so anywhere.
    constexpr std::size_t fetched_ahead = 32;
    for (std::size_t i = 0; i < old.size(); ++i) {
      if (i + fetched_ahead < old.size()) __builtin_prefetch(old[i + fetched_ahead].bytes);
      if (old[i].bytes != nullptr) slots_[place_of(old[i].key(), hash_of(old[i].key()))] = old[i];
    }
  }
  slots_[place_of(key, hash)] = {key.empty() ? "" : bytes_.keep(key).data(), size_,
                                 static_cast<std::uint16_t>(key.size()), static_cast<std::uint16_t>(hash >> 48)};
  return size_++;
}

std::vector<std::string_view> KeyTable::keys() const {
  std::vector<std::string_view> keys(size_);
  for (const Slot& slot : slots_) {
    if (slot.bytes != nullptr) keys[slot.number] = slot.key();
  }
  return keys;
}

}  // namespace flipbook

#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <string_view>
#include <type_traits>
#include <vector>

namespace flipbook {

/// Memory that is handed out in order and taken back all at once, so that a batch allocates nothing per game.
class Arena {
 public:
  Arena() = default;
  /// For an arena that holds little.
  explicit Arena(std::size_t chunk_bytes) : chunk_bytes_(chunk_bytes) {}

  /// Room for `count` values, not initialised.
  template <class T>
  T* allocate(std::size_t count) {
    static_assert(std::is_trivially_destructible_v<T> && alignof(T) <= alignment);
    const std::size_t bytes = (count * sizeof(T) + alignment - 1) & ~(alignment - 1);
    if (bytes > free_.size()) grow(bytes);
    T* room = reinterpret_cast<T*>(free_.data());
    free_ = free_.subspan(bytes);
    return room;
  }

  template <class T>
  std::span<const T> keep_all(std::span<const T> values) {
    if (values.empty()) return {};
    T* copy = allocate<T>(values.size());
    std::uninitialized_copy(values.begin(), values.end(), copy);
    return {copy, values.size()};
  }

  template <class T>
  T* keep_one(const T& value) {
    return std::construct_at(allocate<T>(1), value);
  }

  std::string_view keep(std::string_view text) { return {keep_all<char>(text).data(), text.size()}; }

  void clear();

 private:
  static constexpr std::size_t alignment = 8;
  using Chunk = std::unique_ptr<std::byte[]>;

  void grow(std::size_t bytes);

  std::size_t chunk_bytes_ = 256 << 10;
  std::vector<Chunk> chunks_;
  std::vector<Chunk> oversized_;
  std::size_t chunks_used_ = 0;
  std::span<std::byte> free_;
};

}  // namespace flipbook

#pragma once

#include <algorithm>
#include <charconv>
#include <concepts>
#include <cstring>
#include <memory>
#include <string_view>
#include <utility>

#include "core/rules/square.h"

namespace flipbook {

/// Bytes that grow at the end. Unlike a string, it lets a hot loop reserve room once and then write through a pointer.
class Buffer {
 public:
  Buffer() = default;
  Buffer(Buffer&& other) noexcept { *this = std::move(other); }
  Buffer& operator=(Buffer&& other) noexcept {
    std::swap(storage_, other.storage_);
    std::swap(end_, other.end_);
    std::swap(limit_, other.limit_);
    return *this;
  }

  std::string_view view() const { return {storage_.get(), size()}; }
  char* data() { return storage_.get(); }
  std::size_t size() const { return static_cast<std::size_t>(end_ - storage_.get()); }
  bool empty() const { return size() == 0; }
  void clear() { truncate(0); }
  void truncate(std::size_t size) { end_ = storage_.get() + size; }

  /// Where up to `bytes` may be written; `advance_to` then says how far.
  char* room(std::size_t bytes) {
    if (static_cast<std::size_t>(limit_ - end_) < bytes) [[unlikely]]
      grow(bytes);
    return end_;
  }
  void advance_to(char* end) { end_ = end; }

  Buffer& operator<<(std::string_view text) {
    advance_to(put(room(text.size()), text));
    return *this;
  }
  /// Inlined, so that a literal is stored as the constant that it is.
  [[gnu::always_inline]] Buffer& operator<<(const char* text) {
    const std::size_t size = __builtin_strlen(text);
    std::memcpy(room(size + 1), text, size);
    end_ += size;
    return *this;
  }
  Buffer& operator<<(char c) {
    char* at = room(1);
    *at = c;
    advance_to(at + 1);
    return *this;
  }
  template <std::integral Integer>
  Buffer& operator<<(Integer number) {
    char* at = room(24);
    advance_to(std::to_chars(at, at + 24, number).ptr);
    return *this;
  }
  /// As `to_string` spells it.
  Buffer& operator<<(Square square) {
    advance_to(put(room(3), square));
    return *this;
  }
  void repeat(char c, std::size_t count) { advance_to(std::fill_n(room(count), count, c)); }

  static char* put(char* at, std::string_view text) {
    if (!text.empty()) std::memcpy(at, text.data(), text.size());
    return at + text.size();
  }
  /// Writes up to three bytes. `first_column` picks the letter case.
  static char* put(char* at, Square square, char first_column = 'a') {
    if (square.row() >= 9) [[unlikely]] {
      if (square.is_mark()) return put(at, !square.is_pass() ? "??" : first_column == 'a' ? "pa" : "PA");
      *at++ = static_cast<char>(first_column + square.column());
      return std::to_chars(at, at + 2, square.row() + 1).ptr;
    }
    at[0] = static_cast<char>(first_column + square.column());
    at[1] = static_cast<char>('1' + square.row());
    return at + 2;
  }

 private:
  [[gnu::noinline]] void grow(std::size_t bytes) {
    const std::size_t used = size();
    const std::size_t capacity = std::max({used + bytes, 2 * used, std::size_t{256}});
    std::unique_ptr<char[]> larger(new char[capacity]);
    put(larger.get(), view());
    storage_ = std::move(larger);
    end_ = storage_.get() + used;
    limit_ = storage_.get() + capacity;
  }

  std::unique_ptr<char[]> storage_;
  char* end_ = nullptr;
  char* limit_ = nullptr;
};

}  // namespace flipbook

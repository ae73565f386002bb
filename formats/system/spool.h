#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "formats/system/source.h"
#include "formats/system/system.h"

namespace flipbook {

/// Bytes put aside for later: in memory while they are few, and then in a scratch file.
class Spool {
 public:
  void append(std::string_view bytes);
  /// If the scratch file fails, the bytes stay in memory and it returns false. Nothing may be added after that.
  bool try_append(std::string_view bytes);
  std::uint64_t size() const { return written_ + tail_.size(); }

  /// Fills the buffer, unless the spool ends first.
  std::size_t read_at(std::uint64_t offset, char* buffer, std::size_t size) const;
  /// Hands over all the bytes, a piece at a time.
  void for_each_piece(const std::function<void(std::string_view)>& take) const;
  /// A stretch of the bytes, valid while the spool lives.
  std::unique_ptr<Source> open(std::uint64_t offset, std::uint64_t size) const;

 private:
  static constexpr std::size_t piece_bytes = 64 << 10;

  os::File file_;
  std::uint64_t written_ = 0;
  std::string tail_;
};

}  // namespace flipbook

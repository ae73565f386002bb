#pragma once

// The kinds of compression and archive, and the limit on what they unpack to.

#include <cstdint>
#include <memory>
#include <string_view>

#include "formats/system/source.h"

namespace flipbook {

enum class Packing : std::uint8_t { none, gzip, bzip2, xz, zstd, zip, tar };

constexpr bool is_archive(Packing packing) { return packing == Packing::zip || packing == Packing::tar; }
constexpr bool is_compression(Packing packing) { return packing != Packing::none && !is_archive(packing); }

/// Enough of a file's start to know them all.
constexpr std::size_t magic_bytes = 512;

Packing packing_of_content(std::string_view head);
/// By the extensions .gz, .bz2, .xz, .zst, .zip and .tar.
Packing packing_of_name(std::string_view path);
/// "games.ggf" for "games.ggf.gz".
std::string_view without_compression(std::string_view path);

/// Counts the bytes that go into and come out of all the layers around a file, to refuse a decompression bomb.
class ExpansionMeter {
 public:
  static std::unique_ptr<Source> count_packed(std::unique_ptr<Source> source, std::shared_ptr<ExpansionMeter> meter);
  void add_unpacked(std::size_t bytes);

 private:
  class Counter;
  std::uint64_t packed_ = 0;
  std::uint64_t unpacked_ = 0;
};

}  // namespace flipbook

#pragma once

// Compressed files and archives, by zlib and libarchive.

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "formats/io/source.h"

struct archive;

namespace flipbook {

enum class Packing : std::uint8_t { none, gzip, bzip2, xz, zstd, zip, tar };

constexpr bool is_archive(Packing packing) { return packing == Packing::zip || packing == Packing::tar; }

/// Needs a file's first 262 bytes to know them all.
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

std::unique_ptr<Source> decompress(std::unique_ptr<Source> packed, Packing packing,
                                   std::shared_ptr<ExpansionMeter> meter);

/// The files of an archive, one after another. As a source, it reads the current one.
class ArchiveReader : public Source {
 public:
  /// A compressed stream counts as an archive of one file.
  ArchiveReader(std::unique_ptr<Source> packed, Packing packing, std::shared_ptr<ExpansionMeter> meter);
  ArchiveReader(const ArchiveReader&) = delete;
  ~ArchiveReader() override;

  /// Goes on to the next regular file, and returns its path.
  std::optional<std::string> next_file();
  std::size_t read(char* buffer, std::size_t size) override;

 private:
  [[noreturn]] void fail() const;

  std::unique_ptr<Source> packed_;
  std::shared_ptr<ExpansionMeter> meter_;
  std::string input_;
  std::exception_ptr failure_;
  std::unique_ptr<archive, int (*)(archive*)> archive_;
};

/// Compresses a stream, and hands the result to `emit`.
class Compressor {
 public:
  Compressor(Packing packing, std::function<void(std::string_view)> emit);
  Compressor(const Compressor&) = delete;
  ~Compressor();

  void write(std::string_view bytes);
  void finish();

 private:
  void check(bool succeeded) const;

  std::function<void(std::string_view)> emit_;
  std::exception_ptr failure_;
  std::unique_ptr<archive, int (*)(archive*)> archive_;
};

}  // namespace flipbook

#pragma once

#include <exception>
#include <optional>
#include <string>

#include "formats/packing/packing.h"

struct archive;

namespace flipbook {

/// The files of a zip or tar archive, one after another. As a source, it reads the current one.
class ArchiveReader : public Source {
 public:
  ArchiveReader(std::unique_ptr<Source> packed, Packing packing, std::shared_ptr<ExpansionMeter> meter);
  ArchiveReader(const ArchiveReader&) = delete;
  ~ArchiveReader() override;

  /// Goes on to the next regular file, and returns its path. After the last, it throws if any of the archive's bytes
  /// are not accounted for.
  std::optional<std::string> next_file();
  std::size_t read(char* buffer, std::size_t size) override;

 private:
  [[noreturn]] void fail() const;
  std::size_t read_piece();
  void check_ending();

  std::unique_ptr<Source> packed_;
  Packing packing_;
  std::shared_ptr<ExpansionMeter> meter_;
  std::string input_;
  /// The last bytes that were read, and the number of all.
  std::string tail_;
  std::uint64_t size_ = 0;
  std::uint64_t entries_ = 0;
  std::exception_ptr failure_;
  std::unique_ptr<archive, int (*)(archive*)> archive_;
};

}  // namespace flipbook

#pragma once

#include <memory>
#include <optional>
#include <string>

#include "formats/read/input_block.h"
#include "formats/system/failure.h"
#include "formats/system/source.h"

namespace flipbook {

/// Cuts one file into blocks of whole records. A pipe that has gone quiet gives a block of what has come so far.
class Cutter {
 public:
  Cutter(std::unique_ptr<PeekableSource> bytes, const InputSource& source, std::size_t block_bytes);

  /// Not to be called after the last block, or after a `Failure`.
  void next(InputBlock& into);
  /// After the last block, the file that is joined to this one; null if there is none.
  std::unique_ptr<PeekableSource> take_joined_file() { return is_followed_ ? std::move(bytes_) : nullptr; }
  /// The share of what has been read that is in blocks so far.
  double share_cut() const {
    return carried_.empty() ? 1 : static_cast<double>(offset_) / static_cast<double>(offset_ + carried_.size());
  }

 private:
  /// Reads at least one byte, unless the file ends or fails, and up to `size` in all if they are at hand.
  void fill(Buffer& buffer, std::size_t size);
  bool does_another_file_start();
  void take_whole_file(InputBlock& into);
  /// Tiny records take far more memory than their bytes, so a block of many lines or brackets is cut shorter. 0 if it
  /// need not be.
  std::size_t fewer_records(std::string_view bytes) const;
  /// Both return the number of lines skipped.
  std::uint64_t skip_preamble(Buffer& buffer);
  std::uint64_t skip_rest_of_record(Buffer& buffer);

  std::unique_ptr<PeekableSource> bytes_;
  const Format& format_;
  const Reader& reader_;
  std::size_t block_bytes_;
  std::uint64_t bytes_read_ = 0;
  bool is_followed_ = false;
  /// The start of a record that the last block could not hold whole.
  std::string carried_;
  std::uint64_t offset_ = 0;
  bool has_begun_ = false;
  /// `carried_` holds whole records.
  bool has_backlog_ = false;
  bool has_ended_ = false;
  bool is_in_large_record_ = false;
  /// Thrown once the whole records before it have been handed over.
  std::optional<Failure> failure_;
};

}  // namespace flipbook

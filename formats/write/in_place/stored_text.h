#pragma once

#include <string>

#include "formats/read/input_options.h"

namespace flipbook {

/// A file's own bytes, to be found by the places that its reader gives, and to be written again in its own encoding.
/// What fails throws a `Failure`.
class StoredText {
 public:
  /// `format` is the file's. The bytes must outlive this.
  StoredText(std::string_view bytes, const Format& format, const InputOptions& input, const std::string& name);

  /// As UTF-8, but with the file's own line ends and marks.
  std::string_view text() const { return encoding_.empty() ? bytes_ : std::string_view(converted_); }
  /// What the reader saw.
  std::string_view decoded() const { return decoded_ ? *decoded_ : text(); }
  /// The part of `text` that the reader saw at this offset. Parts must be asked for in their order.
  std::string_view part(std::uint64_t offset, std::size_t size);
  std::string with_own_line_ends(std::string_view piece) const;
  std::string encoded(std::string text) const;

 private:
  void skip_marks();
  void advance_to(std::uint64_t offset);

  std::string_view bytes_;
  /// Empty for UTF-8, and for a binary file.
  std::string encoding_;
  std::string converted_;
  /// None if it is `text` itself.
  std::optional<std::string> decoded_;
  std::string_view line_end_ = "\n";
  std::size_t text_at_ = 0;
  std::size_t decoded_at_ = 0;
};

}  // namespace flipbook

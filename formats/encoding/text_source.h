#pragma once

#include <map>

#include "formats/encoding/converted_source.h"
#include "formats/encoding/encoding.h"

namespace flipbook {

constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";

/// How many leading bytes need no change: ASCII other than a zero, a carriage return or a DOS end mark.
std::size_t plain_length(std::string_view text);

/// Mends line ends and the lines that are not UTF-8. Text that needs neither is read straight into the caller's buffer.
class TextSource : public Source {
 public:
  TextSource(std::unique_ptr<ConvertedSource> inner, DecodingOptions options, std::string_view head);

  std::size_t read(char* buffer, std::size_t size) override;
  bool is_idle() override { return taken_ == text_.size() && !ended_ && inner_->is_idle(); }

 private:
  // Each of these returns how many bytes it used, which is 0 if it needs more to decide.
  std::size_t mend(std::string_view raw);
  std::size_t mend_line(std::string_view rest);
  std::size_t mend_zeros(std::string_view rest);
  std::size_t start_wide_text(std::string_view rest);
  std::size_t skip_binary_line(std::string_view rest);

  void note_declaration(std::string_view bytes);
  bool starts_binary_data(std::string_view rest);
  void decode_legacy(std::string_view line);
  std::uint64_t offset() const { return handed_on_ + text_.size() - taken_; }

  std::unique_ptr<ConvertedSource> inner_;
  DecodingOptions options_;
  std::string raw_;
  /// How much of `raw_` has been searched for a declaration.
  std::size_t searched_ = 0;
  std::string text_;
  std::size_t taken_ = 0;
  std::uint64_t handed_on_ = 0;
  /// The byte before `raw_`.
  char last_ = '\n';
  bool after_return_ = false;
  bool ended_ = false;
  bool japanese_ = false;
  bool is_in_binary_data_ = false;
  std::string declared_;
  std::map<std::string, Converter> converters_;
};

}  // namespace flipbook

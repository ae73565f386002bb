#pragma once

#include "formats/encoding/converter.h"
#include "formats/encoding/decoding.h"
#include "formats/system/source.h"

namespace flipbook {

constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";

/// How many leading bytes need no change: ASCII other than a zero, a carriage return or a DOS end mark.
std::size_t plain_length(std::string_view text);

/// Mends line ends, leaves out binary data, and settles the encoding at the first line that is not ASCII. Plain text is
/// read straight into the caller's buffer.
class TextSource : public Source {
 public:
  TextSource(std::unique_ptr<Source> inner, DecodingOptions options, std::shared_ptr<Decoding> decoding)
      : inner_(std::move(inner)), options_(std::move(options)), decoding_(std::move(decoding)) {}

  void take_as_utf8() { is_settled_ = true; }
  void look_for_declaration(std::string_view head);

  std::size_t read(char* buffer, std::size_t size) override;
  bool is_idle() override { return taken_ == text_.size() && !ended_ && inner_->is_idle(); }

 private:
  // Each of these returns how many bytes it used, which is 0 if it needs more to decide.
  std::size_t mend(std::string_view raw);
  std::size_t mend_line(std::string_view rest);
  std::size_t mend_zeros(std::string_view rest);
  std::size_t skip_binary_line(std::string_view rest);

  void note_declaration(std::string_view bytes);
  bool starts_binary_data(std::string_view rest);
  /// False if it needs more of the text.
  bool settle_encoding(std::string_view line, std::string_view rest);
  void guess_encoding(std::string_view rest);
  void append_utf8_line(std::string_view line);
  void append_converted_line(std::string_view line);
  void remember(std::string_view handed_on);
  /// The ASCII that stands before a line's first other byte, or the end of it.
  std::string start_of_line() const;
  std::uint64_t offset() const { return handed_on_ + text_.size() - taken_; }

  std::unique_ptr<Source> inner_;
  DecodingOptions options_;
  std::shared_ptr<Decoding> decoding_;
  std::string raw_;
  /// How much of `raw_` has been searched for a declaration.
  std::size_t searched_ = 0;
  std::string text_;
  std::size_t taken_ = 0;
  std::uint64_t handed_on_ = 0;
  /// The last bytes before `text_`.
  std::string recent_;
  bool after_return_ = false;
  bool ended_ = false;
  bool is_in_binary_data_ = false;
  std::string declared_;
  bool is_settled_ = false;
  /// None for UTF-8.
  std::optional<Converter> converter_;
};

}  // namespace flipbook

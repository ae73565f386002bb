#include "formats/encoding/converted_source.h"

#include <algorithm>

#include "core/base/text.h"
#include "formats/encoding/remarks.h"

namespace flipbook {

ConvertedSource::ConvertedSource(std::unique_ptr<Source> inner, DecodingOptions options,
                                 std::shared_ptr<Decoding> decoding)
    : inner_(std::move(inner)),
      options_(std::move(options)),
      decoding_(std::move(decoding)),
      converter_(decoding_->encoding) {}

/// Any bytes are well-formed UTF-16, so the games of a narrow file that is joined on would vanish as Chinese.
bool ConvertedSource::meets_narrow_text(std::string_view fresh) {
  // So many bytes of UTF-16 are never ASCII too, but for hiragana, of which every other byte is `0`.
  constexpr std::size_t telling_bytes = 64;
  constexpr std::size_t shortest_last_line = 3;
  const auto is_narrow = [this] {
    return static_cast<std::size_t>(std::ranges::count(ascii_run_, '0')) * 8 < ascii_run_.size();
  };
  if (fresh.empty()) return ascii_run_.size() >= shortest_last_line && ascii_run_.ends_with('\n') && is_narrow();
  for (const char byte : fresh) {
    ascii_run_ += byte;
    if (ascii_run_.size() == telling_bytes && is_narrow()) return true;
    if (ascii_run_.size() == telling_bytes || !is_ascii(byte) || (byte < ' ' && !is_space(byte))) ascii_run_.clear();
  }
  return false;
}

void ConvertedSource::convert_a_piece() {
  constexpr std::size_t piece_bytes = 64 << 10;
  constexpr std::string_view swapped_mark = "\xef\xbf\xbe";
  const std::size_t kept = raw_.size();
  raw_.resize(kept + piece_bytes);
  raw_.resize(kept + inner_->read(raw_.data() + kept, piece_bytes));
  has_ended_ = raw_.size() == kept;
  const bool is_watched = !decoding_->is_lossy;
  const bool meets_narrow = is_watched && starts_ignoring_case(decoding_->encoding, "utf-16") &&
                            meets_narrow_text(std::string_view(raw_).substr(kept));
  raw_.erase(0, converter_.convert(raw_, has_ended_, text_));
  // Line ends are still to be mended, so the offset is unknown, and the remarks are due at once.
  if (meets_narrow || (is_watched && contains(text_, swapped_mark))) {
    report_joined_text(*decoding_);
  } else if (is_watched && converter_.has_replaced()) {
    const std::size_t line = text_.rfind('\n', text_.find("\uFFFD")) + 1;
    report_misfit(std::string_view(text_).substr(line), 0, options_, *decoding_);
  }
}

std::size_t ConvertedSource::read(char* buffer, std::size_t size) {
  while (taken_ == text_.size() && !has_ended_) {
    text_.clear();
    taken_ = 0;
    convert_a_piece();
  }
  const std::size_t got = text_.copy(buffer, size, taken_);
  taken_ += got;
  return got;
}

}  // namespace flipbook

#include "formats/write/in_place/stored_text.h"

#include <limits>

#include "core/base/wording.h"
#include "formats/encoding/converter.h"
#include "formats/read/recognise.h"
#include "formats/system/failure.h"

namespace flipbook {
namespace {

constexpr const char* not_text = "some of its bytes are no text in its encoding";

}  // namespace

StoredText::StoredText(std::string_view bytes, const Format& format, const InputOptions& input, const std::string& name)
    : bytes_(bytes) {
  if (format.is_binary) return;
  const Recognised found = recognise(std::make_unique<PeekableSource>(open_bytes(bytes_)), name, &format,
                                     input.encoding, false, input.columns);
  if (!found.bytes || !found.decoding) throw Failure(found.why_not);
  std::string decoded = read_all(*found.bytes, std::numeric_limits<std::size_t>::max());
  encoding_ = found.decoding->encoding;
  if (!encoding_.empty()) converted_ = Converter(encoding_).converted(bytes_);
  if (found.decoding->is_lossy || (!encoding_.empty() && encoded(converted_) != bytes_)) throw Failure(not_text);
  if (decoded == text()) return;
  decoded_ = std::move(decoded);
  const std::string_view first_end = text().substr(std::min(text().find_first_of("\r\n"), text().size()));
  if (first_end.starts_with('\r'))
    line_end_ = first_end.starts_with("\r\n") || first_end.starts_with("\r\r\n") ? "\r\n" : "\r";
}

void StoredText::skip_marks() {
  for (bool has_skipped = true; has_skipped;) {
    const std::string_view rest = text().substr(text_at_);
    const std::size_t mark = rest.starts_with("\uFEFF") ? 3 : rest.starts_with('\x1a') ? 1 : 0;
    text_at_ += mark;
    has_skipped = mark > 0;
  }
}

void StoredText::advance_to(std::uint64_t offset) {
  const std::string_view own = text();
  const std::string_view decoded = this->decoded();
  while (decoded_at_ < offset) {
    const auto same = static_cast<std::size_t>(
        std::mismatch(decoded.data() + decoded_at_, decoded.data() + offset, own.data() + text_at_, end_of(own)).first -
        (decoded.data() + decoded_at_));
    decoded_at_ += same;
    text_at_ += same;
    if (decoded_at_ == offset) return;
    // A mark may start with the same bytes as the character after it.
    while (same > 0 && text_at_ < own.size() && (own[text_at_] & 0xc0) == 0x80) --text_at_, --decoded_at_;
    const std::size_t before = text_at_;
    skip_marks();
    const std::string_view rest = own.substr(text_at_);
    if (rest.starts_with('\r') && decoded[decoded_at_] == '\n') {
      const std::size_t returns = std::min(rest.find_first_not_of('\r'), rest.size());
      text_at_ += rest.substr(returns).starts_with('\n') && returns <= 2 ? returns + 1 : 1;
      ++decoded_at_;
    }
    if (text_at_ == before) throw Failure(not_text);
  }
}

std::string_view StoredText::part(std::uint64_t offset, std::size_t size) {
  if (!decoded_) return text().substr(static_cast<std::size_t>(offset), size);
  advance_to(offset);
  skip_marks();
  const std::size_t start = text_at_;
  advance_to(offset + size);
  return text().substr(start, text_at_ - start);
}

std::string StoredText::with_own_line_ends(std::string_view piece) const {
  if (line_end_ == "\n") return std::string(piece);
  std::string own;
  for (const char c : piece) c == '\n' ? own += line_end_ : own += c;
  return own;
}

std::string StoredText::encoded(std::string text) const {
  if (encoding_.empty()) return text;
  std::string bytes;
  if (const std::string_view lacking = Encoder(encoding_).encode(text, bytes); !lacking.empty())
    throw Failure("its encoding, " + encoding_ + ", has no " + quoted_briefly(lacking));
  return bytes;
}

}  // namespace flipbook

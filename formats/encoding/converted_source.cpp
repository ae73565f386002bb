#include "formats/encoding/converted_source.h"

#include <algorithm>
#include <array>
#include <utility>

#include "core/base/text.h"
#include "core/base/unicode.h"

namespace flipbook {
namespace {

/// So many bytes of UTF-16 are never printable UTF-8 too, but for hiragana.
constexpr std::size_t telling_bytes = 64;

bool is_narrow_text(std::string_view bytes, std::size_t high_byte) {
  constexpr char hiragana_block = 0x30;
  std::size_t hiragana = 0;
  for (std::size_t i = high_byte; i < bytes.size(); i += 2) hiragana += bytes[i] == hiragana_block ? 1 : 0;
  return hiragana * 8 < bytes.size() && is_free_of_controls(bytes) && is_utf8(first_bytes(bytes, bytes.size() - 1));
}

}  // namespace

std::string wide_encoding_of(std::string_view head) {
  using namespace std::string_view_literals;
  if (head.starts_with("\xff\xfe\0\0"sv)) return "UTF-32LE";
  if (head.starts_with("\0\0\xfe\xff"sv)) return "UTF-32BE";
  if (head.starts_with("\xff\xfe")) return "UTF-16LE";
  if (head.starts_with("\xfe\xff")) return "UTF-16BE";
  // Without a mark, the moves give it away: every other byte is zero.
  std::array<std::size_t, 2> zeros{};
  for (std::size_t i = 0; i < head.size(); ++i) zeros.at(i % 2) += head[i] == '\0' ? 1 : 0;
  if (zeros[1] * 4 > head.size() && zeros[0] * 8 < zeros[1]) return "UTF-16LE";
  if (zeros[0] * 4 > head.size() && zeros[1] * 8 < zeros[0]) return "UTF-16BE";
  return {};
}

bool is_free_of_controls(std::string_view bytes) {
  return std::ranges::none_of(
      bytes, [](char c) { return is_ascii(c) && c < ' ' && !is_space(c) && c != '\x1a' && c != '\x1b'; });
}

void ConvertedSource::convert_from(const std::string& encoding, std::string_view given_back) {
  raw_.insert(0, text_, taken_).insert(0, given_back);
  text_.resize(taken_);
  is_starved_ = raw_.empty();
  encoding_ = encoding;
  converter_.emplace(encoding);
}

/// Converts as far as it is sure that the text goes on in this byte order.
void ConvertedSource::convert_utf16() {
  const bool is_little = encoding_ == "UTF-16LE";
  const std::size_t high_byte = is_little ? 1 : 0;
  const std::string_view raw = raw_;
  const auto end_at = [&](std::size_t end) {
    converter_->convert(raw.substr(0, end), true, text_);
    raw_.erase(0, end);
    converter_.reset();
    is_starved_ = false;
  };
  // Where the latest stretch without a zero byte starts.
  std::size_t start = 0;
  for (std::size_t at = 0; at + 2 <= raw.size(); at += 2) {
    if (raw.substr(at, 2) == (is_little ? "\xfe\xff" : "\xff\xfe")) {
      end_at(at);
      return convert_from(is_little ? "UTF-16BE" : "UTF-16LE");
    }
    if (raw[at] == '\0' || raw[at + 1] == '\0') start = at + 2;
    if (at + 2 - start < telling_bytes) continue;
    if (is_narrow_text(raw.substr(start, telling_bytes), high_byte)) return end_at(start);
    start += 2;
  }
  if (has_ended_ && raw.size() - start > 2 && raw.ends_with('\n') && is_narrow_text(raw.substr(start), high_byte))
    return end_at(start);
  raw_.erase(0, converter_->convert(raw.substr(0, has_ended_ ? raw.size() : start), has_ended_, text_));
}

std::size_t ConvertedSource::read(char* buffer, std::size_t size) {
  constexpr std::size_t piece_bytes = 64 << 10;
  while (taken_ == text_.size()) {
    text_.clear();
    taken_ = 0;
    if (!converter_ && raw_.empty()) return is_starved_ = true, has_ended_ ? 0 : inner_->read(buffer, size);
    if (std::exchange(is_starved_, true) && converter_) {
      const std::size_t kept = raw_.size();
      raw_.resize(kept + piece_bytes);
      raw_.resize(kept + (has_ended_ ? 0 : inner_->read(raw_.data() + kept, piece_bytes)));
      has_ended_ = raw_.size() == kept;
      if (raw_.empty()) return 0;
    }
    if (!converter_) {
      text_.swap(raw_);
    } else if (encoding_ == "UTF-16LE" || encoding_ == "UTF-16BE") {
      convert_utf16();
    } else {
      raw_.erase(0, converter_->convert(raw_, has_ended_, text_));
    }
  }
  const std::size_t got = text_.copy(buffer, size, taken_);
  taken_ += got;
  return got;
}

}  // namespace flipbook

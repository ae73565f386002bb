#include "formats/io/encoding.h"

#include <iconv.h>

#include <array>
#include <optional>

#include "core/limits.h"
#include "core/text.h"
#include "formats/io/byte_vector.h"
#include "formats/io/failure.h"
#include "formats/io/unicode.h"

namespace flipbook {
namespace {

constexpr std::size_t raw_piece_bytes = 64 << 10;
constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";
constexpr const char* shift_jis = "CP932";
constexpr const char* western = "CP1252";

std::string iconv_name(const std::string& name) {
  if (is_one_of(name, {"latin-1", "latin1", "iso-8859-1"})) return western;
  if (is_one_of(name, {"shift-jis", "shift_jis", "shiftjis", "sjis"})) return shift_jis;
  return name;
}

class Converter {
 public:
  explicit Converter(const std::string& encoding)
      : handle_(iconv_open("UTF-8", encoding.c_str())),
        unit_(starts_ignoring_case(encoding, "utf-16")   ? 2
              : starts_ignoring_case(encoding, "utf-32") ? 4
                                                         : 1) {
    if (reinterpret_cast<std::intptr_t>(handle_) == -1)
      throw Failure("this system cannot read the encoding " + encoding);
  }
  Converter(const Converter&) = delete;
  ~Converter() { iconv_close(handle_); }

  /// Returns how many bytes it used: all, but for the start of a character whose rest may follow.
  std::size_t convert(std::string_view bytes, bool is_all, std::string& text) {
    char* next = const_cast<char*>(bytes.data());
    std::size_t left = bytes.size();
    std::array<char, 4096> piece;
    while (left > 0) {
      char* end = piece.data();
      std::size_t room = piece.size();
      const int error = iconv(handle_, &next, &left, &end, &room) == static_cast<std::size_t>(-1) ? errno : 0;
      text.append(piece.data(), end);
      if (error == EINVAL && !is_all) break;
      if (error != EILSEQ && error != EINVAL) continue;
      append_utf8(text, replacement_character);
      const std::size_t skipped = std::min(left, unit_);
      next += skipped;
      left -= skipped;
    }
    return bytes.size() - left;
  }

 private:
  iconv_t handle_;
  std::size_t unit_;
};

/// Turns a whole stream in one encoding into UTF-8.
class ConvertedSource : public Source {
 public:
  ConvertedSource(std::unique_ptr<Source> inner, const std::string& encoding)
      : inner_(std::move(inner)), converter_(encoding) {}

  std::size_t read(char* buffer, std::size_t size) override {
    while (taken_ == text_.size()) {
      text_.clear();
      taken_ = 0;
      const std::size_t kept = raw_.size();
      raw_.resize(kept + raw_piece_bytes);
      raw_.resize(kept + inner_->read(raw_.data() + kept, raw_piece_bytes));
      if (raw_.empty()) return 0;
      raw_.erase(0, converter_.convert(raw_, raw_.size() == kept, text_));
    }
    const std::size_t got = text_.copy(buffer, size, taken_);
    taken_ += got;
    return got;
  }
  bool is_idle() override { return taken_ == text_.size() && inner_->is_idle(); }

 private:
  std::unique_ptr<Source> inner_;
  Converter converter_;
  std::string raw_;
  std::string text_;
  std::size_t taken_ = 0;
};

/// Whether a line that is not UTF-8 reads as Japanese. An accent and the letter after it are often a well-formed kanji
/// too, but they come singly and within a word.
bool looks_japanese(std::string_view line, bool earlier_lines_did) {
  bool evidence = earlier_lines_did;
  for (std::size_t i = 0; i < line.size(); ++i) {
    const std::size_t start = i;
    std::size_t characters = 0;
    bool has_common_lead = false;
    for (; i < line.size() && !is_ascii(line[i]); ++characters) {
      const auto lead = static_cast<unsigned char>(line[i++]);
      if (lead >= 0xa1 && lead <= 0xdf) continue;
      const auto trail = i < line.size() ? static_cast<unsigned char>(line[i++]) : 0;
      if (lead == 0x80 || lead == 0xa0 || lead > 0xfc || trail < 0x40 || trail == 0x7f || trail > 0xfc) return false;
      has_common_lead |= lead < 0xa0;
    }
    const bool within_word = (start > 0 && is_letter(line[start - 1])) || (i < line.size() && is_letter(line[i]));
    evidence |= has_common_lead ? characters > 1 || !within_word : characters > 2 && !within_word;
  }
  return evidence;
}

/// How many leading bytes need no change: ASCII other than a carriage return or a DOS end mark.
std::size_t plain_length(std::string_view text) {
  const auto is_special = [](const char* at) {
    const auto bytes = SignedBytes16(load16(at));
    return Bytes16((bytes < 0) | (bytes == '\r') | (bytes == 0x1a));
  };
  std::size_t length = 0;
  for (const char* at = text.data(); length + 64 <= text.size(); length += 64, at += 64) {
    if (any_set(is_special(at) | is_special(at + 16) | is_special(at + 32) | is_special(at + 48))) break;
  }
  while (length + 16 <= text.size() && !any_set(is_special(text.data() + length))) length += 16;
  while (length < text.size() && is_ascii(text[length]) && text[length] != '\r' && text[length] != 0x1a) ++length;
  return length;
}

/// Mends line ends and the lines that are not UTF-8. Text that needs neither is read straight into the caller's buffer.
class TextSource : public Source {
 public:
  explicit TextSource(std::unique_ptr<Source> inner) : inner_(std::move(inner)) {}

  std::size_t read(char* buffer, std::size_t size) override {
    while (taken_ == text_.size()) {
      text_.clear();
      taken_ = 0;
      const std::string_view fresh(buffer, ended_ ? 0 : inner_->read(buffer, size));
      ended_ = fresh.empty();
      if (ended_ && raw_.empty()) return 0;
      if (raw_.empty() && !after_return_ && plain_length(fresh) == fresh.size()) {
        last_ = fresh.back();
        return fresh.size();
      }
      raw_ += fresh;
      raw_.erase(0, mend(raw_));
    }
    const std::size_t got = text_.copy(buffer, size, taken_);
    taken_ += got;
    return got;
  }
  bool is_idle() override { return taken_ == text_.size() && !ended_ && inner_->is_idle(); }

 private:
  /// Returns how many bytes it used.
  std::size_t mend(std::string_view raw) {
    std::string_view rest = raw;
    while (!rest.empty()) {
      // Some programs end a line with \r\r\n.
      if (after_return_ && (rest[0] == '\n' || rest.starts_with("\r\n"))) {
        after_return_ = rest[0] == '\r';
        rest.remove_prefix(1);
        continue;
      }
      if (after_return_ && rest == "\r" && !ended_) break;
      after_return_ = rest[0] == '\r';
      std::size_t used = 1;
      if (after_return_) {
        text_ += '\n';
      } else if (is_ascii(rest[0]) && rest[0] != 0x1a) {
        used = plain_length(rest);
        text_.append(rest, 0, used);
      } else if (!is_ascii(rest[0]) && (used = mend_line(rest)) == 0) {
        break;
      }
      if (!text_.empty()) last_ = text_.back();
      rest.remove_prefix(used);
    }
    return raw.size() - rest.size();
  }

  /// Decodes from a line's first byte above 127 to its end. Returns 0 if the end has not come yet.
  std::size_t mend_line(std::string_view rest) {
    std::string_view line = rest.substr(0, rest.find('\n'));
    line = line.substr(0, line.find('\r'));
    line = line.substr(0, line.find('\x1a'));
    if (line.size() == rest.size() && !ended_) {
      if (line.size() < limits::record_bytes) return 0;
      // A very long line is taken in parts, each ending between two characters.
      const auto last_safe = std::find_if(line.rbegin(), line.rend(), [](char c) { return is_ascii(c) && c < '@'; });
      if (last_safe != line.rend()) line = between(line.data(), &*last_safe + 1);
    }
    if (is_utf8(line)) {
      std::string_view part = line;
      for (std::size_t mark = 0; (mark = part.find(byte_order_mark)) != std::string_view::npos;) {
        text_.append(part, 0, mark);
        part.remove_prefix(mark + byte_order_mark.size());
      }
      text_ += part;
      return line.size();
    }
    japanese_ = looks_japanese((is_letter(last_) ? last_ : ' ') + std::string(line), japanese_);
    std::optional<Converter>& converter = japanese_ ? from_shift_jis_ : from_western_;
    if (!converter) converter.emplace(japanese_ ? shift_jis : western);
    return converter->convert(line, true, text_);
  }

  std::unique_ptr<Source> inner_;
  std::string raw_;
  std::string text_;
  std::size_t taken_ = 0;
  /// The byte before `raw_`.
  char last_ = '\n';
  bool after_return_ = false;
  bool ended_ = false;
  bool japanese_ = false;
  std::optional<Converter> from_shift_jis_;
  std::optional<Converter> from_western_;
};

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

}  // namespace

bool replace_undecodable(std::span<char> bytes) {
  const std::string_view text(bytes.data(), bytes.size());
  bool has_replaced = false;
  for (std::size_t at = 0; (at += plain_length(text.substr(at))) < text.size(); ++at) {
    const bool is_mark = text.substr(at).starts_with(byte_order_mark);
    if (!is_mark && !is_ascii(text[at])) continue;
    std::ranges::copy(std::string_view(is_mark ? "\uFFFD" : "_"), &bytes[at]);
    has_replaced = true;
  }
  return has_replaced;
}

bool is_known_encoding(const std::string& name) {
  try {
    const Converter converter(iconv_name(name));
    return true;
  } catch (const Failure&) {
    return false;
  }
}

std::unique_ptr<Source> decode_text(std::unique_ptr<PeekableSource> bytes, const std::string& encoding) {
  std::string name = iconv_name(encoding);
  if (name.empty() || is_one_of(name, {"utf-16", "utf16"})) {
    const std::string wide = wide_encoding_of(bytes->peek(1).substr(0, 256));
    name = wide.empty() && !name.empty() ? "UTF-16LE" : wide;
  }
  if (name.empty()) return std::make_unique<TextSource>(std::move(bytes));
  return std::make_unique<TextSource>(std::make_unique<ConvertedSource>(std::move(bytes), name));
}

}  // namespace flipbook

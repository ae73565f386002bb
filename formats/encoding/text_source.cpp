#include "formats/encoding/text_source.h"

#include <algorithm>

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/base/unicode.h"
#include "formats/encoding/guess.h"
#include "formats/encoding/remarks.h"
#include "formats/system/byte_vector.h"

namespace flipbook {
namespace {

/// Enough to tell binary data from a stray byte.
constexpr std::size_t look_ahead_bytes = 64;

constexpr std::size_t declaration_reach = 256;

/// How much of the text a guess goes by, from the first line that needs one.
constexpr std::size_t guessing_bytes = 64 << 10;

/// Enough to hold the start of a name, and the words before it.
std::string end_of_text(std::string_view text) {
  constexpr std::size_t most_bytes = 128;
  return std::string(text.substr(text.size() - std::min(text.size(), most_bytes)));
}

/// Editors save a file as UTF-8 and leave its declaration alone. Two bytes of another script can be UTF-8 by chance,
/// but hardly a Western accent or a character of three bytes.
bool is_surely_utf8(std::string_view utf8) {
  return std::ranges::any_of(
      utf8, [](char c) { return c == '\xc2' || c == '\xc3' || static_cast<unsigned char>(c) >= 0xe0; });
}

}  // namespace

std::size_t plain_length(std::string_view text) {
  const auto is_special = [](const char* at) {
    const auto bytes = SignedBytes16(load16(at));
    return Bytes16((bytes <= 0) | (bytes == '\r') | (bytes == 0x1a));
  };
  std::size_t length = 0;
  for (const char* at = text.data(); length + 64 <= text.size(); length += 64, at += 64) {
    if (any_set(is_special(at) | is_special(at + 16) | is_special(at + 32) | is_special(at + 48))) break;
  }
  while (length + 16 <= text.size() && !any_set(is_special(text.data() + length))) length += 16;
  if (text.size() >= 16 && length + 16 > text.size() && !any_set(is_special(end_of(text) - 16))) return text.size();
  while (length < text.size() && is_ascii(text[length]) && text[length] != '\0' && text[length] != '\r' &&
         text[length] != 0x1a)
    ++length;
  return length;
}

void TextSource::look_for_declaration(std::string_view head) {
  // It may come after the first name that needs it.
  note_declaration(head.substr(0, plain_length(head) + declaration_reach));
}

std::size_t TextSource::read(char* buffer, std::size_t size) {
  while (taken_ == text_.size()) {
    remember(text_);
    text_.clear();
    taken_ = 0;
    const std::string_view fresh(buffer, ended_ ? 0 : inner_->read(buffer, size));
    ended_ = fresh.empty();
    if (ended_ && raw_.empty()) return 0;
    if (raw_.empty() && !after_return_ && !is_in_binary_data_ && plain_length(fresh) == fresh.size()) {
      remember(fresh);
      handed_on_ += fresh.size();
      return fresh.size();
    }
    raw_ += fresh;
    searched_ = 0;
    raw_.erase(0, mend(raw_));
  }
  const std::size_t got = text_.copy(buffer, size, taken_);
  taken_ += got;
  handed_on_ += got;
  return got;
}

std::size_t TextSource::mend(std::string_view raw) {
  std::string_view rest = raw;
  while (!rest.empty()) {
    // Some programs end a line with \r\r\n.
    if (after_return_ && (rest[0] == '\n' || rest.starts_with("\r\n"))) {
      after_return_ = rest[0] == '\r';
      rest.remove_prefix(1);
      continue;
    }
    if (after_return_ && rest == "\r" && !ended_) break;
    after_return_ = rest[0] == '\r' && !is_in_binary_data_;
    std::size_t used = 1;
    if (is_in_binary_data_) {
      used = skip_binary_line(rest);
    } else if (after_return_) {
      text_ += '\n';
    } else if (rest[0] == '\0') {
      used = mend_zeros(rest);
    } else if (!is_ascii(rest[0])) {
      used = mend_line(rest);
    } else if (rest[0] != 0x1a) {
      used = plain_length(rest);
      text_.append(rest, 0, used);
    }
    if (used == 0) break;
    rest.remove_prefix(used);
  }
  if (converter_) note_declaration(raw.substr(searched_));
  return raw.size() - rest.size();
}

void TextSource::note_declaration(std::string_view bytes) {
  if (options_.declared_encoding == nullptr) return;
  const std::string name(options_.declared_encoding(bytes));
  if (name.empty() || iconv_name(name) == declared_) return;
  // These say nothing about a line that is not in them.
  const bool is_telling =
      !starts_ignoring_case(name, "utf") && !ends_ignoring_case(name, "ascii") && is_known_encoding(name);
  declared_ = is_telling ? iconv_name(name) : "";
}

bool TextSource::starts_binary_data(std::string_view rest) {
  constexpr std::ptrdiff_t fewest_controls = 4;
  const std::string_view start = rest.substr(0, look_ahead_bytes);
  const auto is_control = [](char c) { return !is_free_of_controls({&c, 1}); };
  // Zeros up to the end are only padding.
  if (std::ranges::count_if(start, is_control) < fewest_controls || trim(start, {"\0", 1}).empty()) return false;
  report_binary_data(offset(), *decoding_);
  return is_in_binary_data_ = true;
}

std::size_t TextSource::mend_zeros(std::string_view rest) {
  if (rest.size() < look_ahead_bytes && !ended_) return 0;
  if (!starts_binary_data(rest)) text_ += '\0';
  return 1;
}

std::size_t TextSource::skip_binary_line(std::string_view rest) {
  constexpr std::size_t shortest_text_line = 8;
  const std::size_t end = rest.find('\n');
  if (end == std::string_view::npos) return ended_ || rest.size() > limits::record_bytes ? rest.size() : 0;
  const std::string_view next = rest.substr(end + 1, rest.find('\n', end + 1) - (end + 1));
  if (end_of(next) == end_of(rest) && !ended_ && next.size() < limits::record_bytes) return end;
  is_in_binary_data_ = next.size() < shortest_text_line || !is_free_of_controls(next) || !is_utf8(next);
  text_ += '\n';
  return end + 1;
}

/// Decodes from a line's first byte above 127 to its end.
std::size_t TextSource::mend_line(std::string_view rest) {
  std::string_view line = rest.substr(0, length_before<'\n', '\r', '\x1a'>(rest));
  if (line.size() == rest.size() && !ended_) {
    if (line.size() < limits::record_bytes) return 0;
    // A very long line is taken in parts, each ending between two characters.
    const auto last_safe = std::find_if(line.rbegin(), line.rend(), [](char c) { return is_ascii(c) && c < '@'; });
    if (last_safe != line.rend()) line = between(line.data(), &*last_safe + 1);
  }
  const bool is_valid = is_utf8(line);
  if (!is_valid && starts_binary_data(rest)) return 1;
  if (!is_settled_ || converter_) {
    const auto end = static_cast<std::size_t>(end_of(line) - raw_.data());
    note_declaration(std::string_view(raw_).substr(searched_, end - searched_));
    searched_ = end;
  }
  if (!is_settled_ && !settle_encoding(line, rest)) return 0;
  if (converter_) {
    append_converted_line(line);
  } else if (is_valid) {
    append_utf8_line(line);
  } else {
    const std::string mended = Converter("UTF-8").converted(line);
    report_misfit(start_of_line() + mended, offset(), options_, *decoding_);
    append_utf8_line(mended);
  }
  return line.size();
}

bool TextSource::settle_encoding(std::string_view line, std::string_view rest) {
  const bool is_other_script_declared = !declared_.empty() && !is_one_of(declared_, {"cp1252"});
  if (is_utf8(line) && (is_surely_utf8(line) || !is_other_script_declared)) return is_settled_ = true;
  if (declared_.empty()) {
    if (rest.size() < guessing_bytes && !ended_) return false;
    guess_encoding(rest);
  } else {
    decoding_->encoding = declared_;
  }
  if (!decoding_->encoding.empty()) converter_.emplace(decoding_->encoding);
  return is_settled_ = true;
}

void TextSource::guess_encoding(std::string_view rest) {
  std::string lines = start_of_line();
  for (std::string_view ahead = rest; !ahead.empty() && rest.size() - ahead.size() < guessing_bytes;) {
    const bool is_first = ahead.size() == rest.size();
    const std::string_view line = ahead.substr(0, length_before<'\n', '\r', '\x1a'>(ahead));
    const bool is_whole = line.size() < ahead.size() || ended_;
    if (is_first || (is_whole && !is_utf8(line) && is_free_of_controls(line))) lines.append(line) += '\n';
    ahead.remove_prefix(std::min(line.size() + 1, ahead.size()));
  }
  const std::string name = guess_narrow_encoding(lines);
  if (name.empty()) return refuse_unknown_encoding(offset(), options_, *decoding_);
  decoding_->encoding = iconv_name(name);
  note_guess(name, Converter(name).converted(lines), offset(), options_, *decoding_);
}

void TextSource::append_utf8_line(std::string_view line) {
  for (std::size_t mark = 0; (mark = line.find(byte_order_mark)) != std::string_view::npos;) {
    text_.append(line, 0, mark);
    line.remove_prefix(mark + byte_order_mark.size());
  }
  text_ += line;
}

void TextSource::append_converted_line(std::string_view line) {
  const std::string converted = converter_->converted(line);
  const bool is_declared_otherwise = !declared_.empty() && declared_ != decoding_->encoding && !decoding_->is_guessed;
  if (converter_->has_replaced() || is_declared_otherwise || (is_utf8(line) && is_surely_utf8(line)))
    report_misfit(start_of_line() + converted, offset(), options_, *decoding_);
  text_ += converted;
}

void TextSource::remember(std::string_view handed_on) { recent_ = end_of_text(recent_ + end_of_text(handed_on)); }

std::string TextSource::start_of_line() const {
  const std::string before = end_of_text(recent_ + end_of_text(text_));
  return {std::find_if(before.rbegin(), before.rend(), [](char c) { return c == '\n' || !is_ascii(c); }).base(),
          before.end()};
}

}  // namespace flipbook

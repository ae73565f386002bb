#include "formats/encoding/text_source.h"

#include <algorithm>

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/base/unicode.h"
#include "formats/encoding/legacy_text.h"
#include "formats/system/byte_vector.h"

namespace flipbook {
namespace {

/// Enough to tell wide text and binary data from a stray byte.
constexpr std::size_t look_ahead_bytes = 64;

constexpr std::size_t declaration_reach = 256;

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

TextSource::TextSource(std::unique_ptr<ConvertedSource> inner, DecodingOptions options, std::string_view head)
    : inner_(std::move(inner)), options_(std::move(options)) {
  // It may come after the first name that needs it.
  note_declaration(head.substr(0, plain_length(head) + declaration_reach));
}

std::size_t TextSource::read(char* buffer, std::size_t size) {
  while (taken_ == text_.size()) {
    text_.clear();
    taken_ = 0;
    const std::string_view fresh(buffer, ended_ ? 0 : inner_->read(buffer, size));
    ended_ = fresh.empty();
    if (ended_ && raw_.empty()) return 0;
    if (raw_.empty() && !after_return_ && !is_in_binary_data_ && plain_length(fresh) == fresh.size()) {
      last_ = fresh.back();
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
    if (!text_.empty()) last_ = text_.back();
    rest.remove_prefix(used);
  }
  if (!declared_.empty()) note_declaration(raw.substr(searched_));
  return raw.size() - rest.size();
}

void TextSource::note_declaration(std::string_view bytes) {
  if (options_.declared_encoding == nullptr) return;
  const std::string name(options_.declared_encoding(bytes));
  if (name.empty() || name == declared_) return;
  // These say nothing about a line that is not in them.
  const bool is_telling =
      !starts_ignoring_case(name, "utf") && !ends_ignoring_case(name, "ascii") && is_known_encoding(name);
  declared_ = is_telling ? name : "";
}

std::size_t TextSource::start_wide_text(std::string_view rest) {
  if (inner_->is_converting()) return 0;
  // Without a mark, the first zero of little-endian text belongs to a letter that has been handed on already.
  const std::string_view wide = rest.substr(rest[0] == '\0' && last_ != '\n' ? 1 : 0);
  const std::string_view start = wide.substr(0, look_ahead_bytes);
  const std::string encoding = wide_encoding_of(start);
  constexpr std::ptrdiff_t fewest_zeros = 4;
  if (encoding.empty() || std::ranges::count(start, '\0') < fewest_zeros ||
      !is_free_of_controls(Converter(encoding).converted(start)))
    return 0;
  inner_->convert_from(encoding, wide);
  ended_ = false;
  return rest.size();
}

bool TextSource::starts_binary_data(std::string_view rest) {
  constexpr std::ptrdiff_t fewest_controls = 4;
  const std::string_view start = rest.substr(0, look_ahead_bytes);
  const auto is_control = [](char c) { return !is_free_of_controls({&c, 1}); };
  // Zeros up to the end are only padding.
  if (std::ranges::count_if(start, is_control) < fewest_controls || trim(start, {"\0", 1}).empty()) return false;
  if (!options_.doubts->binary_data) {
    options_.doubts->binary_data = {
        offset(), "binary data is joined to the text, and is not read; give a compressed or binary file on its own"};
  }
  return is_in_binary_data_ = true;
}

std::size_t TextSource::mend_zeros(std::string_view rest) {
  if (rest.size() < look_ahead_bytes && !ended_) return 0;
  if (const std::size_t used = start_wide_text(rest)) return used;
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
  if (rest.starts_with("\xff\xfe") || rest.starts_with("\xfe\xff")) {
    if (rest.size() < look_ahead_bytes && !ended_) return 0;
    if (const std::size_t used = start_wide_text(rest)) return used;
  }
  std::string_view line = rest.substr(0, length_before<'\n', '\r', '\x1a'>(rest));
  if (line.size() == rest.size() && !ended_) {
    if (line.size() < limits::record_bytes) return 0;
    // A very long line is taken in parts, each ending between two characters.
    const auto last_safe = std::find_if(line.rbegin(), line.rend(), [](char c) { return is_ascii(c) && c < '@'; });
    if (last_safe != line.rend()) line = between(line.data(), &*last_safe + 1);
  }
  const bool is_valid = is_utf8(line);
  if (!is_valid && starts_binary_data(rest)) return 1;
  if (!is_valid || !is_surely_utf8(line)) {
    const auto end = static_cast<std::size_t>(end_of(line) - raw_.data());
    note_declaration(std::string_view(raw_).substr(searched_, end - searched_));
    searched_ = end;
    const bool is_western = is_one_of(declared_, {"iso-8859-1", "latin1", "windows-1252"});
    if (!is_valid || (!declared_.empty() && !is_western)) return decode_legacy(line), line.size();
  }
  std::string_view part = line;
  for (std::size_t mark = 0; (mark = part.find(byte_order_mark)) != std::string_view::npos;) {
    text_.append(part, 0, mark);
    part.remove_prefix(mark + byte_order_mark.size());
  }
  text_ += part;
  return line.size();
}

void TextSource::decode_legacy(std::string_view line) {
  std::string encoding = declared_;
  if (encoding.empty()) {
    std::size_t word_start = text_.size();
    while (word_start > 0 && is_letter(text_[word_start - 1])) --word_start;
    const std::string whole =
        (text_.empty() && is_letter(last_) ? std::string(1, last_) : text_.substr(word_start)) + std::string(line);
    japanese_ = looks_japanese(whole, japanese_);
    encoding = japanese_ ? "shift-jis" : "latin-1";
    if (std::string doubt;
        !options_.doubts->guessed_encoding && !(doubt = doubt_about_encoding(whole, japanese_)).empty())
      options_.doubts->guessed_encoding = {offset(), std::move(doubt)};
  }
  converters_.try_emplace(encoding, encoding).first->second.convert(line, true, text_);
}

}  // namespace flipbook

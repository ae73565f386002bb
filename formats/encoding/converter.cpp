#include "formats/encoding/converter.h"

#include <iconv.h>

#include <array>

#include "core/base/text.h"
#include "core/base/unicode.h"
#include "formats/system/failure.h"
#include "formats/system/system.h"

namespace flipbook {
namespace {

constexpr auto iconv_failed = static_cast<std::size_t>(-1);

std::shared_ptr<void> open_iconv(const std::string& from, const std::string& to) {
  const iconv_t handle = iconv_open(iconv_name(to).c_str(), iconv_name(from).c_str());
  if (reinterpret_cast<std::intptr_t>(handle) == -1) throw Failure("this system cannot convert " + from + " to " + to);
  return {handle, [](void* open) { iconv_close(static_cast<iconv_t>(open)); }};
}

}  // namespace

std::string iconv_name(std::string_view name) {
  if (is_one_of(name, {"latin-1", "latin1", "iso-8859-1", "windows-1252"})) return "CP1252";
  if (is_one_of(name, {"shift-jis", "shift_jis", "shiftjis", "sjis", "x-sjis", "windows-31j"})) return "CP932";
  if (is_one_of(name, {"gb2312", "gbk", "gb-2312"})) return "GB18030";
  if (is_one_of(name, {"euc-kr", "ks_c_5601-1987"})) return "CP949";
  return std::string(name);
}

bool is_known_encoding(const std::string& name) {
  try {
    open_iconv(name, "UTF-8");
    return true;
  } catch (const Failure&) {
    return false;
  }
}

Converter::Converter(const std::string& encoding)
    : handle_(open_iconv(encoding, "UTF-8")),
      unit_(starts_ignoring_case(encoding, "utf-16")   ? 2
            : starts_ignoring_case(encoding, "utf-32") ? 4
                                                       : 1) {}

std::size_t Converter::convert(std::string_view bytes, bool is_all, std::string& text) {
  char* next = const_cast<char*>(bytes.data());
  std::size_t left = bytes.size();
  std::array<char, 4096> piece;
  while (left > 0) {
    char* end = piece.data();
    std::size_t room = piece.size();
    const std::size_t outcome = iconv(static_cast<iconv_t>(handle_.get()), &next, &left, &end, &room);
    const int error = outcome == iconv_failed ? os::iconv_error() : 0;
    text.append(piece.data(), end);
    if (error == EINVAL && !is_all) break;
    if (error != EILSEQ && error != EINVAL) continue;
    has_replaced_ = true;
    append_utf8(text, replacement_character);
    const std::size_t skipped = std::min(left, unit_);
    next += skipped;
    left -= skipped;
  }
  return bytes.size() - left;
}

std::string Converter::converted(std::string_view bytes) {
  std::string text;
  convert(bytes, true, text);
  return text;
}

Encoder::Encoder(const std::string& encoding) : handle_(open_iconv("UTF-8", encoding)) {}

bool Encoder::try_encode(std::string_view text, std::string& bytes) {
  // ISO-2022 takes the most: an escape before every character, and one at the end.
  constexpr std::size_t most_for_a_byte = 8;
  std::string encoded((text.size() + 1) * most_for_a_byte, '\0');
  auto* const handle = static_cast<iconv_t>(handle_.get());
  char* next = const_cast<char*>(text.data());
  std::size_t left = text.size();
  char* end = encoded.data();
  std::size_t room = encoded.size();
  // Some iconvs put in a substitute, and return how often they did.
  const bool fits = left == 0 || iconv(handle, &next, &left, &end, &room) == 0;
  iconv(handle, nullptr, nullptr, &end, &room);
  if (fits) bytes.append(encoded.data(), end);
  return fits;
}

std::string_view Encoder::encode(std::string_view text, std::string& bytes) {
  if (try_encode(text, bytes)) return {};
  std::string scratch;
  for (std::string_view rest = text; !rest.empty();) {
    const char* start = rest.data();
    take_character(rest);
    if (!try_encode(between(start, rest.data()), scratch)) return between(start, rest.data());
  }
  return text;
}

}  // namespace flipbook

#include "formats/encoding/converter.h"

#include <iconv.h>

#include <array>

#include "core/base/text.h"
#include "core/base/unicode.h"
#include "formats/system/failure.h"
#include "formats/system/system.h"

namespace flipbook {
namespace {

std::string iconv_name(const std::string& name) {
  if (is_one_of(name, {"latin-1", "latin1", "iso-8859-1"})) return "CP1252";
  if (is_one_of(name, {"shift-jis", "shift_jis", "shiftjis", "sjis", "x-sjis", "windows-31j"})) return "CP932";
  if (is_one_of(name, {"gb2312", "gbk", "gb-2312"})) return "GB18030";
  if (is_one_of(name, {"euc-kr", "ks_c_5601-1987"})) return "CP949";
  return name;
}

}  // namespace

Converter::Converter(const std::string& encoding)
    : unit_(starts_ignoring_case(encoding, "utf-16")   ? 2
            : starts_ignoring_case(encoding, "utf-32") ? 4
                                                       : 1) {
  const iconv_t handle = iconv_open("UTF-8", iconv_name(encoding).c_str());
  if (reinterpret_cast<std::intptr_t>(handle) == -1) throw Failure("this system cannot read the encoding " + encoding);
  handle_ = {handle, [](void* open) { iconv_close(static_cast<iconv_t>(open)); }};
}

std::size_t Converter::convert(std::string_view bytes, bool is_all, std::string& text) {
  char* next = const_cast<char*>(bytes.data());
  std::size_t left = bytes.size();
  std::array<char, 4096> piece;
  while (left > 0) {
    char* end = piece.data();
    std::size_t room = piece.size();
    const std::size_t outcome = iconv(static_cast<iconv_t>(handle_.get()), &next, &left, &end, &room);
    const int error = outcome == static_cast<std::size_t>(-1) ? os::iconv_error() : 0;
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

std::string Converter::converted(std::string_view bytes) {
  std::string text;
  convert(bytes, true, text);
  return text;
}

}  // namespace flipbook

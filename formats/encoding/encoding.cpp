#include "formats/encoding/encoding.h"

#include "core/base/text.h"
#include "formats/encoding/text_source.h"
#include "formats/system/failure.h"

namespace flipbook {

bool replace_undecodable(std::span<char> bytes) {
  const std::string_view text(bytes.data(), bytes.size());
  bool has_replaced = false;
  for (std::size_t at = 0; (at += plain_length(text.substr(at))) < text.size(); ++at) {
    const bool is_mark = text.substr(at).starts_with(byte_order_mark);
    if (!is_mark && (!is_ascii(text[at]) || text[at] == '\0')) continue;
    std::ranges::copy(std::string_view(is_mark ? "\uFFFD" : "_"), &bytes[at]);
    has_replaced = true;
  }
  return has_replaced;
}

bool is_known_encoding(const std::string& name) {
  try {
    const Converter converter(name);
    return true;
  } catch (const Failure&) {
    return false;
  }
}

std::unique_ptr<Source> decode_text(std::unique_ptr<PeekableSource> bytes, DecodingOptions options) {
  constexpr std::size_t head_bytes = 4 << 10;
  constexpr std::size_t telling_wide_bytes = 256;
  const std::string head(bytes->peek(head_bytes));
  std::string name = options.encoding;
  if (name.empty() || is_one_of(name, {"utf-16", "utf16"})) {
    const std::string wide = wide_encoding_of(std::string_view(head).substr(0, telling_wide_bytes));
    name = wide.empty() && !name.empty() ? "UTF-16LE" : wide;
  }
  if (name.empty() && options.declared_encoding != nullptr) {
    // These are written in ASCII's bytes, so no line would show the need.
    const std::string declared(options.declared_encoding(head));
    if (starts_ignoring_case(declared, "iso-2022") && is_known_encoding(declared)) name = declared;
  }
  if (!name.empty()) options.declared_encoding = nullptr;
  auto converted = std::make_unique<ConvertedSource>(std::move(bytes));
  if (!name.empty()) converted->convert_from(name);
  return std::make_unique<TextSource>(std::move(converted), std::move(options), head);
}

}  // namespace flipbook

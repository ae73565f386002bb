#include "core/query/sort_key.h"

#include "core/base/request.h"
#include "core/base/text.h"
#include "core/base/unicode.h"

namespace flipbook {

SortKey::SortKey(std::string_view text) : is_descending_(text.starts_with('-') || text.ends_with(":desc")) {
  if (text.ends_with(":desc") || text.ends_with(":asc")) text = text.substr(0, text.rfind(':'));
  property_ = &find_property(trim(text, "-"), "key");
}

void SortKey::append_sortable(const GameRow& row, std::string& bytes) const {
  const Value value = property_->key_of(row);
  bytes += value.kind == Value::Kind::unknown ? '1' : '0';
  const std::size_t start = bytes.size();
  // A round is text, and most are numbers all the same.
  const bool may_be_number = value.kind == Value::Kind::text && !value.text.empty() && is_digit(value.text.back());
  const std::optional<std::int64_t> number = value.kind == Value::Kind::integer ? value.integer
                                             : may_be_number ? parse_integer<std::int64_t>(value.text)
                                                             : std::nullopt;
  if (number) {
    const std::uint64_t ordered = static_cast<std::uint64_t>(*number) ^ std::uint64_t{1} << 63;
    bytes += '\1';
    for (int shift = 56; shift >= 0; shift -= 8) bytes += static_cast<char>(ordered >> shift & 0xff);
  } else {
    append_folded(bytes, value.text);
    bytes += '\0';
  }
  for (std::size_t i = start; i < bytes.size() && is_descending_; ++i) bytes[i] = static_cast<char>(~bytes[i]);
}

}  // namespace flipbook

#include "core/query/column.h"

#include <fmt/format.h>

#include "core/base/per_thread.h"
#include "core/base/text.h"

namespace flipbook {

Value value_of(std::string text) {
  FLIPBOOK_PER_THREAD(kept, std::string);
  kept = std::move(text);
  return value_of(std::string_view(kept));
}

Value value_of(Decimal number) {
  const std::string spelled = fmt::format("{:.{}f}", number.value, number.places);
  const bool is_zero = spelled.find_first_not_of("-0.") == std::string::npos;
  return {Value::Kind::decimal, 0, value_of(std::string(is_zero ? trim(spelled, "-") : spelled)).text};
}

Value value_of(WrittenNumber number) {
  std::string_view fraction = number.text;
  const std::string_view whole = take_until(fraction, '.');
  const auto integer = parse_integer<std::int64_t>(whole);
  // As JSON has it: no plus sign, no zero in front, and digits after any point.
  const bool is_plain = integer && std::to_string(*integer) == whole && !number.text.ends_with('.') &&
                        std::ranges::all_of(fraction, is_digit);
  if (!is_plain) return value_of(number.text);
  return fraction.empty() ? value_of(*integer) : Value{Value::Kind::decimal, 0, number.text};
}

Value value_of(const std::vector<std::string>& texts) {
  std::string joined;
  for (const std::string& text : texts) (joined += text) += Value::list_separator;
  return {Value::Kind::list, 0, value_of(std::move(joined)).text};
}

std::string to_string(const Value& value) {
  if (value.kind == Value::Kind::integer) return std::to_string(value.integer);
  if (value.kind == Value::Kind::truth) return value.integer != 0 ? "true" : "false";
  if (value.kind != Value::Kind::list) return std::string(value.text);
  std::string text;
  for (std::string_view rest = value.text; !rest.empty();)
    (text += text.empty() ? "" : "; ") += take_until(rest, Value::list_separator);
  return text;
}

}  // namespace flipbook

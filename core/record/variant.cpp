#include "core/record/variant.h"

#include "core/base/text.h"

namespace flipbook {

Variant parse_variant(std::string_view text) {
  if (text.find_first_not_of("0123456789skarbw") != std::string_view::npos)
    return {.anti = starts_ignoring_case(text, "anti") &&
                    is_one_of(trim(text.substr(4), "-_"), {"", "othello", "reversi", "flipello"})};
  Variant variant{.anti = contains(text, 'a')};
  while (!text.empty() && !variant.size) {
    const bool counts_random_discs = take_while(text, is_letter).ends_with('r');
    const int number = parse_integer(take_while(text, is_digit)).value_or(0);
    if (!counts_random_discs && number != 0) variant.size = number;
  }
  return variant;
}

}  // namespace flipbook

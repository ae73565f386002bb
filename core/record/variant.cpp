#include "core/record/variant.h"

#include "core/base/text.h"

namespace flipbook {

Variant parse_variant(std::string_view text) {
  if (text.find_first_not_of("0123456789skarbw") != std::string_view::npos) {
    const auto is_the_game = [](std::string_view name) {
      return is_one_of(name, {"", "othello", "reversi", "flipello"});
    };
    if (is_one_of(text, {"misere", "misère", "losing"}) ||
        (starts_ignoring_case(text, "anti") && is_the_game(trim(text.substr(4), "-_"))))
      return {.anti = true};
    return {.is_understood = is_the_game(text) || is_one_of(text, {"standard", "normal", "classic", "xot", "random",
                                                                   "8x8", "from position"})};
  }
  Variant variant{.anti = contains(text, 'a')};
  while (!text.empty() && !variant.size) {
    const bool counts_random_discs = take_while(text, is_letter).ends_with('r');
    const int number = parse_integer(take_while(text, is_digit)).value_or(0);
    if (!counts_random_discs && number != 0) variant.size = number;
  }
  return variant;
}

}  // namespace flipbook

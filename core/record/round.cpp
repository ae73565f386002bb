#include "core/record/round.h"

#include <functional>

#include "core/base/text.h"
#include "core/base/unicode.h"

namespace flipbook {

Round::Round(std::string_view text) {
  if (text.empty()) return;
  const bool is_plain_number = text.size() <= 2 && text[0] != '0' && std::ranges::all_of(text, is_digit);
  key_ = is_plain_number ? std::string(text) : folded(text);
  if (is_plain_number) number_ = parse_integer(text);
  if (is_plain_number || key_.empty()) return;
  std::string_view rest = key_;
  const std::string_view before = trim(take_while(rest, std::not_fn(is_digit)), ".:#");
  const std::string_view digits = take_while(rest, is_digit);
  const bool names_board = rest.size() > 1 && rest[0] == '.' && std::all_of(rest.begin() + 1, rest.end(), is_digit);
  const bool is_round_before =
      is_one_of(before, {"", "r", "rd", "round", "ronde", "runde", "ronda", "turno", "第", "제"});
  // "1st", "2e ronde" and "3. Runde".
  std::string_view after = trim(rest, ".");
  if (std::string_view words = after; is_one_of(take_until(words, ' '), {"st", "nd", "rd", "th", "e", "er", "re", "ere",
                                                                         "eme", "de", "ste", "o", "a", "º", "ª", "°"}))
    after = words;
  const bool is_round_after =
      is_one_of(after, {"", "round", "ronde", "runde", "ronda", "turno", "回戦", "局", "轮", "輪", "라운드", "회전"});
  if (!is_round_before || (!is_round_after && !names_board)) return;
  number_ = parse_integer(digits);
  if (const auto part = names_board ? parse_integer(rest.substr(1)) : std::nullopt; part > 0) part_ = part;
  if (number_) key_ = std::to_string(*number_);
}

}  // namespace flipbook

#include "formats/records/captions/number_tokens.h"

#include <array>
#include <limits>
#include <numeric>

#include "core/base/text.h"

namespace flipbook::typed {
namespace {

/// The largest board has 196 squares.
constexpr int most_discs_on_any_board = 196;

int value_of(std::string_view digits) {
  constexpr std::size_t most_safe_digits = 9;
  if (!digits.empty() && digits.size() <= most_safe_digits)
    return std::accumulate(digits.begin(), digits.end(), 0, [](int value, char c) { return 10 * value + c - '0'; });
  return parse_integer(digits).value_or(std::numeric_limits<std::int16_t>::max());
}

bool take_prefix(std::string_view& text, std::string_view prefix) {
  if (!text.starts_with(prefix)) return false;
  text.remove_prefix(prefix.size());
  return true;
}

/// "½", "0.5" or "34,5": the whole part of a number that ends with a half.
std::optional<int> take_half(std::string_view& text) {
  std::string_view rest = text;
  const std::string_view whole = take_while(rest, is_digit);
  const bool has_half = take_prefix(rest, "½") || (whole == "1" && take_prefix(rest, "/2")) ||
                        (!whole.empty() && (take_prefix(rest, ".5") || take_prefix(rest, ",5")));
  if (!has_half || whole.size() > 2 || (!rest.empty() && is_digit(rest[0]))) return std::nullopt;
  const bool is_fraction = contains(between(text.data(), rest.data()), '/');
  text = rest;
  return whole.empty() || is_fraction ? 0 : value_of(whole);
}

/// "½-½", or "34.5-29.5" where the empty squares were shared.
std::optional<Result> take_halves(std::string_view& text) {
  std::string_view rest = text;
  const auto first = take_half(rest);
  rest = trim_front(rest);
  if (!first || !(take_prefix(rest, "-") || take_prefix(rest, ":"))) return std::nullopt;
  rest = trim_front(rest);
  const auto second = take_half(rest);
  if (!second || (*first + *second != 0 && *first + *second + 1 != 64)) return std::nullopt;
  text = rest;
  return *first == *second ? Result::of(Winner::draw) : Result::of(Margin::of(*first - *second));
}

/// "2026年12月5日" and "2026년 12월 5일", or a part of that; "14時30分".
bool take_eastern_units(std::string_view& text, std::initializer_list<std::string_view> units) {
  const char* start = text.data();
  for (std::string_view rest = text; !take_while(rest, is_digit).empty(); rest = trim_front(rest)) {
    if (std::ranges::none_of(units, [&](std::string_view unit) { return take_prefix(rest, unit); })) break;
    text = rest;
  }
  return text.data() != start;
}

/// Runs of digits with one sign between each two, as in 2026-12-05 or 39-25.
struct DigitGroups {
  std::array<std::string_view, 3> parts;
  std::size_t size = 0;
  char sign = 0;
};

DigitGroups take_groups(std::string_view& text) {
  DigitGroups groups;
  groups.parts[groups.size++] = take_while(text, is_digit);
  while (groups.size < groups.parts.size() && text.size() > 1 && is_digit(text[1]) &&
         (groups.sign == 0 ? contains("-:/.xXh~_", text[0]) : text[0] == groups.sign)) {
    groups.sign = text[0];
    text.remove_prefix(1);
    groups.parts.at(groups.size++) = take_while(text, is_digit);
  }
  return groups;
}

Token whole_number(std::string_view text, std::string_view digits) {
  Token token{{Sort::number}, text, value_of(digits)};
  if (digits.size() <= 3 && token.value <= most_discs_on_any_board) token.sorts.add(Sort::count);
  return token;
}

Token two_groups(std::string_view text, const DigitGroups& groups) {
  const auto [left, right, unused] = groups.parts;
  const int first = value_of(left);
  const int second = value_of(right);
  // A spreadsheet may save 35 as 35.0.
  if (groups.sign == '.' && right == "0") return whole_number(text, left);
  if (left.size() > 3 || right.size() > 3) return {{groups.sign == '.' ? Sort::number : Sort::date}, text};
  Token token = pair_token(text, first, second);
  if (contains(":.h", groups.sign) && first < 24 && second < 60 && right.size() == 2) {
    token.sorts = groups.sign == 'h' ? Sorts{Sort::time} : Sorts{Sort::time, Sort::pair};
  } else if (text == "0.5" || text == "1/2") {
    token = {{Sort::drawn_mark}, text};
  }
  // A version, as in "Oak 4.6".
  if (groups.sign == '.' && !token.is_any({Sort::score, Sort::time, Sort::drawn_mark})) token = {{Sort::number}, text};
  return token;
}

Token three_groups(std::string_view text, const DigitGroups& groups) {
  if (groups.sign == ':') return {{Sort::time}, text};
  const auto is_no_day = [](std::string_view part) { return part.size() != 4 && value_of(part) > 31; };
  // "39-25-0" is no date, but a year may have two digits.
  const bool is_date = !is_no_day(groups.parts[0]) && !is_no_day(groups.parts[1]);
  return {{is_date || groups.parts[0].size() > 2 ? Sort::date : Sort::mistyped}, text};
}

}  // namespace

Token pair_token(std::string_view text, int first, int second) {
  // No game ends with one disc on the board, so 1-0 and 0-1 are points.
  if (first + second == 1) return {{Sort::pair, Sort::score}, text, 0, Result::of(winner_by(first - second))};
  Token token{{Sort::pair}, text, 0, Result::of(Score{first, second})};
  if (first == 1 && second == 1) token.result = Result::of(Winner::draw);
  if (could_be_disc_counts(first, second)) token.sorts.add(Sort::score);
  return token;
}

Token take_number(std::string_view& text) {
  const char* start = text.data();
  const auto taken = [&] { return between(start, text.data()); };
  std::string_view after = text;
  take_while(after, is_digit);
  if (!after.empty() && (!is_ascii(after[0]) || contains("./,", after[0]))) {
    if (const auto halves = take_halves(text)) return {{Sort::pair, Sort::score}, taken(), 0, *halves};
    if (take_prefix(text, "½")) return {{Sort::drawn_mark}, taken()};
    if (take_eastern_units(text, {"年", "月", "日", "년", "월", "일"})) return {{Sort::date}, taken()};
    if (take_eastern_units(text, {"時", "时", "分", "秒", "분"})) return {{Sort::time}, taken()};
  }
  const DigitGroups groups = take_groups(text);
  if (groups.size == 1) return whole_number(taken(), groups.parts[0]);
  if (groups.size == 2) return two_groups(taken(), groups);
  // The time in 2026-12-05T10:30:00Z.
  if (text.size() > 1 && text[0] == 'T' && is_digit(text[1]))
    take_while(text, [](char c) { return is_digit(c) || contains("TZ:+.", c); });
  return three_groups(taken(), groups);
}

}  // namespace flipbook::typed

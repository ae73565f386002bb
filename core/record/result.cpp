#include "core/record/result.h"

#include <fmt/format.h>

#include <array>
#include <cstdlib>

#include "core/base/text.h"

namespace flipbook {
namespace {

bool take_dash(std::string_view& text) {
  for (const std::string_view dash : {"-", ":", "/", "to", "–", "—", "−", "‐", "－"}) {
    if (text.starts_with(dash)) {
      text.remove_prefix(dash.size());
      return true;
    }
  }
  return false;
}

std::optional<Result> parse_pair(std::string_view text) {
  const std::string_view left = take_while(text, is_digit);
  text = trim_front(text);
  if (left.size() > 3 || !take_dash(text)) return std::nullopt;
  text = trim_front(text);
  const auto black = parse_integer(left);
  const auto white = parse_integer(text);
  if (!black || !white || text.size() > 3 || !is_digit(text.front())) return std::nullopt;
  // No game ends with one disc or two on the board, so 1-0, 0-1 and 1-1 are points.
  if (*black + *white == 1) return Result::of(winner_by(*black - *white));
  if (*black == 1 && *white == 1) return Result::of(Winner::draw);
  return Result::of(Score{*black, *white});
}

/// SGF's "B+6", "W+R" and "B+".
std::optional<Result> parse_side_and_lead(std::string_view text) {
  const bool black = to_lower(text[0]) == 'b';
  const std::string_view lead = text.substr(2);
  if (const auto margin = parse_margin(lead)) return Result::of(Margin{margin->thousandths * (black ? 1 : -1)});
  Result result = Result::of(black ? Winner::black : Winner::white);
  if (lead.empty()) return result;
  const auto ending = parse_ending(lead);
  if (!ending) return std::nullopt;
  result.ending = *ending;
  return result;
}

std::optional<Result> parse_plain_result(std::string_view text) {
  if (auto pair = parse_pair(text)) return pair;
  if (is_one_of(text, {"", "*", "?", "-", "void", "unknown"})) return Result{};
  if (is_one_of(text, {"black", "b", "black wins"})) return Result::of(Winner::black);
  if (is_one_of(text, {"white", "w", "white wins"})) return Result::of(Winner::white);
  if (is_one_of(text, {"draw", "tie", "jigo", "=", "1/2-1/2", "½-½", "0.5-0.5"})) return Result::of(Winner::draw);
  if (starts_ignoring_case(text, "b+") || starts_ignoring_case(text, "w+")) return parse_side_and_lead(text);
  if (text[0] == '+' || text[0] == '-' || text == "0") {
    if (const auto margin = parse_margin(text)) return Result::of(*margin);
  }
  return std::nullopt;
}

}  // namespace

std::string_view to_string(Winner winner) {
  constexpr std::array<std::string_view, 3> names{"black", "white", "draw"};
  return names.at(static_cast<std::size_t>(winner));
}

std::string_view to_string(Ending ending) {
  constexpr std::array<std::string_view, 7> names{"normal",  "resigned", "timeout", "agreed",
                                                  "forfeit", "bye",      "tiebreak"};
  return names.at(static_cast<std::size_t>(ending));
}

std::string_view to_string(Scoring scoring) {
  constexpr std::array<std::string_view, 3> names{"either", "discs", "tournament"};
  return names.at(static_cast<std::size_t>(scoring));
}

std::string to_string(Margin margin) {
  const int size = std::abs(margin.thousandths);
  std::string text = (margin.thousandths < 0 ? '-' : '+') + std::to_string(size / 1000);
  if (margin.is_whole()) return text;
  text += fmt::format(".{:03}", size % 1000);
  return text.substr(0, text.find_last_not_of('0') + 1);
}

std::string to_string(Score score) {
  constexpr int most_digits = 11;
  std::array<char, 2 * most_digits + 1> text{};
  char* dash = std::to_chars(text.data(), text.data() + most_digits, score.black).ptr;
  *dash = '-';
  return {text.data(), std::to_chars(dash + 1, dash + 1 + most_digits, score.white).ptr};
}

std::string to_string(const Result& result) {
  switch (result.form) {
    case Result::Form::winner: return std::string(to_string(result.winner));
    case Result::Form::margin: return to_string(result.margin);
    case Result::Form::score: return to_string(result.score());
    default: return {};
  }
}

std::string result_text(const Result& result) {
  if (result.ending == Ending::played_out) return to_string(result);
  return (result.is_known() ? to_string(result) : "?") + ' ' + std::string(to_string(result.ending));
}

std::optional<Margin> parse_margin(std::string_view text) {
  const bool negative = text.starts_with('-');
  if (negative || text.starts_with('+')) text.remove_prefix(1);
  const std::string_view whole = take_while(text, is_digit);
  if (whole.empty() || whole.size() > 4) return std::nullopt;
  int value = parse_integer(whole).value_or(0) * 1000;
  if (text.starts_with('.')) {
    text.remove_prefix(1);
    int unit = 100;
    for (const char digit : take_while(text, is_digit)) {
      value += (digit - '0') * unit;
      unit /= 10;
    }
  }
  if (!text.empty()) return std::nullopt;
  return Margin{negative ? -value : value};
}

std::optional<Ending> parse_ending(std::string_view text) {
  if (is_one_of(text, {"", "normal"})) return Ending::played_out;
  if (is_one_of(text, {"r", "resign", "resigns", "resigned", "resignation"})) return Ending::resigned;
  if (is_one_of(text, {"f", "forfeit", "forfeited", "abandoned"})) return Ending::forfeited;
  if (is_one_of(text, {"t", "time", "timeout", "timed out", "time forfeit", "on time"})) return Ending::timed_out;
  if (is_one_of(text, {"s", "agreed", "agreement", "mutual", "adjudication"})) return Ending::agreed;
  if (is_one_of(text, {"bye"})) return Ending::bye;
  if (is_one_of(text, {"tiebreak", "tie-break"})) return Ending::tie_break;
  return std::nullopt;
}

std::optional<Result> parse_result(std::string_view text) {
  text = trim(text);
  if (auto result = parse_plain_result(text)) return result;
  // "64-0 resigned", "0-64 (time)"
  const std::size_t gap = text.rfind(' ');
  if (gap == std::string_view::npos) return std::nullopt;
  auto result = parse_plain_result(trim(text.substr(0, gap)));
  const auto ending = parse_ending(trim(text.substr(gap), "()"));
  if (!result || !ending) return std::nullopt;
  result->ending = *ending;
  return result;
}

}  // namespace flipbook

#include "formats/records/syntax/caption.h"

#include <array>

#include "core/record/date.h"
#include "core/text.h"
#include "formats/records/syntax/move_list.h"
#include "formats/records/syntax/vocabulary.h"

namespace flipbook {
namespace {

constexpr std::string_view cell_separators = ",;|\t";
constexpr std::string_view trimmed_marks = ",;:|\"-";

std::string_view tidy(std::string_view text) {
  text = trim(text, trimmed_marks);
  if (text.ends_with('(') || text.ends_with('[')) text.remove_suffix(1);
  if (text.starts_with(')') || text.starts_with(']')) text.remove_prefix(1);
  return trim(text, trimmed_marks);
}

bool has_words(std::string_view text) {
  return std::any_of(text.begin(), text.end(), [](char c) { return is_letter(c) || !is_ascii(c); });
}

bool starts_word(std::string_view text, std::size_t at) {
  return at == 0 || (is_ascii(text[at - 1]) && !is_alphanumeric(text[at - 1]));
}

std::string_view* value_for(std::string_view key, Caption& caption, std::string_view& result) {
  if (is_result_heading(key)) return &result;
  if (key == "B" || key == "W") return key == "B" ? &caption.black : &caption.white;
  const auto field = field_for_heading(key);
  if (field == Field::black) return &caption.black;
  if (field == Field::white) return &caption.white;
  if (field == Field::event) return &caption.event;
  if (field == Field::round) return &caption.round;
  if (field == Field::site) return &caption.site;
  return field == Field::date ? &caption.date : nullptr;
}

/// "Black: Ash  White: Birch", or the same in a spreadsheet's cells. False if the text does not start with a key.
bool parse_labelled(std::string_view text, Caption& caption) {
  const auto is_key_letter = [](char c) { return is_letter(c) || !is_ascii(c); };
  for (const auto& [label, count] : {std::pair{"black", &caption.black_count}, {"white", &caption.white_count}}) {
    std::string_view rest = text;
    if (!is_one_of(take_while(rest, is_letter), {label})) continue;
    rest = trim(rest, "_'");
    if (is_one_of(take_while(rest, is_letter), {"score", "discs"}) && parse_integer(tidy(rest)))
      return *count = tidy(rest), true;
  }
  std::string_view result;
  std::string_view* value = nullptr;
  const char* value_start = nullptr;
  for (std::string_view rest = text; !rest.empty();) {
    const std::string_view gap = take_while(rest, [&](char c) { return !is_key_letter(c); });
    const std::string_view key = take_while(rest, is_key_letter);
    const std::string_view next = rest.substr(std::min(rest.find_first_not_of(" \""), rest.size()));
    const bool starts_cell = value == nullptr || gap.find_first_of(cell_separators) != std::string_view::npos;
    const bool is_labelled =
        !next.empty() && (next[0] == ':' || next[0] == '=' || (starts_cell && contains(cell_separators, next[0])));
    std::string_view* found = is_labelled ? value_for(key, caption, result) : nullptr;
    if (found == nullptr && value == nullptr) return false;
    if (found == nullptr) continue;
    if (value != nullptr) *value = tidy(between(value_start, key.data()));
    value = found;
    value_start = next.data() + 1;
  }
  if (value == nullptr) return false;
  *value =
      value == &result ? trim(between(value_start, end_of(text)), ",;|\"") : tidy(between(value_start, end_of(text)));
  if (!result.empty()) caption.result = parse_result(result);
  if (!result.empty() && !caption.result) caption.rest = text;
  return true;
}

/// Takes "Round 2" from the text if it starts it; elsewhere it is only noted.
void take_round(std::string_view& text, Caption& caption) {
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (!starts_word(text, at)) continue;
    std::string_view rest = text.substr(at);
    if (!is_one_of(take_while(rest, is_letter), {"round", "ronde", "runde", "rd"})) continue;
    rest = trim_front(rest);
    const std::string_view number = take_while(rest, is_digit);
    if (number.empty()) continue;
    caption.round = number;
    if (at == 0) text = tidy(rest);
    return;
  }
}

/// The first "35-29" that is no part of a date, a time or a range of days.
std::string_view find_score(std::string_view text) {
  constexpr int fewest_with_colon = 58;
  for (std::string_view rest = text; take_while(rest, [](char c) { return !is_digit(c); }), !rest.empty();) {
    const auto at = static_cast<std::size_t>(rest.data() - text.data());
    take_while(rest, is_digit);
    std::string_view after = trim_front(rest);
    if (!starts_word(text, at) || (at > 1 && contains("-./:", text[at - 1]) && is_digit(text[at - 2]))) continue;
    if (after.empty() || (after[0] != '-' && after[0] != ':')) continue;
    const bool has_colon = after[0] == ':';
    after = trim_front(after.substr(1));
    take_while(after, is_digit);
    const std::string_view pair = between(text.data() + at, after.data());
    const auto result = parse_result(pair);
    const bool runs_on = !after.empty() && (is_letter(after[0]) ||
                                            (after.size() > 1 && contains("-./:", after[0]) && is_digit(after[1])));
    after = trim_front(after);
    const std::string_view before = trim(text.substr(0, at));
    const bool is_range =
        is_one_of(before.substr(before.rfind(' ') + 1), {"rounds", "games", "boards", "tables", "pages", "moves"});
    const bool are_days = result && month_number(take_while(after, is_letter)) != 0 && result->black < result->white &&
                          result->white <= 31 && result->black + 7 > result->white;
    if (result && !runs_on && !are_days && !is_range &&
        (!has_colon || result->black + result->white >= fewest_with_colon))
      return pair;
  }
  return {};
}

/// "Ash v Birch". The weaker separators count only where a result shows that the words are names.
bool split_names(std::string_view text, bool are_names, Caption& caption) {
  constexpr auto separators = std::to_array<std::string_view>(
      {" vs. ", " vs ", " v. ", " v ", " Vs ", " VS ", " 対 ", " - ", "\t", ";", "|", " / ", "  ", ","});
  constexpr std::size_t strong_separators = 7;
  for (const std::string_view separator :
       std::span(separators).first(are_names ? separators.size() : strong_separators)) {
    const std::size_t at = text.find(separator);
    if (at == std::string_view::npos) continue;
    caption.black = tidy(text.substr(0, at));
    caption.white = tidy(text.substr(at + separator.size()));
    return true;
  }
  return false;
}

/// "Ash 35 Birch 29" and "Ash (35) - Birch (29)".
bool parse_name_and_count_twice(std::string_view text, Caption& caption) {
  std::array<std::string_view, 2> names;
  std::array<int, 2> counts{};
  for (std::size_t side = 0; side < 2; ++side) {
    names.at(side) = tidy(take_while(text, [](char c) { return !is_digit(c); }));
    const auto count = parse_integer(take_while(text, is_digit));
    if (!count || *count > 64 || !has_words(names.at(side))) return false;
    counts.at(side) = *count;
  }
  if (!tidy(text).empty() || !could_be_disc_counts(counts[0], counts[1])) return false;
  for (const std::string_view versus : {"v ", "vs ", "vs. "}) {
    if (names[1].starts_with(versus)) names[1].remove_prefix(versus.size());
  }
  caption.black = names[0];
  caption.white = names[1];
  caption.result = Result::of(Score{counts[0], counts[1]});
  return true;
}

/// "White resigns", "Black lost on time", "resigned".
std::optional<Result> parse_ending_words(std::string_view text) {
  text = trim(text, "().");
  std::string_view rest = text;
  const std::string_view side = take_while(rest, is_letter);
  const bool names_loser = is_one_of(side, {"black", "white"});
  rest = names_loser ? trim(rest) : text;
  const auto ending = is_one_of(rest, {"lost on time", "loses on time"}) ? Ending::timed_out
                      : rest.size() > 4                                  ? parse_ending(rest)
                                                                         : std::nullopt;
  if (!ending || ending == Ending::played_out) return std::nullopt;
  Result result = names_loser ? Result::of(to_lower(side[0]) == 'b' ? Winner::white : Winner::black) : Result{};
  result.ending = *ending;
  return result;
}

/// Takes "(White)" or a disc off a name, and returns the colour that it gave.
std::optional<Colour> take_colour_mark(std::string_view& name) {
  constexpr auto marks =
      std::to_array<std::string_view>({"(Black)", "(White)", "(B)", "(W)", "●", "○", "(Black", "(White", "(B", "(W"});
  for (std::size_t i = 0; i < marks.size(); ++i) {
    const bool is_before = i < 6 && starts_ignoring_case(name, marks[i]);
    if (!is_before && !ends_ignoring_case(name, marks[i])) continue;
    name = tidy(name.substr(is_before ? marks[i].size() : 0, name.size() - marks[i].size()));
    return i % 2 == 0 ? Colour::black : Colour::white;
  }
  return std::nullopt;
}

/// Takes a table, a date or a round off the front of the first name, and heeds marks of colour.
void tidy_names(Caption& caption) {
  std::string_view rest = caption.black;
  const std::string_view word = tidy(take_until(rest, ' '));
  if (const std::size_t colon = caption.black.rfind(": "); colon != std::string_view::npos && caption.rest.empty()) {
    caption.rest = caption.black.substr(0, colon);
    caption.black = tidy(caption.black.substr(colon));
  } else if (!rest.empty() && !word.empty() && is_digit(word[0]) && parse_date(word).month != 0) {
    caption.date = word;
    caption.black = tidy(rest);
  } else if (!rest.empty() && word.starts_with('R') && parse_integer(word.substr(1))) {
    caption.round = word.substr(1);
    caption.black = tidy(rest);
  }
  const auto first = take_colour_mark(caption.black);
  const auto second = take_colour_mark(caption.white);
  if (first != Colour::white && second != Colour::black) return;
  std::swap(caption.black, caption.white);
  if (!caption.result) return;
  std::swap(caption.result->black, caption.result->white);
  if (caption.result->form == Result::Form::winner)
    caption.result->winner = caption.result->winner == Winner::black ? Winner::white : Winner::black;
}

/// Drops the "12." that numbers a line, and the "1." of the first move.
std::string_view without_numbering(std::string_view text) {
  std::string_view rest = text;
  if (!take_while(rest, is_digit).empty() && (rest.starts_with(". ") || rest.starts_with(") "))) text = rest.substr(2);
  if (text == "1." || text.ends_with(" 1.")) text.remove_suffix(2);
  return trim(text);
}

}  // namespace

Caption parse_caption(std::string_view text) {
  Caption caption;
  text = trim(text, ",;|");
  if (is_remark(text)) return {.rest = text.starts_with('`') ? "" : trim(text, "#%/")};
  if (parse_labelled(text, caption)) {
    // "White, Tom 35-29 Green, Jo" has no labels.
    if (contains(text, ':') || caption.result || !caption.has_names() || find_score(text).empty()) return caption;
    caption = {};
  }
  text = without_numbering(trim(text, ":"));
  if ((caption.result = parse_ending_words(text))) return caption;
  // Logistello: the margin, then a number that says which program played.
  if (std::string_view rest = text; (text.starts_with('+') || text.starts_with('-')) && text.size() > 1) {
    const auto margin = parse_margin(take_until(rest, ' '));
    if (margin && !has_words(rest)) return {.result = Result::of(*margin)};
  }
  take_round(text, caption);
  if (const std::string_view score = find_score(text); !score.empty()) {
    caption.result = parse_result(score);
    const std::string_view before = tidy(between(text.data(), score.data()));
    std::string_view after = tidy(between(end_of(score), end_of(text)));
    const std::size_t last_word = after.find_last_of(" (") + 1;
    const std::string_view word = trim(after.substr(last_word), ")");
    if (const auto ending = parse_ending(word); ending && word.size() > 3 && to_lower(word[0]) == word[0]) {
      caption.result->ending = *ending;
      after = tidy(after.substr(0, last_word));
    }
    if (!before.empty() && !after.empty()) {
      if (split_names(before, false, caption)) {
        caption.rest = after;
      } else {
        caption.black = before;
        caption.white = after;
      }
    } else if (const auto words = before.empty() ? after : before; !split_names(words, true, caption)) {
      const bool white_is_first =
          is_one_of(words, {"white wins", "white won"}) && caption.result->black > caption.result->white;
      if (white_is_first) std::swap(caption.result->black, caption.result->white);
      if (has_words(words) && !is_result_heading(words)) caption.rest = words;
    }
  } else if (!parse_name_and_count_twice(text, caption) && !split_names(text, false, caption) && has_words(text)) {
    caption.rest = tidy(text);
  }
  if (caption.has_names()) tidy_names(caption);
  return caption;
}

}  // namespace flipbook

#include "formats/records/typed/caption.h"

#include <array>

#include "core/limits.h"
#include "core/record/date.h"
#include "core/text.h"
#include "formats/records/syntax/move_list.h"
#include "formats/records/syntax/vocabulary.h"
#include "formats/records/typed/caption_syntax.h"

namespace flipbook::captions {
namespace {

bool has_words(std::string_view text) {
  return std::any_of(text.begin(), text.end(), [](char c) { return is_letter(c) || !is_ascii(c); });
}

bool starts_word(std::string_view text, std::size_t at) {
  return at == 0 || (is_ascii(text[at - 1]) && !is_alphanumeric(text[at - 1]));
}

/// Takes "Round 2", "2nd round" or "Final" off either end of the text; within it, it is only noted.
void take_round(std::string_view& text, Caption& caption) {
  if (is_one_of(text, {"final", "finals", "semi-final", "semifinal", "semi-finals", "semifinals", "quarter-final",
                       "quarterfinal", "quarter-finals", "quarterfinals", "play-off", "playoff", "third place",
                       "3rd place"})) {
    caption.round = std::exchange(text, text.substr(text.size()));
    return;
  }
  std::string_view after = text;
  if (const std::string_view number = take_while(after, is_digit);
      !number.empty() && is_one_of(take_while(after, is_letter), {"st", "nd", "rd", "th"}) &&
      starts_ignoring_case(after, " round")) {
    caption.round = number;
    text = tidy(after.substr(6));
    return;
  }
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (!starts_word(text, at)) continue;
    std::string_view rest = text.substr(at);
    if (!is_one_of(take_while(rest, is_letter), {"round", "ronde", "runde", "rd"})) continue;
    rest = trim_front(rest);
    const std::string_view number = take_while(rest, is_digit);
    const std::string_view before = trim(text.substr(0, at));
    const bool is_other_round =
        is_one_of(before.substr(before.rfind(' ') + 1),
                  {"to", "in", "for", "from", "of", "as", "after", "before", "until", "since", "see"});
    if (number.empty() || is_other_round) continue;
    caption.round = number;
    if (at == 0 || tidy(rest).empty()) text = tidy(at == 0 ? rest : before);
    return;
  }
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

/// "Ash 35 Birch 29", "Ash (35) - Birch (29)" and "Ash,35,29,Birch".
bool parse_name_and_count_twice(std::string_view text, Caption& caption) {
  const bool has_score = !find_score(text).empty();
  std::array<std::string_view, 2> names;
  std::array<int, 2> counts{};
  for (std::size_t side = 0; side < 2; ++side) {
    names.at(side) = tidy(take_while(text, [](char c) { return !is_digit(c); }));
    const auto count = parse_integer(take_while(text, is_digit));
    if (!count || *count > 64) return false;
    counts.at(side) = *count;
  }
  if (names[1].empty() && !has_score && std::none_of(text.begin(), text.end(), is_digit))
    names[1] = tidy(std::exchange(text, {}));
  if (!has_words(names[0]) || !has_words(names[1]) || !tidy(text).empty() ||
      !could_be_disc_counts(counts[0], counts[1]))
    return false;
  for (const std::string_view versus : {"v ", "vs ", "vs. "}) {
    if (names[1].starts_with(versus)) names[1].remove_prefix(versus.size());
  }
  caption.black = names[0];
  caption.white = names[1];
  caption.result = Result::of(Score{counts[0], counts[1]});
  return true;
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

/// "Ash (B) 35", on a line of its own.
bool parse_marked_name(std::string_view text, Caption& caption) {
  const std::size_t digits = text.find_last_not_of("0123456789") + 1;
  std::string_view name = trim(text.substr(0, digits), ",;:|");
  const auto colour = take_colour_mark(name);
  if (!colour || !has_words(name) || text.size() - digits > 2) return false;
  (colour == Colour::black ? caption.black : caption.white) = name;
  (colour == Colour::black ? caption.black_count : caption.white_count) = text.substr(digits);
  return true;
}

/// Takes a date, a time, a round or the number of a table off the front of the first name.
bool take_word_before_names(Caption& caption) {
  std::string_view rest = caption.black;
  std::string_view word = tidy(take_until(rest, ' '));
  const bool names_table = is_one_of(word, {"game", "table", "board", "match"});
  if (names_table) word = tidy(take_until(rest, ' '));
  if (word.empty() || tidy(rest).empty()) return false;
  const bool is_number = parse_integer(word.substr(contains("#RBTG", word[0]) ? 1 : 0)).has_value();
  const bool is_time = is_digit(word[0]) && contains(word, ':');
  if (!names_table && is_digit(word[0]) && word.size() >= 8 && parse_date(word).year != 0) {
    caption.date = word;
  } else if (!names_table && is_number && word[0] == 'R') {
    caption.round = word.substr(1);
  } else if (is_time || (is_number && (names_table || !is_digit(word[0])))) {
    const bool goes_on = !caption.rest.empty() && caption.rest.data() < word.data();
    if (goes_on || caption.rest.empty())
      caption.rest = between((goes_on ? caption.rest : caption.black).data(), end_of(word));
  } else {
    return false;
  }
  caption.black = tidy(rest);
  return true;
}

/// Takes what is no name off the front of the first, and heeds marks of colour.
void tidy_names(Caption& caption) {
  if (const std::size_t colon = caption.black.rfind(": "); colon != std::string_view::npos && caption.rest.empty()) {
    caption.rest = caption.black.substr(0, colon);
    caption.black = tidy(caption.black.substr(colon));
  }
  while (take_word_before_names(caption)) {
  }
  const auto first = take_colour_mark(caption.black);
  const auto second = take_colour_mark(caption.white);
  if (first != Colour::white && second != Colour::black) return;
  std::swap(caption.black, caption.white);
  if (!caption.result) return;
  std::swap(caption.result->black, caption.result->white);
  // Points beside a score are in the order of the names too.
  if (!caption.winner.empty() && is_digit(caption.winner[0])) std::swap(caption.winner, caption.loser);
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

/// The first score that is a game's result, unlike those in "League 23-24" and "Ash (3-1) v Birch (2-2)".
std::string_view find_result(std::string_view text, const Caption& so_far) {
  const auto is_lower_case = [](std::string_view word) {
    return !word.empty() && is_letter(word[0]) && !is_upper(word[0]);
  };
  const auto last_word = [](std::string_view words) { return words.substr(words.rfind(' ') + 1); };
  bool follows_standing = false;
  int tries = 4;
  for (std::string_view rest = text, score; tries-- > 0 && !(score = find_score(rest)).empty();
       rest = between(end_of(score), end_of(text))) {
    const std::string_view before = tidy(between(text.data(), score.data()));
    const std::string_view after = tidy(between(end_of(score), end_of(text)));
    // "Zebra says 33-31 was possible"
    if (!is_lower_case(before) && is_lower_case(last_word(before)) && is_lower_case(after) &&
        is_lower_case(last_word(after)) && contains(after, ' '))
      return {};
    const Result result = parse_result(score).value_or(Result{});
    const bool is_usual = result.form != Result::Form::score || result.black + result.white >= 56 ||
                          (std::min(result.black, result.white) == 0 && result.black + result.white >= 13);
    const bool is_before_versus = after.starts_with("v ") || after.starts_with("vs");
    if (!is_usual && (is_before_versus || follows_standing)) {
      follows_standing = is_before_versus;
      continue;
    }
    Caption names;
    const std::string_view words = before.empty() ? after : before;
    const bool is_explained = !before.empty() && !after.empty()
                                  ? !split_names(after, false, names)
                                  : words.empty() || is_result_heading(words) || split_names(words, true, names);
    if (is_usual || is_explained || so_far.has_outcome()) return score;
  }
  return {};
}

/// Reads `score`, and returns its text with the other form that may follow it, as in "1-0 (35-29)".
std::string_view read_score(std::string_view score, std::string_view text, Caption& caption) {
  const Ending ending = caption.result.value_or(Result{}).ending;
  caption.result = parse_result(score);
  const std::string_view other = find_score(between(end_of(score), end_of(text)));
  const auto second = other.empty() ? std::nullopt : parse_result(other);
  if (caption.result && second && second->form != caption.result->form &&
      trim(between(end_of(score), other.data()), "(,").empty()) {
    caption.winner = second->form == Result::Form::score ? score : other;
    if (second->form == Result::Form::score) caption.result = second;
    score = between(score.data(), end_of(other));
  }
  if (caption.result) caption.result->ending = ending;
  return score;
}

/// Names and other words, on either side of a score.
void parse_around_score(std::string_view text, std::string_view score, Caption& caption) {
  const std::string_view before = tidy(between(text.data(), score.data()));
  std::string_view after = tidy(between(end_of(score), end_of(text)));
  const std::size_t last_word = after.find_last_of(" (") + 1;
  const std::string_view word = trim(after.substr(last_word), ")");
  if (const auto ending = parse_ending(word); ending && word.size() > 3 && to_lower(word[0]) == word[0]) {
    caption.result->ending = *ending;
    after = tidy(after.substr(0, last_word));
  }
  if (before.empty() || after.empty()) {
    const std::string_view words = before.empty() ? after : before;
    if (!split_names(words, true, caption) && has_words(words) && !is_result_heading(words)) {
      caption.rest = text;
      caption.is_result_in_remark = true;
    }
  } else if (split_names(before, false, caption)) {
    caption.rest = after;
  } else {
    caption.black = before;
    caption.white = after;
  }
}

}  // namespace

std::string_view tidy(std::string_view text) {
  constexpr std::string_view trimmed_marks = ",;:|\"-";
  text = trim(text, trimmed_marks);
  if (text.ends_with('(') || text.ends_with('[')) text.remove_suffix(1);
  if (text.starts_with(')') || text.starts_with(']')) text.remove_prefix(1);
  return trim(text, trimmed_marks);
}

std::string_view find_score(std::string_view text) {
  constexpr int fewest_without_dash = 58;
  for (std::string_view rest = text; take_while(rest, [](char c) { return !is_digit(c); }), !rest.empty();) {
    const auto at = static_cast<std::size_t>(rest.data() - text.data());
    take_while(rest, is_digit);
    std::string_view after = trim_front(rest);
    if (!starts_word(text, at) || (at > 1 && contains("-./:", text[at - 1]) && is_digit(text[at - 2]))) continue;
    if (after.empty() || !contains("-:/", after[0])) continue;
    const bool could_be_time_or_date = after[0] != '-';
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
        (!could_be_time_or_date || result->black + result->white >= fewest_without_dash))
      return pair;
  }
  return {};
}

}  // namespace flipbook::captions

flipbook::Caption flipbook::parse_caption(std::string_view text) {
  using namespace captions;
  Caption caption;
  text = trim(text, ",;|");
  if (is_remark(text)) return {.rest = text.starts_with('`') ? "" : trim(text, "#%/")};
  // Searching every word of a far longer line would take quadratic time.
  if (constexpr std::size_t longest = 2 * limits::name_bytes; text.size() > longest) {
    caption = parse_caption(text.substr(0, longest));
    caption.rest = text;
    return caption;
  }
  if (parse_labelled(text, caption)) {
    // "White, Tom 35-29 Green, Jo" has no labels.
    if (contains(text, ':') || caption.result || !caption.has_names() || find_score(text).empty()) return caption;
  }
  caption = {};
  text = without_numbering(trim(text, ":"));
  // Logistello: the margin, then a number that says which program played.
  if (std::string_view rest = text; (text.starts_with('+') || text.starts_with('-')) && text.size() > 1) {
    const auto margin = parse_margin(take_until(rest, ' '));
    if (margin && !has_words(rest)) return {.result = Result::of(*margin)};
  }
  take_outcome_words(text, caption);
  take_round(text, caption);
  if (const std::string_view score = find_result(text, caption); !score.empty()) {
    parse_around_score(text, read_score(score, text, caption), caption);
  } else if (!parse_name_and_count_twice(text, caption) && !split_names(text, false, caption)) {
    if (!parse_marked_name(text, caption) && has_words(text)) caption.rest = tidy(text);
    return caption;
  }
  if (caption.has_names()) tidy_names(caption);
  return caption;
}

#include "core/text.h"
#include "formats/records/syntax/vocabulary.h"
#include "formats/records/typed/caption_syntax.h"

namespace flipbook::captions {
namespace {

constexpr bool is_label_letter(char c) { return is_letter(c) || !is_ascii(c); }

/// The values that are not kept as they are written.
struct ResultValues {
  std::string_view result;
  std::array<std::string_view, 2> scores;
};

std::string_view* value_for(std::string_view label, Caption& caption, ResultValues& values) {
  const std::string key = heading_key(label);
  if (is_one_of(key, {"score", "discs"})) return &values.scores.at(values.scores[0].data() == nullptr ? 0 : 1);
  if (is_one_of(key, {"blackscore", "blackdiscs"})) return &caption.black_count;
  if (is_one_of(key, {"whitescore", "whitediscs"})) return &caption.white_count;
  if (key == "winner") return &caption.winner;
  if (is_result_heading(label)) return &values.result;
  if (label == "B" || label == "W") return label == "B" ? &caption.black : &caption.white;
  const auto field = field_for_heading(label);
  if (field == Field::black) return &caption.black;
  if (field == Field::white) return &caption.white;
  if (field == Field::event) return &caption.event;
  if (field == Field::round) return &caption.round;
  if (field == Field::site) return &caption.site;
  return field == Field::date ? &caption.date : nullptr;
}

/// Takes a label of one or two words with its colon or separator, and returns where its value goes; else one word.
std::string_view* take_label(std::string_view& text, bool starts_cell, Caption& caption, ResultValues& values) {
  const char* start = text.data();
  take_while(text, is_label_letter);
  std::string_view after_two = text;
  if (after_two.starts_with(' ') || after_two.starts_with('_')) {
    after_two.remove_prefix(1);
    take_while(after_two, is_alphanumeric);
  }
  for (const std::string_view after : {after_two, text}) {
    const std::string_view next = after.substr(std::min(after.find_first_not_of(" \""), after.size()));
    if (next.empty()) continue;
    const bool has_mark = next[0] == ':' || next[0] == '=' || (starts_cell && contains(cell_separators, next[0]));
    const bool is_bare_count = parse_integer(tidy(next)) && between(start, after.data()).size() > 10;
    std::string_view* value =
        has_mark || is_bare_count ? value_for(between(start, after.data()), caption, values) : nullptr;
    if (value == nullptr || (!has_mark && value != &caption.black_count && value != &caption.white_count)) continue;
    text = next.substr(has_mark ? 1 : 0);
    return value;
  }
  return nullptr;
}

/// Cuts "Time left: 12:30" off a name, and returns whether there was such a label.
bool drop_other_label(std::string_view& name) {
  if (!contains(name, ':')) return false;
  const std::string_view before = name.substr(0, name.find(':'));
  const std::size_t gap = std::min(before.find("  "), before.find_last_of(cell_separators));
  name = tidy(name.substr(0, gap));
  return gap != std::string_view::npos;
}

void read_result_values(ResultValues values, std::string_view text, Caption& caption) {
  for (std::string_view& score : values.scores) {
    if (!score.empty() && (!is_digit(score[0]) || !parse_integer(score))) {
      if (values.result.empty() || parse_result(values.result).value_or(Result{}).form != Result::Form::score)
        std::swap(values.result, score);
      if (!score.empty()) caption.winner = std::exchange(score, {});
    }
  }
  if (!values.scores[1].empty())
    std::tie(caption.black_count, caption.white_count) = std::pair(values.scores[0], values.scores[1]);
  if (values.scores[1].empty()) caption.own_count = values.scores[0];
  if (values.result.empty() || (caption.result = parse_result(values.result))) return;
  Caption worded = caption;
  take_outcome_words(values.result, worded);
  values.result.empty() ? void(caption = worded) : void(caption.rest = text);
}

}  // namespace

bool parse_labelled(std::string_view text, Caption& caption) {
  ResultValues values;
  std::string_view* value = nullptr;
  const auto end_value = [&](const char* end) {
    const std::string_view written = between(value->data(), end);
    // A margin's sign is no punctuation.
    const bool is_result = value == &values.result || value == &values.scores[0] || value == &values.scores[1];
    *value = is_result ? trim(written, ",;|\"") : tidy(written);
  };
  for (std::string_view rest = text; !rest.empty();) {
    const std::string_view gap = take_while(rest, [](char c) { return !is_label_letter(c); });
    const char* label = rest.data();
    const bool follows_separator =
        value != nullptr && gap.data() == value->data() && contains(cell_separators, gap.data()[-1]);
    const bool starts_cell =
        value == nullptr || follows_separator || gap.find_first_of(cell_separators) != std::string_view::npos;
    std::string_view* found = take_label(rest, starts_cell, caption, values);
    if (found == nullptr && value == nullptr) return false;
    if (found == nullptr) continue;
    if (value != nullptr) end_value(label);
    *(value = found) = rest;
  }
  if (value == nullptr) return false;
  end_value(end_of(text));
  for (std::string_view* name : {&caption.black, &caption.white}) {
    if (drop_other_label(*name)) caption.rest = text;
  }
  // "Black: Ash  White: Birch  35-29"
  if (const std::string_view score = find_score(caption.white);
      !caption.black.empty() && values.result.empty() && !score.empty() && caption.white.ends_with(score)) {
    values.result = score;
    caption.white = tidy(between(caption.white.data(), score.data()));
  }
  read_result_values(values, text, caption);
  return true;
}

}  // namespace flipbook::captions

#include "formats/records/captions/headings.h"

#include "core/base/per_thread.h"
#include "core/base/text.h"
#include "formats/records/captions/lexicon.h"
#include "formats/records/captions/tokens.h"
#include "formats/records/syntax/csv_row.h"
#include "formats/records/syntax/narrow_text.h"
#include "formats/records/syntax/text_memo.h"
#include "formats/system/byte_vector.h"

namespace flipbook::typed {
namespace {

constexpr std::size_t longest_heading = 64;

/// With a space wherever a program's name for a column joins two words.
std::string with_spaces(std::string_view text) {
  std::string spaced;
  for (const char c : text) {
    const bool follows_lower_case = !spaced.empty() && is_letter(spaced.back()) && !is_upper(spaced.back());
    if (follows_lower_case && (is_upper(c) || is_digit(c))) spaced += ' ';
    spaced += c == '_' || c == '-' ? ' ' : c;
  }
  if (spaced.ends_with("'s")) spaced.resize(spaced.size() - 2);
  if (!meaning_of(phrase_key(spaced)).sorts.empty()) return spaced;
  for (std::size_t at = 3; at + 2 <= spaced.size() && std::ranges::all_of(spaced, is_letter); ++at) {
    const auto is_known = [](const std::string& word) { return !meaning_of(phrase_key(word)).sorts.empty(); };
    if (is_known(spaced.substr(0, at)) && is_known(spaced.substr(at))) return spaced.insert(at, " ");
  }
  return spaced;
}

using Topic = ColumnHeading::Topic;

struct HeadingRow {
  HeadingRow(std::string_view text, std::string_view heading, Topic about, Field which = Field::comment)
      : pattern(text), example(heading), topic(about), field(which) {}

  Pattern pattern;
  std::string_view example;
  Topic topic;
  Field field;
};

/// A `mark` is the side. The first row that takes a whole heading reads it.
const std::vector<HeadingRow>& heading_rows() {
  static const std::vector<HeadingRow> table{
      {"player* mark player* edge>", "Black player", Topic::player},
      {"player+ edge>", "Opponent", Topic::player},
      {"mark|player* rating+ mark|player* edge>", "black_rating", Topic::rating},
      {"mark|player* clock+ mark|player* edge>", "Temps noir", Topic::clock},
      {"round id? edge>", "Round no", Topic::field, Field::round},
      {"mark|player|numbered|event|winner* id mark|player* edge>", "White ID", Topic::id},
      {"mark|player|total* result|discs+ mark|player* edge>", "Pions noirs", Topic::result},
      {"result|discs? ahead discs? edge>", "Margin", Topic::result},
      {"event|round? day clock? edge>", "Date", Topic::field, Field::date},
      {"site edge>", "Venue", Topic::field, Field::site},
      {"event edge>", "Tournament name", Topic::field, Field::event},
      {"variant edge>", "Variant", Topic::field, Field::variant},
      {"komi edge>", "Komi", Topic::field, Field::komi},
      {"comment edge>", "Notes", Topic::field, Field::comment},
      {"winner edge>", "Winner", Topic::winner},
      {"loser edge>", "Perdant", Topic::loser},
      {"ending+ edge>", "Termination", Topic::ending},
      {"moves+ edge>", "Transcript", Topic::moves},
      {"start+ edge>", "Start position", Topic::start},
      {"theoretical empties edge>", "theoretical_empties", Topic::theoretical_empties},
      {"theoretical result|discs? edge>", "Theoretical score", Topic::theoretical},
      {"mark? numbered|other|start|clock|total|moves+ mark? edge>", "Table", Topic::other},
  };
  return table;
}

/// Notes the side that a word of the heading gives, if it gives one.
bool take_side(const Token& token, bool follows_noun, bool follows_player, ColumnHeading& heading) {
  if (follows_noun && (is_one_of(token.text, {"1", "2"}) || (follows_player && is_one_of(token.text, {"a", "b"})))) {
    heading.side = is_one_of(token.text, {"1", "a"}) ? Colour::black : Colour::white;
    return heading.is_numbered = true;
  }
  if (!token.is_any({Sort::black, Sort::white, Sort::initial})) return false;
  heading.side = token.is(Sort::white) ? Colour::white : Colour::black;
  heading.initial = to_lower(token.text[0]);
  heading.is_letter = token.is(Sort::initial);
  return true;
}

ColumnHeading work_out_heading(std::string_view text) {
  using enum Sort;
  const std::string spaced = with_spaces(NarrowText(text).text());
  // A heading is no name, so each character of it may be a phrase.
  if (spaced == "白石" || spaced == "黒石")
    return {.topic = Topic::result, .side = spaced == "白石" ? Colour::white : Colour::black};
  if (spaced == "#") return {Topic::id};
  Tokens tokens = tokens_of(spaced);
  std::erase_if(tokens, [](const Token& token) { return token.is_any({colon, open, close, dot, hash, stop, slash}); });
  ColumnHeading heading;
  for (std::size_t i = 1; i + 1 < tokens.size(); ++i) {
    const Token& before = tokens[i - 1];
    if (!heading.side && take_side(tokens[i], before.is_any({player, result, discs, id}), before.is(player), heading))
      tokens[i].sorts = {mark};
  }
  Pattern::Parts parts;
  const Sorts present = sorts_of(tokens);
  for (const HeadingRow& row : heading_rows()) {
    if (!row.pattern.is_possible(present) || !row.pattern.match(tokens, 1, parts, {{particle, by}})) continue;
    heading.topic = row.topic;
    heading.field = row.field;
    heading.pattern = row.pattern.text();
    return heading;
  }
  // As in "eOthello_game_id".
  return {tokens.end()[-2].is(id) ? Topic::id : Topic::unknown};
}

}  // namespace

ColumnHeading read_heading(std::string_view text) {
  if (text.size() > longest_heading) return {};
  // Each sheet in a spreadsheet has labels and names in its cells.
  FLIPBOOK_PER_THREAD(memo, TextMemo<ColumnHeading>);
  return memo.recall(text, [](std::string_view own, ColumnHeading& heading) { heading = work_out_heading(own); }).value;
}

std::vector<PatternExample> heading_examples() {
  std::vector<PatternExample> examples;
  for (const HeadingRow& row : heading_rows()) examples.push_back({row.pattern.text(), row.example});
  return examples;
}

std::string take_headed_values(std::string_view& lines) {
  const std::string_view first = lines.substr(0, lines.find('\n'));
  if (trim_front(lines.substr(first.size())).empty() || !has_any_of<',', ';', '\t', '|'>(first) || contains(first, ':'))
    return {};
  const std::size_t at = length_before<',', ';', '\t', '|'>(first);
  std::string_view rest = lines;
  FLIPBOOK_PER_THREAD(headings, CsvRow);
  FLIPBOOK_PER_THREAD(values, CsvRow);
  headings.take(rest, first[at]);
  std::string scratch;
  int known = 0;
  int unknown = 0;
  for (const std::string_view cell : headings.cells) {
    const std::string_view label = cell.empty() ? cell : cell_value(cell, scratch);
    if (label.empty()) continue;
    const bool is_known = read_heading(label).is_known();
    if (!is_known && !is_letter(label[0]) && is_ascii(label[0])) return {};
    ++(is_known ? known : unknown);
    if (3 * unknown >= std::ssize(headings.cells)) return {};
  }
  // Labels beside their values, as in "Black,Ash,White,Birch", are only half of the cells.
  if (known < 2 || known <= 2 * unknown) return {};
  values.take(rest, first[at]);
  std::string labelled;
  for (std::size_t i = 0; i < values.cells.size(); ++i) {
    const std::string label(i < headings.cells.size() ? cell_value(headings.cells[i], scratch) : "");
    const std::string_view value = cell_value(values.cells[i], scratch);
    if (!value.empty()) ((labelled += label) += label.empty() ? "" : ": ").append(value) += "; ";
  }
  if (!labelled.empty()) lines = rest;
  return labelled;
}

}  // namespace flipbook::typed

#include "formats/records/captions/headings.h"

#include "core/base/text.h"
#include "formats/records/captions/lexicon.h"
#include "formats/records/captions/tokens.h"
#include "formats/records/syntax/csv_row.h"
#include "formats/records/syntax/narrow_text.h"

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

}  // namespace

std::optional<Field> ColumnHeading::field() const {
  using enum Sort;
  if (side) {
    const bool is_black = side == Colour::black;
    if (sorts.meets({result, discs, id, moves})) return std::nullopt;
    if (sorts.has(rating)) return is_black ? Field::black_rating : Field::white_rating;
    if (sorts.has(clock)) return is_black ? Field::black_clock : Field::white_clock;
    if (sorts.meets({other, numbered})) return std::nullopt;
    return is_black ? Field::black : Field::white;
  }
  for (const auto& [sort, field] : {std::pair{round, Field::round},
                                    {day, Field::date},
                                    {site, Field::site},
                                    {event, Field::event},
                                    {variant, Field::variant},
                                    {komi, Field::komi},
                                    {comment, Field::comment}}) {
    if (sorts.has(sort) && !sorts.meets({result, theoretical})) return field;
  }
  return std::nullopt;
}

ColumnHeading read_heading(std::string_view text) {
  using enum Sort;
  if (text.size() > longest_heading) return {};
  const std::string spaced = with_spaces(NarrowText(text).text());
  // A heading is no name, so each character of it may be a phrase.
  if (spaced == "白石" || spaced == "黒石") return {{discs}, spaced == "白石" ? Colour::white : Colour::black};
  ColumnHeading heading;
  for (const Token& token : tokens_of(spaced)) {
    if (token.is_any({edge, colon, open, close, dot, hash, stop, slash})) continue;
    if (token.sorts == Sorts{word} || token.sorts == Sorts{word, country} || token.is_any({pair, date, code}))
      return {};
    const bool follows_noun = heading.sorts.meets({player, result, discs, id});
    if (follows_noun && is_one_of(token.text, {"1", "2", "a", "b"}) &&
        !(token.is(initial) && !heading.sorts.has(player))) {
      heading.side = is_one_of(token.text, {"1", "a"}) ? Colour::black : Colour::white;
      heading.is_numbered = true;
    } else if (token.is(number)) {
      return {};
    } else if (token.is_any({black, white}) || is_one_of(token.text, {"b", "w"})) {
      heading.side = token.is(black) || is_one_of(token.text, {"b"}) ? Colour::black : Colour::white;
    }
    heading.sorts.add(token.sorts);
  }
  return heading;
}

std::string take_headed_values(std::string_view& lines) {
  const std::string_view first = lines.substr(0, lines.find('\n'));
  const std::size_t at = first.find_first_of(",;\t|");
  if (at == std::string_view::npos || first.size() + 1 >= lines.size() || contains(first, ':')) return {};
  std::string_view rest = lines;
  CsvRow headings;
  CsvRow values;
  headings.take(rest, first[at]);
  values.take(rest, first[at]);
  std::string labelled;
  std::string scratch;
  int known = 0;
  int unknown = 0;
  for (std::size_t i = 0; i < std::max(headings.cells.size(), values.cells.size()); ++i) {
    const std::string label(i < headings.cells.size() ? cell_value(headings.cells[i], scratch) : "");
    const std::string_view value = i < values.cells.size() ? cell_value(values.cells[i], scratch) : "";
    const bool is_known = !read_heading(label).sorts.empty();
    if (!label.empty() && !is_known && !is_letter(label[0]) && is_ascii(label[0])) return {};
    (is_known ? known : unknown) += label.empty() ? 0 : 1;
    if (!value.empty()) ((labelled += label) += label.empty() ? "" : ": ").append(value) += "; ";
  }
  // Labels beside their values, as in "Black,Ash,White,Birch", are only half of the cells.
  if (known < 2 || known <= 2 * unknown) return {};
  if (!labelled.empty()) lines = rest;
  return labelled;
}

}  // namespace flipbook::typed

#include "formats/records/captions/joins.h"

#include "core/base/unicode.h"
#include "core/record/date.h"
#include "formats/records/captions/name_words.h"
#include "formats/records/captions/number_tokens.h"

namespace flipbook::typed {
namespace {

using enum Sort;

struct Match {
  std::span<const Token> tokens;
  const Tokens& line;
  Caption& caption;

  std::string_view text() const { return text_of(tokens); }
  const Token& before() const { return tokens.data()[-1]; }
  const Token& after() const { return tokens.data()[tokens.size()]; }
  const Token& find(const Sorts& sorts) const {
    const auto found = std::ranges::find_if(tokens, [&](const Token& token) { return token.is_any(sorts); });
    return found == tokens.end() ? tokens.back() : *found;
  }
};

/// The token that takes the place of those matched, or none to leave them.
using Joined = std::optional<Token>;

template <Sort... sorts>
Joined become(const Match& match) {
  return Token{{sorts...}, match.text()};
}

/// The token of this sort stands for all that was matched.
template <Sort sort>
Joined just(const Match& match) {
  Token token = match.find({sort});
  token.text = match.text();
  return token;
}

/// It is known to be no name and no result, and is kept as a comment.
Joined set_aside(const Match& match) {
  match.caption.remark = text_of(match.line);
  for (const Token& token : match.tokens) {
    const bool is_like_score = token.is(pair) && could_be_disc_counts(token.result.black, token.result.white);
    if (is_like_score) match.caption.unread.push_back({token.text, Unread::Kind::hint, {}, token.result});
  }
  return become<aside>(match);
}

/// An app may put the score among a link's parameters.
Joined a_link(const Match& match) {
  const std::string_view link = match.text();
  for (std::string_view rest = link.substr(std::min(link.find_first_of("?#"), link.size())); !rest.empty();) {
    std::string_view parameter = take_until(rest, '&');
    take_until(parameter, '=');
    const std::optional<Result> result = parse_result(parameter);
    if (result && result->form == Result::Form::score && could_be_disc_counts(result->black, result->white))
      match.caption.unread.push_back({parameter, Unread::Kind::hint, {}, result});
  }
  return set_aside(match);
}

Joined keep(const Match& match, Field field, std::string_view value) {
  match.caption.fields.emplace_back(field, value);
  return become<aside>(match);
}

Joined round_number(const Match& match) {
  const Token& token = match.find({number});
  // No event has so many rounds, so "Ken Round 38" is a name and a count.
  constexpr int most_rounds = 20;
  if (token.value > most_rounds && match.before().is(word)) return std::nullopt;
  static constexpr std::string_view digits = "0123456789";
  const bool is_numeral = !is_digit(token.text[0]) && token.value < std::ssize(digits);
  return keep(match, Field::round, is_numeral ? digits.substr(static_cast<std::size_t>(token.value), 1) : token.text);
}

Joined round_code(const Match& match) {
  const std::string_view text = match.text();
  if (match.before().is(versus) || match.after().is(versus)) return std::nullopt;
  if (text[0] == 'R') return keep(match, Field::round, text.substr(1));
  return contains("BTG", text[0]) ? set_aside(match) : std::nullopt;
}

/// Brett is a name too.
Joined table_number(const Match& match) {
  return match.tokens[0].is(weak) && match.tokens.back().is(score) ? std::nullopt : set_aside(match);
}

Joined stage_name(const Match& match) { return keep(match, Field::round, match.text()); }

Joined any_date(const Match& match) {
  constexpr std::size_t shortest_whole_date = 8;
  const bool is_whole = parse_date(match.text()).year != 0 && match.text().size() >= shortest_whole_date;
  return is_whole ? keep(match, Field::date, match.text()) : set_aside(match);
}

/// Jan and May are names too, so a month needs its year, or a day that follows no name or count.
Joined worded_date(const Match& match) {
  const bool stands_apart = match.before().is_any({edge, stop, comma, open, aside, particle}) &&
                            !match.tokens.back().is(count) && !match.after().is_any({word, pair, count});
  const bool is_date = !sorts_of(match.tokens).has(score) && (parse_date(match.text()).day != 0 || stands_apart);
  return is_date ? any_date(match) : std::nullopt;
}

/// A label, its colon and its value, unless the value could be a pairing with its score.
Joined labelled_field(const Match& match) {
  const Token& label = match.tokens[0];
  if (sorts_of(match.tokens).has(score) && !label.is(day)) return std::nullopt;
  const std::string_view value =
      trim(between(end_of(match.tokens[1].text),
                   match.after().is(edge) ? end_of(match.after().text) : end_of(match.tokens.back().text)));
  const bool is_quoted = value.size() > 1 && value.front() == '"' && value.back() == '"';
  const Field field = label.is(event)     ? Field::event
                      : label.is(day)     ? Field::date
                      : label.is(site)    ? Field::site
                      : label.is(variant) ? Field::variant
                                          : Field::round;
  return keep(match, field, is_quoted ? value.substr(1, value.size() - 2) : value);
}

/// Unless the next cell is a label too.
Joined colon_before_cell(const Match& match) {
  return match.tokens.data()[3].is(colon) ? std::nullopt : just<colon>(match);
}

Joined spaced_pair(const Match& match) {
  return pair_token(match.text(), match.tokens[0].value, match.tokens.back().value);
}

Joined time_as_score(const Match& match) {
  Token token = match.tokens[0];
  token.sorts = {pair, score};
  const bool has_other = sorts_of(match.line).has(score);
  return could_be_disc_counts(token.result.black, token.result.white) && !has_other ? Joined(token) : std::nullopt;
}

Joined a_lead(const Match& match) { return Token{{lead}, match.text(), match.find({count}).value}; }

Joined a_mark(const Match& match) {
  Token token =
      match.find({black, white, initial, circle, won_mark, lost_mark, drawn_mark, wins, loses, winner, loser});
  if (token.is_any({wins, winner})) token.sorts = {won_mark};
  if (token.is_any({loses, loser})) token.sorts = {lost_mark};
  token.value = static_cast<unsigned char>(to_lower(token.text[0]));
  token.sorts.remove(word);
  token.sorts.add(mark);
  token.text = match.text();
  return token;
}

/// A few words in brackets are part of the name before them, unless they mean something.
Joined a_note(const Match& match) {
  const std::span<const Token> words = match.tokens.subspan(1, match.tokens.size() - 2);
  const bool is_plain = std::ranges::all_of(words, [](const Token& token) {
    return token.is_any({dot, numbered}) || longest_name(std::span(&token, 1)) == 1;
  });
  // One letter may be a colour that we do not know.
  const bool is_letter = words.size() == 1 && words[0].text.size() == 1;
  // In "Black (Ash)", the name is in the brackets.
  const bool follows_colour = match.before().is_any({black, white}) && !(&match.before() - 1)->is(word);
  return is_plain && !is_letter && !follows_colour && match.text()[0] == '(' ? become<note>(match) : std::nullopt;
}

/// The dot of an abbreviation, which ends no clause.
Joined abbreviation(const Match& match) {
  constexpr std::size_t most_letters = 2;
  const Token& letters = match.tokens[0];
  const bool is_inside = match.after().is_any({pair, versus, note}) ||
                         (match.after().is(word) && match.after().text.data() == end_of(match.text()));
  if (end_of(letters.text) != match.tokens[1].text.data()) return std::nullopt;
  if (letters.is_any({versus, beats}) && !is_upper(letters.text[0])) return just<word>(match);
  const bool is_short = count_characters(letters.text) <= most_letters && match.text().ends_with('.');
  return longest_name(match.tokens) == 1 && (is_short || is_inside) ? become<word>(match) : std::nullopt;
}

Joined short_suffix(const Match& match) {
  const Token& suffix = match.tokens.back();
  const bool is_short = trim(suffix.text, ".").size() <= 2 && is_upper(suffix.text[0]) && suffix.sorts == Sorts{word};
  const bool is_only_comma = std::ranges::count_if(match.line, [](const Token& token) { return token.is(comma); }) == 1;
  return is_short && is_only_comma && longest_name(match.tokens) == 1 ? become<word>(match) : std::nullopt;
}

struct Join {
  Join(std::string_view text, std::string_view sentence, Joined (*action)(const Match&))
      : pattern(text), example(sentence), act(action) {}

  Pattern pattern;
  std::string_view example;
  Joined (*act)(const Match&);
};

/// In the order in which they apply, each from left to right.
const std::vector<Join>& joins() {
  static const std::vector<Join> table{
      // Labels and their values.
      {"stop is", "Black  : Ash", just<colon>},
      {"<event|day|site|round colon stop !edge|stop>", "Event:,Cup", colon_before_cell},
      {"<edge|stop event|day|site|round|variant is !edge|stop* edge|stop>", "Event: Autumn Cup", labelled_field},
      {"<edge|stop event|day|site|round stop !edge|stop|colour|event|day|site|round|result+ edge|stop>", "Site,Paris",
       labelled_field},
      {"colour? clock|other|rating|id is|stop !edge|stop|comma|score|verb|how|colour+", "Time left: 12:30", set_aside},
      {"<edge|stop player? colour player? stop word|count>", "Black,Ash", a_mark},
      {"player? colour|initial player? is", "Black player: Ash", a_mark},
      {"open colour|initial|circle|wins|loses|winner|loser close", "Ash (W)", a_mark},
      {"<edge|stop|comma numbered|player|moves is", "Players: Ash v Birch", become<aside>},
      {"<break moves edge>", "Moves", become<aside>},

      // What is neither a name nor a result.
      {"link", "https://example.org/?score=35-29", a_link},
      {"result particle|by+ round number", "Results of round 1", round_number},
      {"<!against|particle|prose round is|hash|dot|id* number", "Round 2", round_number},
      {"particle? number ordinal|dot? round", "2nd round", round_number},
      {"<edge stage between|edge>", "Final: Ash v Birch", stage_name},
      {"weekday? comma? number|pair ordinal|dot? by|particle? month dot|comma|by? number?", "5 May 2026", worded_date},
      {"<!word weekday? comma? month number|pair ordinal? comma? number", "May 5, 2026", worded_date},
      {"weekday? date", "2026-12-05", any_date},
      {"<edge|aside code word|code>", "R3 Ash v Birch", round_code},
      {"<word|aside code edge>", "Ash v Birch R3", round_code},
      {"<word number rating", "青木五段", set_aside},
      {"numbered|rating|id is|hash|dot? number|pair", "Table 4", table_number},
      {"particle? number numbered|rating", "2番", set_aside},
      {"<edge|aside hash number", "#12", set_aside},
      {"<edge number dot|close", "3. Ash v Birch", become<aside>},
      {"open country close", "Ash (FRA)", become<aside>},

      // Scores and counts.
      {"count dash|colon|slash|to|versus count", "39 to 25", spaced_pair},
      {"<word|colon time word|edge>", "Ash 14:50 Birch",
       [](const Match& match) {
         const bool is_expected =
             match.after().is(word) || (&match.before() - (match.before().is(colon) ? 1 : 0))->is(result);
         return is_expected ? time_as_score(match) : std::nullopt;
       }},
      {"time", "10:30", set_aside},
      {"<!pair open score close", "(39-25)", just<score>},
      {"open pair close", "Ash (3-1) v Birch (2-2)",
       [](const Match& match) { return match.tokens[1].is(score) ? std::nullopt : set_aside(match); }},
      {"pair score>", "Ash v Birch 12-10 38-26",
       [](const Match& match) { return match.tokens[0].is(score) ? std::nullopt : set_aside(match); }},
      {"count discs? ahead", "14 discs ahead", a_lead},
      {"ahead is|by|particle? count", "margin: 14", a_lead},
      {"ahead is? lead", "margin: -14", just<lead>},
      {"open count discs? close", "(35 discs)", just<count>},
      {"open lead close", "(+14)", just<lead>},
      {"open number close", "Ash (1850)", become<aside>},
      {"open clock close", "64-0 (time)", [](const Match& match) { return become<on_time>(match); }},
      {"circle|won_mark|lost_mark|drawn_mark", "Ash 🏆", a_mark},
      {"colour", "● Ash",
       [](const Match& match) {
         return match.tokens[0].is_any({word, mark}) ? std::nullopt : a_mark(match);
       }},
      {"open aside close", "Ash (Elo 1850)", become<aside>},
      {"<edge|stop|aside number word>", "12 Ash v Birch",
       [](const Match& match) {
         const bool is_before_name = !sorts_of(std::span(match.line.data(), &match.before() + 1)).meets({word, mark});
         return is_before_name && longest_name({&match.after(), 1}) == 1 ? set_aside(match) : std::nullopt;
       }},

      // Parts of names.
      {"<word|dot|number open word|dot? word|dot? word|dot? close", "Pine (hazel)", a_note},
      {"word dot", "Ash A.", abbreviation},
      {"word comma word edge|aside|pair|versus>", "Birch, Jr", short_suffix},
  };
  return table;
}

std::vector<LineShape::Match> find_joins(const Tokens& tokens) {
  std::vector<LineShape::Match> matches;
  const Sorts present = sorts_of(tokens);
  Pattern::Parts parts;
  const std::vector<Join>& table = joins();
  for (std::size_t row = 0; row < table.size(); ++row) {
    if (!table[row].pattern.is_possible(present)) continue;
    for (std::size_t at = 1; at + 1 < tokens.size(); ++at) {
      const std::size_t end = table[row].pattern.match(tokens, at, parts).value_or(at);
      if (end != at) matches.push_back(LineShape::match(row, at, end));
    }
  }
  return matches;
}

}  // namespace

LineShape& join_tokens(Tokens& tokens, Caption& caption, std::vector<std::string_view>* used) {
  std::pair<std::uint8_t, std::uint8_t> done{};
  const auto apply = [&](const LineShape::Match& match) {
    if (std::pair(match.row, match.first) <= done) return false;
    done = {match.row, match.first};
    const Join& join = joins()[match.row];
    const auto first = tokens.begin() + match.first;
    const auto end = tokens.begin() + match.end;
    const Joined joined = join.act({std::span(tokens).first(match.end).subspan(match.first), tokens, caption});
    if (!joined) return false;
    if (used != nullptr) used->push_back(join.pattern.text());
    *first = *joined;
    tokens.erase(first + 1, end);
    return true;
  };
  // Each join gives the line another shape.
  while (true) {
    LineShape& shape = LineShape::of(tokens);
    if (!shape.joins) shape.joins = find_joins(tokens);
    if (std::ranges::none_of(*shape.joins, apply)) return shape;
  }
}

std::vector<PatternExample> join_examples() {
  std::vector<PatternExample> examples;
  for (const Join& join : joins()) examples.push_back({join.pattern.text(), join.example});
  return examples;
}

}  // namespace flipbook::typed

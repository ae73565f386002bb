#include "formats/records/captions/rules.h"

#include <array>

#include "core/base/text.h"
#include "core/record/date.h"
#include "formats/records/captions/pattern.h"

namespace flipbook::typed {
namespace {

using enum Sort;

struct Match {
  std::span<Token> tokens;
  const Tokens& line;
  Caption& caption;

  std::string_view text() const { return text_of(tokens); }
  const Token& find(const Sorts& sorts) const {
    const auto found = std::ranges::find_if(tokens, [&](const Token& token) { return token.is_any(sorts); });
    return found == tokens.end() ? tokens.back() : *found;
  }
  bool line_has(const Sorts& sorts) const {
    return std::ranges::any_of(line, [&](const Token& token) { return token.is_any(sorts); });
  }
};

/// The token that takes the place of those matched, or none to leave them.
using Outcome = std::optional<Token>;

template <Sort... sorts>
Outcome become(const Match& match) {
  return Token{{sorts...}, match.text()};
}

/// It is known to be no result, and is kept as a comment.
Outcome aside(const Match& match) {
  match.caption.remark = text_of(match.line);
  for (const Token& token : match.tokens) {
    if (token.is(score)) match.caption.doubts.push_back({token.text, Doubt::Weight::slight, token.result});
  }
  return become<gap>(match);
}

/// An app may put the score among a link's parameters.
Outcome a_link(const Match& match) {
  const std::string_view link = match.text();
  for (std::string_view rest = link.substr(std::min(link.find_first_of("?#"), link.size())); !rest.empty();) {
    std::string_view parameter = take_until(rest, '&');
    take_until(parameter, '=');
    const std::optional<Result> result = parse_result(parameter);
    if (result && result->form == Result::Form::score && could_be_disc_counts(result->black, result->white))
      match.caption.doubts.push_back({parameter, Doubt::Weight::slight, result});
  }
  return aside(match);
}

Outcome keep(const Match& match, Field field, std::string_view value) {
  match.caption.fields.emplace_back(field, value);
  return become<gap>(match);
}

Outcome round_number(const Match& match) {
  const Token& token = match.find({number});
  // No event has so many rounds, so "Ken Round 38" is a name and a count.
  constexpr int most_rounds = 20;
  if (token.value > most_rounds && match.tokens.data()[-1].is(word)) return std::nullopt;
  static constexpr std::string_view digits = "0123456789";
  const bool is_numeral = !is_digit(token.text[0]) && token.value < 10;
  return keep(match, Field::round, is_numeral ? digits.substr(static_cast<std::size_t>(token.value), 1) : token.text);
}
Outcome round_code(const Match& match) {
  const std::string_view text = match.text();
  if (text[0] == 'R') return keep(match, Field::round, text.substr(1));
  return contains("BTG", text[0]) ? aside(match) : std::nullopt;
}
Outcome stage_name(const Match& match) { return keep(match, Field::round, match.text()); }
Outcome any_date(const Match& match) {
  return parse_date(match.text()).year != 0 && match.text().size() >= 8 ? keep(match, Field::date, match.text())
                                                                        : aside(match);
}

/// Jan and May are names too, so a month needs its year, or a day that follows no name or count.
Outcome worded_date(const Match& match) {
  const bool has_score = std::ranges::any_of(match.tokens, [](const Token& token) { return token.is(score); });
  const bool stands_apart = match.tokens.data()[-1].is_any({edge, stop, comma, open, gap, particle}) &&
                            !match.tokens.back().is(count) && !(&match.tokens.back() + 1)->is_any({word, pair, count});
  return !has_score && (parse_date(match.text()).day != 0 || stands_apart) ? any_date(match) : std::nullopt;
}

/// A label, its colon and its value. The value ends before anything that could be a pairing or a result.
Outcome labelled_field(const Match& match) {
  const Token& label = match.tokens[0];
  const std::span<Token> value = match.tokens.subspan(2);
  if (std::ranges::any_of(value, [](const Token& token) { return token.is(score); }) && !label.is(day))
    return std::nullopt;
  const std::string_view text =
      value.empty() ? "" : trim(between(end_of(match.tokens[1].text), end_of(value.back().text)));
  const bool ends_line = (&match.tokens.back() + 1)->is(edge);
  const std::string_view whole =
      ends_line ? trim(between(end_of(match.tokens[1].text), end_of(match.line.back().text))) : text;
  const bool is_quoted = whole.size() > 1 && whole.front() == '"' && whole.back() == '"';
  return keep(match,
              label.is(event)  ? Field::event
              : label.is(day)  ? Field::date
              : label.is(site) ? Field::site
                               : Field::round,
              is_quoted ? whole.substr(1, whole.size() - 2) : whole);
}

Outcome spaced_pair(const Match& match) {
  return pair_token(match.text(), match.tokens[0].value, std::abs(match.tokens.back().value));
}

/// Where a result is expected, any pair is one.
Outcome sure_score(const Match& match) {
  Token token = match.tokens[0];
  if (token.is(time) && !could_be_disc_counts(token.result.black, token.result.white)) return std::nullopt;
  token.sorts = {pair, score};
  return token;
}
Outcome only_pair(const Match& match) { return match.line_has({score}) ? std::nullopt : sure_score(match); }

/// 14:50 may be a time or a score.
Outcome clock_time(const Match& match) {
  const Token& token = match.tokens[0];
  if (token.is(pair) && could_be_disc_counts(token.result.black, token.result.white))
    match.caption.doubts.push_back({token.text, Doubt::Weight::slight, token.result});
  return aside(match);
}

Outcome a_mark(const Match& match) {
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
Outcome paired_colour(const Match& match) {
  const bool has_both = match.line_has({black}) && match.line_has({white});
  return has_both ? a_mark(match) : std::nullopt;
}
Outcome paired_verb(const Match& match) {
  const bool has_both = match.line_has({wins, won_mark}) && match.line_has({loses, lost_mark});
  return has_both && match.line_has({score, versus, count}) ? a_mark(match) : std::nullopt;
}

/// "Noir Ash 39", on a line of its own.
Outcome leading_colour(const Match& match) {
  if (const Outcome colour = a_mark({match.tokens.first(1), match.line, match.caption});
      !match.line_has({versus, wins, loses}))
    match.tokens[0] = *colour;
  return std::nullopt;
}

/// "White 25-39 Black".
Outcome score_between_colours(const Match& match) {
  if (match.tokens[0].is(black) == match.tokens[2].is(black)) return std::nullopt;
  const Result& written = match.tokens[1].result;
  match.caption.statements.push_back(
      {.text = match.text(), .score = match.tokens[0].is(black) ? written : reversed(written)});
  return become<gap>(match);
}

/// "Ash-Birch 39-25".
Outcome hyphenated_pairing(const Match& match) {
  const std::string_view names = match.tokens[0].text;
  const std::size_t hyphen = names.find('-');
  if (hyphen == std::string_view::npos || hyphen != names.rfind('-') || contains(names, ' ')) return std::nullopt;
  const std::array pairing{Token{{name}, names.substr(0, hyphen)}, Token{{name}, names.substr(hyphen + 1)},
                           match.tokens.back()};
  return read_pairing(pairing, match.caption) ? become<gap>(match) : std::nullopt;
}

/// The token of this sort stands for all that was matched.
template <Sort sort>
Outcome just(const Match& match) {
  Token token = match.find({sort});
  token.text = match.text();
  return token;
}

/// "Event:" in a cell of its own, unless the next cell is a label too.
Outcome colon_before_cell(const Match& match) {
  return match.tokens.data()[3].is(colon) ? std::nullopt : just<colon>(match);
}

/// "In round 1 Ash lost on time" may be said of another game, so it is no ending of this one.
Outcome other_round(const Match& match) {
  return !match.line_has({score, versus}) && match.line_has({resigned, timed_out, forfeit}) ? become<prose>(match)
                                                                                            : std::nullopt;
}

Outcome signed_count(const Match& match) { return Token{{lead}, match.text(), match.find({count}).value}; }

/// "White, Ash 64-0 Green, Elm": no word there is a label, and the commas are within the names.
Outcome surnames_first(const Match& match) {
  for (Token& token : match.tokens) {
    if (!token.is_any({score, versus})) token.sorts = {word};
  }
  return std::nullopt;
}

Outcome labelled_name(const Match& match) {
  if (!match.tokens[0].is_any({word, quoted, hash}) ||
      match.tokens[0].is_any({wins, loses, resigned, timed_out, forfeit, bye}))
    if (!match.tokens[0].is(weak) && !match.tokens[0].is(bye)) return std::nullopt;
  return Token{{name}, match.tokens[0].is(quoted) ? match.text().substr(1, match.text().size() - 2) : match.text()};
}

/// Decides whether a phrase is meant, or is part of a name, as in "Tom White" and "Kim Won".
Outcome settle_word(const Match& match) {
  Token token = match.tokens[0];
  const Token& before = match.tokens.data()[-1];
  const Token& after = match.tokens.data()[1];
  const Sorts meanings{black,  white, versus, wins,  loses,     draw,  resigned, timed_out, forfeit, bye,    agreed,
                       winner, loser, discs,  ahead, tie_break, hedge, prose,    numeral,   result,  against};
  const auto is_plain = [&](const Token& other) {
    return other.is(word) && !other.is_any(meanings) && !other.is_any({by, with, particle});
  };
  const bool is_capital = is_upper(token.text[0]);
  const bool is_player =
      (before.is(edge) && after.is_any({score, versus}) && !after.is(edge) && !(&after + 1)->is(edge)) ||
      (before.is_any({score, versus}) && after.is_any({edge, score}));
  // "Ash 34-30 White" has two players, and "Black 34-30 White" none.
  const bool faces_name = is_player && is_plain(before.is(edge) ? *(&after + 1) : *(&before - 1)) &&
                          (before.is(edge) ? after : before).is(score);
  bool is_name = token.is(weak) && is_capital &&
                 (is_plain(before) || is_plain(after) || faces_name || (is_player && !token.is_any({black, white})));
  if (token.is(versus) && token.is(weak)) {
    const auto parts_names = [&](const Token& other) {
      return &other != &match.tokens[0] &&
             ((other.is(versus) && !other.is(weak)) || (other.is(score) && is_plain(*(&other + 1))));
    };
    is_name = is_capital && std::ranges::any_of(match.line, parts_names);
  } else if (token.is(against) && token.is(weak) && !token.is(versus)) {
    is_name |= !match.line_has({wins, loses}) || (is_plain(before) && is_plain(after));
  } else if (token.is(wins) && before.is(edge) && is_plain(after)) {
    // "Vince Ash" says who won, unless a second player follows.
    const auto leads_to_name = [&](const Token& other) {
      return other.is_any({score, versus, count, dash}) && is_plain(*(&other + 1));
    };
    is_name &= std::ranges::any_of(match.line, leads_to_name);
  }
  const bool is_small_word =
      token.is_any({by, with, particle, to, clock}) && !(is_plain(before) && is_plain(after)) &&
      match.line_has({wins, loses, winner, loser, resigned, timed_out, forfeit, bye, draw, result, discs});
  if (!is_name && (token.is_any(meanings) || is_small_word)) {
    token.sorts.remove(word);
  } else {
    token.sorts = {word};
  }
  return token;
}

/// "Ash def. Birch".
Outcome abbreviated_verb(const Match& match) {
  return equal_ignoring_case(match.text(), "def.") ? just<wins>(match) : std::nullopt;
}

Outcome a_name(const Match& match) {
  // More words than any name has are a sentence.
  constexpr std::size_t most_tokens = 9;
  return match.tokens.size() <= most_tokens ? become<name>(match) : become<prose>(match);
}
Outcome name_with_note(const Match& match) {
  return is_upper(match.tokens[2].text[0]) ? become<name>(match) : std::nullopt;
}
/// "Birch, Bo", but not "Birch, a close game" or "Birch, Ash won".
Outcome given_name_last(const Match& match) {
  const std::string_view given = match.tokens[2].text;
  const bool is_labelled = match.tokens.data()[-1].is(mark) && !match.line_has({score, versus});
  return is_labelled || (is_upper(given[0]) && !contains(given, ' ')) ? become<name>(match) : std::nullopt;
}
Outcome surname_and_name(const Match& match) {
  return contains(match.tokens[0].text, ' ') ? std::nullopt : become<name>(match);
}

template <bool (*read)(std::span<const Token>, Caption&)>
Outcome reading(const Match& match) {
  return read(match.tokens, match.caption) ? become<gap>(match) : std::nullopt;
}

struct Rule {
  Rule(std::string_view text, Outcome (*action)(const Match&)) : pattern(text), act(action) {}

  Pattern pattern;
  Outcome (*act)(const Match&);
};

/// In the order in which they apply, each from left to right.
const std::vector<Rule>& rules() {
  static const std::vector<Rule> table{
      {"<edge word comma word+ score|versus word+ comma word+", surnames_first},

      // Labels and their values.
      {"stop is", just<colon>},
      {"<event|day|site|round colon stop !edge|stop>", colon_before_cell},
      {"<edge|stop event|day|site|round is !edge|stop* edge|stop>", labelled_field},
      {"<edge|stop event|day|site|round stop !edge|stop|colour|event|day|site|round|result+ edge|stop>",
       labelled_field},
      {"colour particle? discs|result is|stop? count>", a_mark},
      {"discs|result particle|by* colour is|stop? count>", a_mark},
      {"<edge|stop player? colour player? stop word|count>", a_mark},
      {"player? colour|initial player? is", a_mark},
      {"open colour|initial|circle|verb close", a_mark},
      {"<edge|stop|comma comment is", become<gap>},

      // What is neither a name nor a result.
      {"link", a_link},
      {"result particle|by+ round number", round_number},
      {"<edge word round number", other_round},
      {"<against|particle|prose round number", aside},
      {"round is|hash|dot|id* number", round_number},
      {"particle? number ordinal|dot? round", round_number},
      {"<edge stage between|edge>", stage_name},
      {"<edge|gap code word|code>", round_code},
      {"weekday? comma? number|pair ordinal|dot? by|particle? month dot|comma|by? number?", worded_date},
      {"<!word weekday? comma? month number|pair ordinal? comma? number", worded_date},
      {"weekday? date", any_date},
      {"numbered|rating|id is|hash|dot? number|pair", aside},
      {"particle? number numbered|rating", aside},
      {"number ordinal", aside},
      {"clock|other|rating|id is|stop !edge|stop|score|verb|mark+", aside},
      {"hash number word|colon|stop>", aside},
      {"<edge number dot|close", become<gap>},
      {"open country close", become<gap>},

      // Scores and counts.
      {"count dash|colon|slash|to|versus count", spaced_pair},
      {"result|verb is|stop|by|with? time",
       [](const Match& match) -> Outcome {
         if (const auto token = sure_score({match.tokens.last(1), match.line, match.caption}))
           match.tokens.back() = *token;
         return std::nullopt;
       }},
      {"<word time word>", only_pair},
      {"time", clock_time},
      {"open pair close versus>",
       [](const Match& match) { return match.tokens[1].is(score) ? std::nullopt : aside(match); }},
      {"open pair close",
       [](const Match& match) {
         return match.line_has({score}) && !match.tokens[1].is(score) ? aside(match) : just<pair>(match);
       }},
      {"count discs? ahead", signed_count},
      {"ahead is|by|particle? count", signed_count},
      {"open count discs? close", just<count>},
      {"open lead close", just<lead>},
      {"open number close", [](const Match& match) { return become<gap>(match); }},
      {"circle|won_mark|lost_mark|drawn_mark", a_mark},
      {"<edge colour score colour edge>", score_between_colours},

      // Names.
      {"<mark word|quoted|hash !edge|stop|open|count|number|pair|lead|mark|gap|is|dash|comma|verb|end|versus* !is>",
       labelled_name},
      {"<edge|count|score|versus|dash|stop|gap colour word>", paired_colour},
      {"<edge colour word+ count edge>", leading_colour},
      {"<edge|count|stop|comma initial count>", a_mark},
      {"word", settle_word},
      {"open clock close", become<timed_out>},
      {"wins|loses", paired_verb},
      {"number", [](const Match& match) { return match.tokens[0].is(count) ? std::nullopt : aside(match); }},
      {"<word|name dot word>", become<word>},
      {"<versus dot", become<gap>},
      {"wins dot", abbreviated_verb},
      {"word|name+", a_name},
      {"name open name close", name_with_note},
      {"<edge name comma name score|versus>", surname_and_name},
      {"<score|versus|mark name comma name edge|stop|count|gap>", given_name_last},
      {"<!mark colour", [](const Match& match) { return match.tokens[0].is(mark) ? std::nullopt : a_mark(match); }},
      {"particle* result particle* is|stop?", become<result>},
      {"discs is|stop count", just<count>},
      {"<!by|with|verb count discs !verb>", just<count>},
      {"<name|mark|result|gap|edge|stop|colon|dash|comma pair name|mark|edge|stop|gap|open|comma|dot|end>",
       [](const Match& match) {
         const bool is_framed = match.tokens.data()[-1].is(result) || match.line_has({versus, dash, stop}) ||
                                (match.tokens.data()[-1].is(name) && match.tokens.data()[1].is(name));
         return is_framed ? only_pair(match) : std::nullopt;
       }},

      // Two players, with their marks and counts in any order; then one player; then all that is said of them.
      {"<!name|prose|particle trait* name trait|stop* versus|score|greater|less|equals trait|stop* name "
       "trait|between|pair* !verb|prose|resigned|timed_out|name>",
       reading<read_pairing>},
      {"<!name|prose|particle trait* name trait|between* score trait|between* name trait*", reading<read_pairing>},
      {"<break|colon trait* score? between|trait* name trait|between+ name trait|between|pair* !verb|prose|name>",
       reading<read_pairing>},
      {"<edge|gap name between? score edge>", hyphenated_pairing},
      {"mark between? name trait|between* !verb|prose|end|name|particle>", reading<read_player>},
      {"<break name trait+ edge|stop>", reading<read_player>},
      {"!edge|stop|comma|open|close|dot|prose|hedge+", reading<read_statement>},
  };
  return table;
}

}  // namespace

std::string_view text_of(std::span<const Token> tokens) {
  return between(tokens.front().text.data(), end_of(tokens.back().text));
}

void apply_patterns(Tokens& tokens, Caption& caption) {
  Sorts present;
  for (const Token& token : tokens) present.add(token.sorts);
  for (const Rule& rule : rules()) {
    if (!rule.pattern.is_possible(present)) continue;
    for (std::size_t at = 1; at + 1 < tokens.size(); ++at) {
      const std::size_t end = rule.pattern.match(tokens, at).value_or(at);
      const Outcome outcome =
          end == at ? std::nullopt : rule.act({std::span(tokens).subspan(at, end - at), tokens, caption});
      // An action may also change a token where it stands.
      if (end != at) present.add(tokens[at].sorts);
      if (!outcome) continue;
      present.add(outcome->sorts);
      tokens[at] = *outcome;
      tokens.erase(tokens.begin() + static_cast<std::ptrdiff_t>(at) + 1,
                   tokens.begin() + static_cast<std::ptrdiff_t>(end));
    }
  }
}

}  // namespace flipbook::typed

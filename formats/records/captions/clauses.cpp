#include "formats/records/captions/clauses.h"

#include "core/base/limits.h"
#include "formats/records/captions/joins.h"
#include "formats/records/captions/lexicon.h"
#include "formats/records/captions/number_tokens.h"
#include "formats/records/captions/tokens.h"
#include "formats/records/syntax/move_list.h"

namespace flipbook::typed {
namespace {

using enum Sort;

/// What a pattern took.
struct Clause {
  /// With one token for each name, and without the fillers.
  std::span<const Token> parts;
  /// As they stand in the line.
  std::span<const Token> tokens;
  const CaptionContext& context;
  Caption& caption;

  std::vector<const Token*> all(const Sorts& sorts) const {
    std::vector<const Token*> found;
    for (const Token& part : parts) {
      if (part.is_any(sorts)) found.push_back(&part);
    }
    return found;
  }
};

void give(Party& party, const Token& token) {
  if (token.is(name)) {
    party.is_exact = token.text.size() > 2 && token.text.starts_with('"') && token.text.ends_with('"');
    party.name = party.is_exact ? token.text.substr(1, token.text.size() - 2) : token.text;
  }
  if (token.is(count)) party.count = token.value;
  if (token.is(lead)) party.lead = token.value;
  if (token.is_any({mark, black, white, initial})) party.marks.add(token.sorts);
  if (token.is_any({black, white, initial}))
    party.initial = token.is(mark) ? static_cast<char>(token.value) : to_lower(token.text[0]);
}

void give(Statement& statement, const Token& pair) {
  statement.score = pair.result;
  if (is_letter(trim(pair.text, "([")[0])) statement.order = Order::of_colours;
}

Ending ending_of(const Sorts& sorts) {
  for (const auto& [sort, ending] : {std::pair{bye, Ending::bye},
                                     {timed_out, Ending::timed_out},
                                     {on_time, Ending::timed_out},
                                     {forfeit, Ending::forfeited},
                                     {resigned, Ending::resigned},
                                     {agreed, Ending::agreed},
                                     {tie_break, Ending::tie_break}}) {
    if (sorts.has(sort)) return ending;
  }
  return Ending::played_out;
}

bool are_counts_of_a_game(int first, int second) { return pair_token({}, first, second).is(score); }

/// "Ash, Anna" may be one name, and so may "Ash Ann." at the end of a line; or "Scooter (white)", which faces no
/// colour.
void find_doubts(const Clause& clause, std::array<Party, 2>& parties) {
  const Token* before = clause.tokens.data() - 1;
  const Token* after = clause.tokens.data() + clause.tokens.size();
  const auto is_lone_word = [](const Token& token) {
    return longest_name({&token, 1}) == 1 && !(is_letter(token.text[0]) && !is_upper(token.text[0]));
  };
  parties[0].is_in_doubt = clause.parts[0].is(name) && before[0].is(comma) && is_lone_word(before[-1]) &&
                           before[-2].is_any({edge, aside, stop, colon});
  if (!clause.parts.back().is(name)) return;
  parties[1].is_in_doubt = after[0].is(comma)
                               ? is_lone_word(after[1]) && after[2].is_any({edge, aside, stop, pair})
                               : after[0].text == "." && after[1].is(edge) && contains(parties[1].name, ' ');
}

/// Two players, each with the marks and the count that stand on its side.
bool a_pairing(const Clause& clause) {
  const auto names = clause.all({name});
  const auto counts = clause.all({count});
  const auto scores = clause.all({pair});
  const auto marks = clause.all({mark, black, white, initial});
  if (counts.size() == 2 && !are_counts_of_a_game(counts[0]->value, counts[1]->value)) return false;
  const Token* second = names[names.size() / 2];
  const Token* parting = std::find_if(names[0], second, [&](const Token& token) {
    return token.is_any({versus, pair, dash}) || (marks.size() > 1 && marks[0] < names[0] && &token == marks[1]);
  });
  std::array<Party, 2> parties;
  for (const Token& part : clause.parts) {
    const bool is_second = part.is(count) ? &part == counts.back() : &part >= parting;
    give(parties.at(is_second ? 1 : 0), part);
  }
  if (names.size() == 4) {
    parties[0].name = text_of({names[0], names[1] + 1});
    parties[1].name = text_of({names[2], names[3] + 1});
  }
  const auto is_colour = [](const Party& party) {
    return meaning_of(phrase_key(party.name)).sorts.meets({black, white});
  };
  if (is_colour(parties[0]) && (is_colour(parties[1]) || (parting->is(dash) && scores.empty()))) return false;
  if (reads_like_prose(parties[0].name) || reads_like_prose(parties[1].name)) return false;
  // "Open 2026 - Paris" is a title.
  const bool has_only_dash = parting->is(dash) && scores.empty() && counts.empty() && marks.empty();
  if (has_only_dash && is_digit(parties[0].name.back()) && contains(parties[0].name, ' ')) return false;
  const auto bare_marks = std::ranges::count_if(marks, [](const Token* token) { return token->is(word); });
  if (bare_marks == 2 && parties[0].initial == parties[1].initial) return false;
  // "Scooter (white) 35-29 Ash" may name a program and its author.
  if (marks.size() == 1 && parting->is(pair) && marks[0]->is_any({black, white}) && marks[0]->text.starts_with('(') &&
      marks[0]->text[1] == marks[0]->value)
    return false;
  find_doubts(clause, parties);

  Statement statement{
      .text = text_of(clause.tokens), .ending = ending_of(sorts_of(clause.parts)), .order = Order::of_names};
  if (!scores.empty()) give(statement, *scores[0]);
  if (sorts_of(clause.parts).has(draw)) statement.verb = Verb::draws;
  // A lone margin after both names is the first's, as a score would be.
  if (parties[1].lead && !parties[0].lead && marks.empty())
    statement.score = Result::of(Margin::of(*std::exchange(parties[1].lead, {})));
  if (statement.score || statement.verb != Verb::none || statement.ending != Ending::played_out)
    clause.caption.statements.push_back(statement);
  clause.caption.players.insert(clause.caption.players.end(), parties.begin(), parties.end());
  return true;
}

/// One word with a hyphen or a slash between the two names.
bool a_joined_pairing(const Clause& clause) {
  const std::string_view names = clause.parts[0].text;
  const std::size_t sign = names.find_first_of("-/");
  if (sign == std::string_view::npos || sign != names.find_last_of("-/") || contains(names, ' ')) return false;
  const std::array parts{Token{{name}, names.substr(0, sign)}, clause.parts.back(),
                         Token{{name}, names.substr(sign + 1)}};
  return a_pairing({parts, clause.tokens, clause.context, clause.caption});
}

bool a_half_pairing(const Clause& clause) {
  const Token nobody{{name}, "?"};
  const std::array parts = clause.parts[0].is(name) ? std::array{clause.parts[0], clause.parts[1], nobody}
                                                    : std::array{nobody, clause.parts[0], clause.parts[1]};
  return clause.context.expects_pairing && a_pairing({parts, clause.tokens, clause.context, clause.caption});
}

bool a_player(const Clause& clause) {
  const auto names = clause.all({name});
  Party party;
  for (const Token& part : clause.parts) give(party, part);
  if (names.size() == 2) party.name = text_of({names[0], names[1] + 1});
  if (!party.marks.meets({black, white, circle, initial})) return false;
  clause.caption.players.push_back(party);
  return true;
}

bool a_bye(const Clause& clause) {
  Statement statement{.text = text_of(clause.tokens), .ending = Ending::bye};
  for (const Token* token : clause.all({name})) give(statement.subject, *token);
  for (const Token* token : clause.all({pair})) statement.score = token->result;
  if (statement.subject.name.empty()) {
    // Alone, it is somebody leaving a chat.
    const bool is_labelled = sorts_of(clause.tokens).meets({result, mark}) || clause.tokens.data()[-1].is(open);
    if (!is_labelled && !statement.score && !clause.caption.has_names()) return false;
  } else if (clause.caption.has_names() || reads_like_prose(statement.subject.name)) {
    return false;
  } else {
    clause.caption.players.push_back(std::exchange(statement.subject, {}));
  }
  clause.caption.statements.push_back(statement);
  return true;
}

/// A colour may be a player's name too, which only the players show.
Party party_of(const Token& who) {
  Party party;
  give(party, who);
  if (who.is(word)) party.name = who.text;
  return party;
}

/// Who won or lost, how, and by how much, as far as the clause says.
template <Verb unsaid = Verb::none>
bool a_statement(const Clause& clause) {
  const Sorts seen = sorts_of(clause.parts);
  const auto sides = clause.all({name, black, white, circle, initial});
  const auto scores = clause.all({pair});
  const auto amounts = clause.all({count, lead});
  if (scores.size() > 1 || amounts.size() > 1) return false;
  Statement statement{.text = text_of(clause.tokens), .verb = unsaid, .ending = ending_of(seen)};
  if (seen.meets({draw, drawn_mark})) {
    statement.verb = Verb::draws;
  } else if (!sides.empty() && seen.meets({wins, beats, winner, won_mark, loses, loser, lost_mark, tie_break})) {
    statement.verb = seen.meets({loses, loser, lost_mark}) ? Verb::loses : Verb::wins;
  }
  if (!sides.empty()) statement.subject = party_of(*sides[0]);
  // In "Birch (W) wins", the colour is Birch's own.
  const bool has_own_colour = sides.size() > 1 && sides[1] == sides[0] + 1 && sides[1]->is(mark);
  if (has_own_colour) give(statement.subject, *sides[1]);
  if (sides.size() > 1 && !has_own_colour) statement.object = party_of(*sides[1]);
  if (!scores.empty()) give(statement, *scores[0]);
  if (!amounts.empty()) {
    const Token* amount = amounts[0];
    const Token& before = amount == clause.parts.data() ? *amount : amount[-1];
    // "Birch wins 39" may give the lead or the discs.
    if (amount->is(count) && before.is_any({wins, loses, beats}) && before.is(word)) return false;
    const bool is_lead = amount->is(lead) || (statement.verb != Verb::none && !before.is(with));
    (is_lead ? statement.subject.lead : statement.subject.count) = amount->value;
  }
  clause.caption.statements.push_back(statement);
  return true;
}

bool two_counts(const Clause& clause) {
  const auto sides = clause.all({black, white, circle, initial});
  const auto counts = clause.all({count});
  if (sides.empty()) {
    const Token both = pair_token({}, counts[0]->value, counts[1]->value);
    if (both.is(score)) clause.caption.statements.push_back({.text = text_of(clause.tokens), .score = both.result});
    return both.is(score);
  }
  for (std::size_t i = 0; i < 2; ++i) {
    clause.caption.statements.push_back({text_of(clause.tokens), party_of(*sides[i])});
    clause.caption.statements.back().subject.count = counts[i]->value;
  }
  return true;
}

bool score_between_colours(const Clause& clause) {
  const Result& written = clause.parts[1].result;
  if (clause.parts[0].is(black) == clause.parts[2].is(black)) return false;
  Statement statement{.text = text_of(clause.tokens),
                      .score = clause.parts[0].is(black) ? written : reversed(written),
                      .order = Order::of_colours};
  clause.caption.statements.push_back(statement);
  return true;
}

/// The margin, then a number that says which program played.
bool logistello_result(const Clause& clause) {
  return a_statement({clause.parts.first(2), clause.tokens, clause.context, clause.caption});
}

bool a_labelled_score(const Clause& clause) {
  clause.caption.unread.push_back(
      {text_of(clause.tokens), Unread::Kind::labelled_score, {score}, clause.parts.back().result});
  return true;
}

bool nothing(const Clause& /*clause*/) { return true; }

struct Row {
  /// A statement is about the players, may have small words anywhere, and does not count after unread words.
  enum class Kind : std::uint8_t { statement, players };

  Row(Kind of, std::string_view text, std::string_view sentence, bool (*action)(const Clause&))
      : kind(of), pattern(text), example(sentence), read(action) {}

  Kind kind;
  Pattern pattern;
  std::string_view example;
  /// False if the parts make no sense together.
  bool (*read)(const Clause&);
};

/// The first that takes a whole clause reads it.
const std::vector<Row>& rows() {
  using enum Row::Kind;
  static const std::vector<Row> table{
      {statement, "colour score colour break>", "White 25-39 Black", score_between_colours},
      {statement, "colour|circle|initial count discs? colour|circle|initial count discs? break>", "B39 W25",
       two_counts},
      {statement, "who beats|wins|loses who detail* break>", "Birch beat Ash 39-25", a_statement},
      {statement, "who beats|wins|loses detail* against|versus|by who detail* break>", "Ash lost 25-39 to Birch",
       a_statement},
      {statement, "who who against detail* wins|loses detail* break>", "BirchがAshに勝ち", a_statement},
      {statement, "score? who mark? detail* verb detail* break>", "Birch wins by 14", a_statement},
      {statement, "wins|winner by|stop? who detail* break>", "Victoire de Birch", a_statement},
      {statement, "loses|loser stop? who detail* break>", "Loser: Ash", a_statement},
      {statement, "who resigned|timed_out|forfeit pair? break>", "White resigns", a_statement<Verb::loses>},
      {statement, "resigned|timed_out|forfeit by? who break>", "Abandon de Birch", a_statement<Verb::loses>},
      {statement, "who by count|lead discs? break>", "Birch by 14", a_statement<Verb::wins>},

      {players, "colour name score colour name break>", "White Birch 25-39 Black Ash", a_pairing},
      {players, "colour name count versus|between? colour name count break>", "Black Ash 35 White Birch 29", a_pairing},
      {players, "colour name versus|between? colour name pair? break>", "Black Ash v White Birch", a_pairing},
      {players, "name comma name score name comma name break>", "Ash, Ann 35-29 Birch, Bo", a_pairing},
      {players, "name comma name versus name comma name between? pair? break>", "Ash, Ann v Birch, Bo", a_pairing},
      {players, "name initial versus|dash name initial break>", "Ash L - Birch W", a_pairing},
      {players, "result|colon|trait* name trait|between* score trait|between* name trait* how|draw? break>",
       "Ash 35-29 Birch", a_pairing},
      {players,
       "result|colon|trait* name trait|comma|colon* count trait|between|versus* name trait|comma|colon* count trait* "
       "how? break>",
       "Ash 35 Birch 29", a_pairing},
      {players, "trait* name trait* count stop|versus|dash? count trait* name trait* break>", "Ash 35 29 Birch",
       a_pairing},
      {players, "trait* name trait* versus|between trait* name trait* count stop? count break>", "Ash;Birch;35;29",
       a_pairing},
      {players,
       "result|colon|trait* name trait|lead* versus|dash trait* name trait|lead* between? pair? how|draw? break>",
       "Ash v Birch 35-29", a_pairing},
      {players, "trait* name trait* stop|slash|comma trait* name trait|between* score how? break>", "Ash / Birch 35-29",
       a_pairing},
      {players, "mark name trait* pair|lead trait* name trait* break>", "● Ash 3-1 ○ Birch", a_pairing},
      {players, "name trait* pair|lead trait* name trait* how? break>", "Ash +6 Birch", a_pairing},
      {players, "mark name aside* mark name aside* pair? break>", "(B) Ash (W) Birch", a_pairing},
      {players, "name mark aside* name mark aside* pair? break>", "Ash (B) Birch (W)", a_pairing},
      {players, "name between? score edge>", "Ash-Birch 35-29", a_joined_pairing},
      {players, "<edge name score edge>", "Ash 35-29", a_half_pairing},
      {players, "<edge score name edge>", "35-29 Birch", a_half_pairing},
      {players, "mark|colour between? name trait|between* discs|result? count discs? mark? break>",
       "Noirs : Ash (35 pions)", a_player},
      {players, "mark name comma name aside* edge|stop>", "Black: Ash, Ann", a_player},
      {players, "mark between? name trait|lead* break>", "Black: Ash", a_player},
      {players, "colour dash name aside* break>", "Black - Ash", a_player},
      {players, "name aside* mark aside|stop* count? break>", "Birch (W) 29", a_player},
      {players, "name pair? versus|between|particle* open? bye close? pair? break>", "Hazel bye", a_bye},
      {players, "<edge bye colon name break>", "Bye: Hazel", a_bye},

      {statement, "pair|mark? bye break>", "Result: bye", a_bye},
      {statement, "detail* draw detail* break>", "draw agreed", a_statement},
      {statement, "discs? score discs? by? how? break>", "39 to 25", a_statement},
      {statement, "wins|loses? by? how score? break>", "lost on time", a_statement},
      {statement, "<edge colon lead count edge>", ": +06 10", logistello_result},
      {statement, "lead discs? break>", "+14", a_statement},
      {statement, "result stop? unknown break>", "Result: ?", nothing},
      {statement, "result stop|dash? pair|count how? break>", "Score: 3-1", a_statement},
      {statement, "discs stop? count break>", "Discs: 35", a_statement},
      {statement, "count stop? count break>", "35 29", two_counts},
      {statement, "who discs? stop? count|lead discs? break>", "Black discs: 35", a_statement},
      {statement, "discs by? who count break>", "Pions noirs : 35", a_statement},
      {statement, "who won_mark|lost_mark break>", "Birch 🏆", a_statement},
      {statement, "result stop? who break>", "Result: Birch", a_statement<Verb::wins>},
      {statement, "<edge colour|result discs? edge>", "Black discs:", nothing},
      {players, "name colon score break>", "Tally: 35-29", a_labelled_score},
  };
  return table;
}

class LineParser {
 public:
  LineParser(Tokens tokens, const CaptionContext& context, Caption& caption)
      : tokens_(std::move(tokens)), context_(context), caption_(caption) {
    statements_.is_name = [&context](std::span<const Token> words) {
      const bool starts_small = words[0].is(weak) && !is_upper(words[0].text[0]);
      if (starts_small && (words.size() == 1 || words[1].is(number))) return false;
      return !context.players || player_called(text_of(words), *context.players).has_value();
    };
  }

  void read() {
    join_tokens(tokens_, caption_, context_.used);
    present_ = sorts_of(tokens_);
    for (std::size_t at = 1; !tokens_[at].is(edge);) {
      if (tokens_[at].is(comment) && tokens_[at + 1].is(colon)) {
        kind_ = Unread::Kind::note;
        ++at;
      } else if (const auto end = tokens_[at].is_any(breaks) && at > 1 ? std::nullopt : read_clause(at)) {
        at = *end;
      } else {
        at = tokens_[at].is_any(breaks) ? at + 1 : skip_clause(at);
      }
    }
    // A star or an emoji may mark the winner.
    if (present_.has(ornament)) caption_.unread.push_back({text_of(tokens_), kind_});
  }

 private:
  std::optional<std::size_t> read_clause(std::size_t at) {
    for (const Row& row : rows()) {
      const bool is_statement = row.kind == Row::Kind::statement;
      if (!row.pattern.is_possible(present_) || (is_statement && follows_unread_)) continue;
      const auto end = row.pattern.match(tokens_, at, parts_, is_statement ? statements_ : Pattern::Options{});
      if (!end || !row.read({parts_, std::span(tokens_).subspan(at, *end - at), context_, caption_})) continue;
      if (context_.used != nullptr) context_.used->push_back(row.pattern.text());
      follows_unread_ = false;
      return end;
    }
    return std::nullopt;
  }

  std::size_t skip_clause(std::size_t at) {
    std::size_t end = at;
    while (!tokens_[end].is(edge) && !tokens_[end].is_any(breaks)) ++end;
    const std::span<const Token> words = std::span(tokens_).subspan(at, end - at);
    // What follows unread words may depend on them, as in "Birch took it, 39 to 25", so it is one with them.
    if (!follows_unread_) caption_.unread.push_back({words[0].text, kind_});
    follows_unread_ |= sorts_of(words).has(word);
    Unread& unread = caption_.unread.back();
    unread.text = between(unread.text.data(), end_of(words.back().text));
    unread.sorts.add(sorts_of(words));
    if (tokens_[end].is(colon)) unread.sorts.add(colon);
    for (const Token& token : words) {
      if (token.is(score)) unread.score = token.result;
    }
    return end;
  }

  inline static const Sorts breaks{stop, comma, dash, slash, colon, open, close, dot, aside};

  Tokens tokens_;
  const CaptionContext& context_;
  Caption& caption_;
  Pattern::Options statements_{{particle, result, colon, equals}};
  Sorts present_;
  Tokens parts_;
  Unread::Kind kind_ = Unread::Kind::words;
  bool follows_unread_ = false;
};

}  // namespace

Caption parse_caption(std::string_view text, const CaptionContext& context) {
  // A longer line is prose, and the patterns would take quadratic time over it.
  constexpr std::size_t most_bytes = 2 * limits::name_bytes;
  constexpr std::size_t most_tokens = 96;
  Caption caption;
  text = trim(text, ",;|");
  if (text.empty() || text.starts_with("```")) return caption;
  Tokens tokens = tokens_of(text.size() > most_bytes ? "" : text, context.players.value_or(Names{}));
  if (is_remark(text)) {
    caption.remark = trim(text, "#%/");
    for (const Token& token : tokens) {
      if (token.is(score)) caption.unread.push_back({text, Unread::Kind::hint, {}, token.result});
    }
    return caption;
  }
  if (text.size() > most_bytes || tokens.size() > most_tokens) {
    caption.unread.push_back({text});
  } else {
    LineParser(std::move(tokens), context, caption).read();
  }
  if (!caption.unread.empty()) caption.remark = text;
  return caption;
}

std::string round_of_tab(std::string_view name) {
  if (!name.ends_with(']') || !contains(name, '[')) return {};
  const NarrowText tab(trim(name.substr(name.rfind('[')), "[]"));
  const std::string_view code = tab.text();
  if (code.starts_with('R') && parse_integer(code.substr(1))) return std::string(code.substr(1));
  return std::string(parse_caption(tab.text()).field(Field::round));
}

std::vector<PatternExample> clause_examples() {
  std::vector<PatternExample> examples = join_examples();
  for (const Row& row : rows()) examples.push_back({row.pattern.text(), row.example});
  return examples;
}

}  // namespace flipbook::typed

#include "formats/records/captions/clause_readers.h"

#include <utility>

#include "formats/records/captions/lexicon.h"
#include "formats/records/captions/name_words.h"
#include "formats/records/captions/number_tokens.h"

namespace flipbook::typed {
namespace {

using enum Sort;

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

/// A colour may be a player's name too, which only the players show.
Party party_of(const Token& who) {
  Party party;
  give(party, who);
  if (who.is(word)) party.name = who.text;
  return party;
}

/// `unsaid` is the verb if the clause has none.
bool read_statement(const Clause& clause, Verb unsaid) {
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

}  // namespace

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
  const auto is_colour = [](const Party& party) { return sorts_of_phrase(party.name).meets({black, white}); };
  if (is_colour(parties[0]) && (is_colour(parties[1]) || (parting->is(dash) && scores.empty()))) return false;
  if (reads_like_prose(parties[0].name) || reads_like_prose(parties[1].name)) return false;
  // "Open 2026 - Paris" is a title.
  const bool has_only_dash = parting->is(dash) && scores.empty() && counts.empty() && marks.empty();
  if (has_only_dash && is_digit(parties[0].name.back()) && contains(parties[0].name, ' ')) return false;
  const auto bare_marks = std::ranges::count_if(marks, [](const Token* token) { return token->is(word); });
  if (bare_marks == 2 && parties[0].initial == parties[1].initial) return false;
  // "Scooter (white) 35-29 Ash" may name a program, so the word alone cannot turn the colours round.
  if (marks.size() == 1 && parting->is(pair) && marks[0]->is(marks[0] < parting ? white : black) &&
      marks[0]->text.starts_with('(') && marks[0]->text[1] == marks[0]->value)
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

bool a_joined_pairing(const Clause& clause) {
  const std::string_view names = clause.parts[0].text;
  const std::size_t sign = names.find_first_of("-/");
  if (sign == std::string_view::npos || sign != names.find_last_of("-/") || contains(names, ' ')) return false;
  const std::array parts{Token{{name}, names.substr(0, sign)}, clause.parts.back(),
                         Token{{name}, names.substr(sign + 1)}};
  return a_pairing({parts, clause.tokens, clause.expects_pairing, clause.caption});
}

bool a_half_pairing(const Clause& clause) {
  const Token nobody{{name}, "?"};
  const std::array parts = clause.parts[0].is(name) ? std::array{clause.parts[0], clause.parts[1], nobody}
                                                    : std::array{nobody, clause.parts[0], clause.parts[1]};
  return clause.expects_pairing && a_pairing({parts, clause.tokens, clause.expects_pairing, clause.caption});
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

bool a_statement(const Clause& clause) { return read_statement(clause, Verb::none); }
bool a_win(const Clause& clause) {
  // With no verb beside it, a W may be the verb.
  const bool may_mean_win =
      std::ranges::any_of(clause.parts, [](const Token& part) { return part.is(word) && is_one_of(part.text, {"w"}); });
  return !may_mean_win && read_statement(clause, Verb::wins);
}
bool a_loss(const Clause& clause) { return read_statement(clause, Verb::loses); }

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

bool logistello_result(const Clause& clause) {
  return a_statement({clause.parts.first(2), clause.tokens, clause.expects_pairing, clause.caption});
}

bool a_labelled_score(const Clause& clause) {
  clause.caption.unread.push_back(
      {text_of(clause.tokens), Unread::Kind::labelled_score, {score}, clause.parts.back().result});
  return true;
}

}  // namespace flipbook::typed

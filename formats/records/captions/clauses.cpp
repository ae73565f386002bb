// Makes players and statements of the tokens that a pattern has gathered.

#include <utility>

#include "core/base/text.h"
#include "formats/records/captions/rules.h"

namespace flipbook::typed {
namespace {

std::vector<const Token*> all_of_sort(std::span<const Token> tokens, const Sorts& sorts) {
  std::vector<const Token*> found;
  for (const Token& token : tokens) {
    if (token.is_any(sorts)) found.push_back(&token);
  }
  return found;
}

void give(Party& party, const Token& token) {
  if (token.is(Sort::name)) party.name = token.text;
  if (token.is(Sort::count)) party.count = token.value;
  if (token.is(Sort::lead)) party.lead = token.value;
  if (token.is(Sort::mark)) party.marks.add(token.sorts);
  if (token.is(Sort::initial)) party.initial = static_cast<char>(token.value);
}

Ending ending_of(const Sorts& sorts) {
  for (const auto& [sort, ending] : {std::pair{Sort::bye, Ending::bye},
                                     {Sort::timed_out, Ending::timed_out},
                                     {Sort::forfeit, Ending::forfeited},
                                     {Sort::resigned, Ending::resigned},
                                     {Sort::agreed, Ending::agreed},
                                     {Sort::tie_break, Ending::tie_break}}) {
    if (sorts.has(sort)) return ending;
  }
  return Ending::played_out;
}

}  // namespace

bool read_pairing(std::span<const Token> tokens, Caption& caption) {
  using enum Sort;
  const auto names = all_of_sort(tokens, {name});
  const auto counts = all_of_sort(tokens, {count});
  const auto scores = all_of_sort(tokens, {score});
  const auto signs = all_of_sort(tokens, {versus, greater, less, equals});
  const bool has_counts =
      counts.size() >= 2 && (could_be_disc_counts(counts[counts.size() - 2]->value, counts.back()->value) ||
                             counts[counts.size() - 2]->value + counts.back()->value == 1);
  const std::span middle(names[0] + 1, names[1]);
  const bool has_dash = middle.size() - all_of_sort(middle, {gap}).size() == 1 && !all_of_sort(middle, {dash}).empty();
  // "Open 2026 - Paris" is a title.
  const bool has_year = middle.size() > 1 && middle[0].is(gap) && is_digit(middle[0].text[0]);
  if (signs.empty() && scores.empty() && !has_counts && (!has_dash || has_year) &&
      all_of_sort(tokens, {mark}).size() < 2)
    return false;

  std::array<Party, 2> parties{Party{names[0]->text}, Party{names[1]->text}};
  const auto parting = all_of_sort(middle, {versus, score, dash, greater, less, equals});
  const Token* second_starts = parting.empty() ? names[1] : parting[0];
  for (const Sorts& kind :
       {Sorts{black, white, initial}, Sorts{circle, won_mark, lost_mark, drawn_mark}, Sorts{count}, Sorts{lead}}) {
    auto found = all_of_sort(tokens, kind);
    if (kind.has(circle) && found.size() == 1 && all_of_sort(tokens, {black}).size() == 1) {
      give(parties[found[0] > all_of_sort(tokens, {black})[0] ? 1 : 0], *found[0]);
      continue;
    }
    // A number before all else is the table's.
    if (kind.has(count) && found.size() % 2 == 1 && found[0] < names[0]) found.erase(found.begin());
    if (found.size() > 2) caption.doubts.push_back({text_of(tokens), Doubt::Weight::grave});
    if (kind.has(lead) && found.size() == 1 && found[0] > names[1] && all_of_sort(tokens, {mark}).empty()) {
      caption.statements.push_back(
          {.text = found[0]->text, .score = Result::of(Margin::of(found[0]->value)), .is_in_order_of_names = true});
      continue;
    }
    for (std::size_t i = 0; i < found.size(); ++i) {
      const bool is_second =
          found.size() == 2 ? i == 1 : found[i] > second_starts && !(kind.has(lead) && found[i] < names[1]);
      give(parties[is_second ? 1 : 0], *found[i]);
    }
  }
  for (const Token* token : all_of_sort(tokens, {pair})) {
    if (token->is(score)) {
      caption.statements.push_back({.text = token->text, .score = token->result, .is_in_order_of_names = true});
    } else {
      caption.doubts.push_back({token->text, Doubt::Weight::slight});
    }
  }
  if (!signs.empty() && !signs[0]->is(versus))
    parties[0].marks.add(signs[0]->is(greater) ? won_mark : signs[0]->is(less) ? lost_mark : drawn_mark);
  caption.players.insert(caption.players.end(), parties.begin(), parties.end());
  return true;
}

bool read_player(std::span<const Token> tokens, Caption& caption) {
  Party party;
  std::size_t counts = 0;
  for (const Token& token : tokens) {
    give(party, token);
    counts += token.is(Sort::count) ? 1 : 0;
  }
  // Without a colour, "Ash 39" is a player only if another line has the other, which the reader will see.
  if (party.marks.empty() || all_of_sort(tokens, {Sort::black, Sort::white}).size() > 1 || counts > 1) return false;
  caption.players.push_back(party);
  return true;
}

bool read_statement(std::span<const Token> tokens, Caption& caption) {
  using enum Sort;
  // Only a whole clause is a statement.
  const Sorts sentence{prose, hedge};
  if (!tokens.data()[-1].is_any({edge, stop, comma, open, close, dot}) || (&tokens.back() + 1)->is_any(sentence))
    return false;
  Statement statement{text_of(tokens)};
  Sorts seen;
  std::vector<int> counts;
  std::vector<Party> sides;
  for (const Token& token : tokens) {
    if (token.is_any({mistyped, numeral}) || (token.is(pair) && (!token.is(score) && !seen.meets({wins, loses}))))
      return false;
    if (token.is(pair)) {
      if (statement.score) caption.statements.push_back({.text = token.text, .score = statement.score});
      statement.score = token.result;
    } else if (token.is_any({name, mark})) {
      const bool starts_side =
          sides.empty() ||
          (token.is(name) ? !sides.back().name.empty() || seen.meets({wins, loses}) : !sides.back().marks.empty());
      give(starts_side ? sides.emplace_back() : sides.back(), token);
    } else if (token.is(count) && !sides.empty() && !sides.back().count) {
      sides.back().count = token.value;
    } else if (token.is(count)) {
      counts.push_back(token.value);
    } else if (token.is(lead)) {
      (sides.empty() ? statement.subject : sides.back()).lead = token.value;
    }
    seen.add(token.sorts);
  }
  statement.ending = ending_of(seen);
  const bool has_ending = statement.ending != Ending::played_out;
  if (seen.has(draw)) {
    statement.verb = {draw};
  } else if (seen.meets({wins, winner, tie_break})) {
    statement.verb = {wins};
  } else if (seen.meets({loses, loser}) || (has_ending && statement.ending != Ending::agreed)) {
    statement.verb = {loses};
  }
  if (counts.size() == 2 && sides.empty() && !statement.score) {
    const Token both = pair_token({}, counts[0], counts[1]);
    if (!both.is(score)) return false;
    statement.score = both.result;
    counts.clear();
  }
  if (statement.verb.empty() && sides.size() == 2 && sides[0].count && sides[1].count) {
    for (const Party& side : sides) caption.statements.push_back({statement.text, side});
    return counts.empty();
  }
  if (sides.size() > 2 || counts.size() > (sides.empty() && seen.has(result) ? 1U : 0U)) return false;
  if (!sides.empty()) statement.subject = sides[0];
  if (!counts.empty()) statement.subject.count = counts[0];
  if (sides.size() == 2) {
    statement.object = sides[1].name;
    if (sides[1].count) statement.subject.count = sides[1].count;
    if (sides[1].lead) statement.subject.lead = sides[1].lead;
  }
  Party& subject = statement.subject;
  if (!statement.verb.empty() && subject.count && !seen.has(with)) subject.lead = std::exchange(subject.count, {});
  // "Result: Ash" names the winner.
  if (statement.verb.empty() && seen.has(result) && sides.size() == 1 && !subject.count && !subject.lead &&
      !statement.score && tokens[0].is(result)) {
    statement.verb = {wins};
    statement.is_bare_name = true;
  }
  const bool has_subject = !sides.empty();
  if (statement.verb.empty() && !has_ending && !statement.score && !subject.count && !subject.lead) return false;
  if (!has_subject && !has_ending && !seen.has(draw) && !statement.verb.empty()) return false;
  // Alone, it is somebody leaving a chat.
  const bool is_labelled = seen.has(result) || tokens.data()[-1].is(open) || statement.score || caption.has_names();
  if (statement.ending == Ending::bye && !has_subject && !is_labelled) return false;
  if (statement.ending == Ending::bye && !subject.name.empty() && caption.players.empty())
    caption.players.push_back({subject.name});
  caption.statements.push_back(statement);
  return true;
}

}  // namespace flipbook::typed

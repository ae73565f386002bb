#include "formats/records/captions/caption.h"

#include "core/base/limits.h"
#include "core/base/text.h"
#include "formats/records/captions/rules.h"
#include "formats/records/syntax/move_list.h"

namespace flipbook::typed {
namespace {

/// A longer line is prose, and the patterns would take quadratic time over it.
constexpr std::size_t most_tokens_in_caption = 96;

/// Every token that no pattern has read is either harmless or a doubt.
void account_for(const Tokens& tokens, std::string_view text, Caption& caption) {
  using enum Sort;
  using Weight = Doubt::Weight;
  Sorts left;
  for (const Token& token : tokens) left.add(token.sorts);
  if (left.meets({name, word, prose, particle, hedge, pair, count, mistyped, bye})) caption.remark = text;
  // "Ash nearly lost on time" and "Perfect play gives 36-28" say what did not happen. But "Ash did not win" may be all
  // that is said of the result.
  if (left.has(hedge)) {
    if (left.meets({wins, loses}) && !left.meets({timed_out, score})) caption.doubts.push_back({text, Weight::words});
    return;
  }
  for (const Token& token : tokens) {
    if (token.is(score)) caption.doubts.push_back({text, Weight::grave, token.result});
  }
  if (left.has(score)) return;
  const bool has_unread_label =
      tokens[1].is(result) && tokens[2].is_any({name, count, pair, gap}) && contains(text, ':');
  if (left.has(mistyped) && (left.has(name) || left.has(result)) && contains(text, '-')) {
    caption.doubts.push_back({text, Weight::mistyped});
  } else if (left.meets({lead, numeral}) || has_unread_label) {
    caption.doubts.push_back({text, Weight::grave});
  } else if (left.meets(
                 {pair, count, mistyped, wins, loses, winner, loser, draw, resigned, timed_out, forfeit, mark})) {
    caption.doubts.push_back({text, Weight::slight});
  } else if (left.meets({name, word})) {
    for (const Token& token : tokens) {
      if (token.is(name)) caption.doubts.push_back({token.text, Weight::words});
    }
  }
}

}  // namespace

std::string_view Caption::field(Field wanted) const {
  const auto found = std::ranges::find(fields, wanted, &std::pair<Field, std::string_view>::first);
  return found == fields.end() ? std::string_view{} : found->second;
}

bool Caption::has_ending(Ending ending) const {
  return std::ranges::any_of(statements, [&](const Statement& statement) { return statement.ending == ending; });
}

bool Caption::has_result() const {
  return std::ranges::any_of(statements,
                             [](const Statement& statement) {
                               return statement.score || !statement.verb.empty() || statement.subject.name.empty();
                             }) ||
         std::ranges::any_of(players, [](const Party& party) { return party.count.has_value(); });
}

Caption parse_caption(std::string_view text, std::span<const std::string_view> names) {
  Caption caption;
  text = trim(text, ",;|");
  if (text.empty() || text.starts_with("```")) return caption;
  // Finding the words of a far longer line would take quadratic time too.
  if (constexpr std::size_t longest = 2 * limits::name_bytes; text.size() > longest) {
    caption.remark = trim(text, "#%/");
    caption.doubts.push_back({text, Doubt::Weight::slight});
    return caption;
  }
  Tokens tokens = tokens_of(text, names);
  if (is_remark(text)) {
    caption.remark = trim(text, "#%/");
    for (const Token& token : tokens) {
      if (token.is(Sort::score)) caption.doubts.push_back({text, Doubt::Weight::slight, token.result});
    }
    return caption;
  }
  // Logistello: the margin, then a number that says which program played.
  if (tokens.size() == 5 && tokens[1].is(Sort::colon) && tokens[2].is(Sort::lead) && tokens[3].is(Sort::count))
    tokens.erase(tokens.begin() + 3);
  if (tokens.size() <= most_tokens_in_caption) apply_patterns(tokens, caption);
  account_for(tokens, text, caption);
  return caption;
}

}  // namespace flipbook::typed

#include "core/text.h"
#include "formats/records/typed/caption_syntax.h"

namespace flipbook::captions {
namespace {

struct Verb {
  std::string_view word;
  bool names_winner;
  Ending ending = Ending::played_out;
  /// The other player's name follows it.
  bool takes_name = false;
};

constexpr auto verbs = std::to_array<Verb>({{"wins", true},
                                            {"won", true},
                                            {"beat", true, Ending::played_out, true},
                                            {"beats", true, Ending::played_out, true},
                                            {"defeated", true, Ending::played_out, true},
                                            {"loses", false},
                                            {"lost", false},
                                            {"resigns", false, Ending::resigned},
                                            {"resigned", false, Ending::resigned},
                                            {"forfeits", false, Ending::forfeited},
                                            {"forfeited", false, Ending::forfeited},
                                            {"flagged", false, Ending::timed_out}});

/// Reads what may follow a verb: "39-25", "by 12 discs", "on time", "by resignation". False if it is anything else.
bool read_manner(std::string_view text, Verb& verb, Caption& caption) {
  const auto names_other = [](std::string_view words) {
    return is_one_of(take_until(words = trim(words), ' '), {"against", "over", "to"});
  };
  verb.takes_name |= names_other(text);
  Result result{.ending = verb.ending};
  if (const std::string_view score = find_score(text); !score.empty()) {
    result = parse_result(score).value_or(Result{});
    result.ending = verb.ending;
    const std::string_view before = trim(between(text.data(), score.data()), "(,");
    const std::string_view after = trim(between(end_of(score), end_of(text)), "(),.");
    if (!after.empty() && !before.empty() && before != "by") return false;
    verb.takes_name |= names_other(after);
    text = after.empty() ? before : after;
  } else if (verb.takes_name) {
    return false;
  }
  text = trim(text, "().");
  if (text == "by" || text.starts_with("by ")) text = trim(text.substr(2));
  std::string_view unit = text;
  const auto lead = parse_integer<std::uint8_t>(take_while(unit, is_digit));
  const auto ending = text.size() > 3 ? parse_ending(text) : std::nullopt;
  if (lead && is_one_of(trim(unit), {"", "discs"})) {
    caption.lead = lead;
  } else if (!ending && !text.empty() && !verb.takes_name) {
    return false;
  }
  result.ending = ending.value_or(result.ending);
  if (result != Result{}) caption.result = result;
  return true;
}

/// The words before a verb, back to the punctuation or the score before them.
std::string_view subject_in(std::string_view text) {
  text.remove_prefix(text.find_last_of(",;|\t(:") + 1);
  if (const std::string_view score = find_score(text); !score.empty()) text = between(end_of(score), end_of(text));
  return trim(text, ")");
}

}  // namespace

void take_outcome_words(std::string_view& text, Caption& caption) {
  const std::size_t last_clause = text.find_last_of(",(") + 1;
  const std::string_view whole = trim(text.substr(last_clause), ").");
  const bool is_agreed_draw = is_one_of(whole, {"draw agreed", "agreed draw", "draw by agreement"});
  const auto ending = is_agreed_draw                                        ? Ending::agreed
                      : is_one_of(whole, {"lost on time", "loses on time"}) ? Ending::timed_out
                      : whole.size() > 4                                    ? parse_ending(whole)
                                                                            : std::nullopt;
  if (ending && ending != Ending::played_out) {
    caption.result = is_agreed_draw ? Result::of(Winner::draw) : Result{};
    caption.result->ending = *ending;
    text = tidy(text.substr(0, last_clause));
    return;
  }
  for (std::string_view rest = text; take_until(rest, ' '), !rest.empty();) {
    std::string_view after = rest;
    const std::string_view word = take_while(after, is_letter);
    const auto* found = std::find_if(verbs.begin(), verbs.end(),
                                     [&](const Verb& known) { return equal_ignoring_case(known.word, word); });
    if (found == verbs.end()) continue;
    Verb verb = *found;
    const std::string_view subject = subject_in(between(text.data(), rest.data()));
    // Won is a name too.
    const bool is_verb = word == verb.word || is_one_of(subject, {"black", "white"});
    const bool is_pairing = contains(subject, " v ") || contains(subject, " vs");
    if (!is_verb || subject.empty() || is_pairing || !read_manner(after, verb, caption)) return;
    (verb.names_winner ? caption.winner : caption.loser) = subject;
    // Without the colours, the names are only a remark.
    if (verb.takes_name) caption.rest = between(subject.data(), end_of(text));
    text = tidy(between(text.data(), subject.data()));
    return;
  }
}

}  // namespace flipbook::captions

// The part of `CaptionReader` that decides which unread words to report.

#include "formats/encoding/escape.h"
#include "formats/records/captions/caption_reader.h"
#include "formats/records/syntax/result_claims.h"

namespace flipbook::typed {

/// Whether unread words without a score are worth a warning.
bool CaptionReader::matters(const Unread& unread, const Line& line) const {
  using enum Sort;
  const Result& known = builder_.result();
  const auto mentioned = [&] { return player_mentioned(unread.text, names()); };
  const bool says_who = unread.sorts.meets({wins, beats, loses, winner, loser}) && !unread.sorts.has(hedge);
  if (!known.is_known()) {
    const bool is_title = habits_ != nullptr && line.kind == Kind::line && !unread.sorts.has(colon) &&
                          contains(habits_->title, line.narrow.original(line.narrow.text()));
    const bool is_free_text = is_title || unread.kind == Unread::Kind::note || line.kind == Kind::note_cell;
    return !is_free_text || says_who ||
           unread.sorts.meets(
               {black, white, mark, draw, lead, numeral, versus, resigned, timed_out, on_time, forfeit}) ||
           mentioned();
  }
  if (unread.sorts.has(hedge)) return false;
  if (says_who) {
    const bool has_lost = unread.sorts.meets({loses, loser});
    const std::optional<Colour> side = mentioned();
    return !side || leader_of(known) != as_winner(has_lost ? opponent(*side) : *side);
  }
  // Among games on a line each, any other line may be a game that was spoilt.
  const bool is_stray =
      line.kind == Kind::line && habits_ != nullptr &&
      !contains(habits_->title, line.narrow.original(line.narrow.text())) && unread.kind == Unread::Kind::words &&
      line.caption.fields.empty() && std::ranges::none_of(lines_, [](const Line& other) {
        return other.kind == Kind::line && (other.caption.has_names() || !other.caption.statements.empty());
      });
  const bool lacks_names = names() == Names{} && (unread.sorts.meets({colon, versus}) || expects_pairing(line.kind)) &&
                           line.kind <= Kind::beside_moves && unread.kind == Unread::Kind::words;
  return is_stray || lacks_names || line.kind == Kind::result_cell || unread.sorts.meets({lead, numeral, mistyped}) ||
         (known.ending == Ending::bye && unread.sorts.has(bye)) ||
         (unread.sorts.has(result) && unread.sorts.has(colon));
}

/// In "39-25 (Birch)" the name may be the winner's, whose discs then come first. False if the words are no such name,
/// or if the score gives that player the game anyway.
bool CaptionReader::weigh_name(const Unread& unread, const Line& line) {
  Result& result = builder_.result();
  const auto gives_score = [](const Statement& said) { return said.score && said.subject.is_nobody(); };
  if (result.form <= Result::Form::winner || result.ending != Ending::played_out ||
      std::ranges::none_of(line.caption.statements, gives_score))
    return false;
  const std::optional<Colour> side = player_called(unread.text, names());
  if (!side || leader_of(result) != as_winner(opponent(*side))) return false;
  const bool is_turned = board_shows(reversed(result));
  report(unread.text, line,
         is_turned ? " is taken for the winner, as the board shows, so " + to_string(result) + " is turned round"
                   : " may be the winner, but the score gives the game to the other player");
  if (is_turned) result = reversed(result);
  return true;
}

void CaptionReader::weigh(const Unread& unread, const Line& line) {
  constexpr std::string_view unchecked = " is not understood, and may be a result; write one as in Ash 35-29 Birch";
  Result& result = builder_.result();
  if (!unread.score || unread.sorts.has(Sort::hedge)) {
    if (weigh_name(unread, line) || !matters(unread, line)) return;
    if (unread.sorts.has(Sort::mistyped) && contains(line.narrow.text(), '-')) {
      return builder_.warn(Fault::bad_value, line.place,
                           quoted_briefly(line.narrow.original(unread.text)) +
                               " is not read as names and a result, such as Ash 35-29 Birch");
    }
    const bool is_labelled = unread.sorts.has(Sort::result) && unread.sorts.has(Sort::colon);
    const std::string_view why =
        is_labelled ? " is no score, and names neither player; write Black's discs first, as in 35-29" : unchecked;
    return builder_.warn_once(Fault::unread_result, line.place,
                              quoted_briefly(line.narrow.original(unread.text)) + std::string(why));
  }
  const Result& score = *unread.score;
  const bool is_the_result = result.is_known() && to_string(result) == to_string(score);
  if (is_the_result ? names() != Names{} : result.is_known() && unread.kind == Unread::Kind::hint) return;
  const bool is_borne_out = board_shows(score) && result.ending == Ending::played_out;
  if (!result.is_known() && is_borne_out && unread.kind >= Unread::Kind::hint &&
      !(unread.kind == Unread::Kind::labelled_score && player_mentioned(unread.text, names()))) {
    result = score;
    return;
  }
  if (result.is_known() && is_borne_out && !board_shows(result)) {
    report(unread.text, line,
           " is a second score, and the one that the board shows; " + to_string(result) + " is dropped");
    result = score;
    return;
  }
  const bool lacks_colours = names() == Names{} && unread.sorts.meets({Sort::wins, Sort::beats, Sort::loses});
  report(unread.text, line,
         lacks_colours ? " says who won or lost, but not with which colour; name Black first, as in Ash 35-29 Birch"
                       : unchecked);
}

}  // namespace flipbook::typed

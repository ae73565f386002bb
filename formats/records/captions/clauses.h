#pragma once

// Reads a line beside a game. A clause counts only if one pattern takes all of it; any other is kept as unread, and
// `CaptionReader` decides whether to report it. No pattern names a word: phrases.inc gives each word its sorts.
//
//   Round 2: Ash (B) v Birch (W), Birch wins 39 to 25, well played
//
// 1. tokens.cpp cuts it into words, numbers and signs: round count colon word open initial close versus…
// 2. joins.cpp makes one token of "(B)" and of "39 to 25", and takes out the round.
// 3. clauses.cpp matches "Ash (B) v Birch (W)" as a pairing and "Birch wins 39 to 25" as a statement. No pattern takes
//    "well played".
// 4. caption_reader.cpp seats the players, finds Birch among them, and records 25-39. The game has a result to check,
//    so the unread words only become its comment.
//
// Steps 2 and 3 search the patterns only once for each shape of line, and remember where they matched.

#include "formats/records/captions/caption.h"
#include "formats/records/captions/name_words.h"
#include "formats/records/captions/pattern.h"

namespace flipbook::typed {

struct CaptionContext {
  /// Once the players are known, a statement must be about one of them or a colour.
  std::optional<Names> players;
  /// The file names both players in this place, so one name beside a score is a pairing with an unknown player.
  bool expects_pairing = false;
  /// If set, it gets the patterns that matched.
  std::vector<std::string_view>* used = nullptr;
};

/// `text` is a `NarrowText`'s, and the caption's views point into it.
Caption parse_caption(std::string_view text, const CaptionContext& context = {});
/// The same, into memory that is reused.
void parse_caption(std::string_view text, const CaptionContext& context, Caption& caption);
/// For what a line holds, but not where: the views point into a copy. Valid until another line is parsed.
const Caption& glance_at_caption(std::string_view text);

/// The round in a workbook's tab such as `book.xlsx[Round 1]`; empty if the name is no tab's, or gives none.
std::string round_of_tab(std::string_view name);

std::vector<PatternExample> clause_examples();

}  // namespace flipbook::typed

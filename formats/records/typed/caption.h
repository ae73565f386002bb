#pragma once

// The words that people put beside a game: "Ash 35-29 Birch", "Black: Ash", "Round 2".

#include <optional>
#include <string_view>

#include "core/record/batch.h"
#include "formats/io/buffer.h"
#include "formats/records/aspect.h"
#include "formats/records/syntax/narrow_text.h"
#include "formats/records/syntax/result_claims.h"

namespace flipbook {

struct Caption {
  std::string_view black;
  std::string_view white;
  std::string_view event;
  std::string_view round;
  std::string_view date;
  std::string_view site;
  std::optional<Result> result;
  /// Other words go with the result, as in "Perfect play gives 36-28", so any other result comes first.
  bool is_result_in_remark = false;
  /// "Black score: 35".
  std::string_view black_count;
  std::string_view white_count;
  /// "Score: 35", of the player named last.
  std::string_view own_count;
  /// "Ash wins by 12", "White resigns".
  std::string_view winner;
  std::string_view loser;
  std::optional<int> lead;
  /// The words that are none of these.
  std::string_view rest;

  bool has_names() const { return !black.empty() || !white.empty(); }
  bool has_result() const { return result && result->is_known(); }
  /// It says something of how the game ended.
  bool has_outcome() const {
    return (result && *result != Result{}) || !winner.empty() || !loser.empty() || !black_count.empty() ||
           !white_count.empty() || !own_count.empty();
  }
};

/// Whether two numbers beside two names are more likely a result than anything else.
constexpr bool could_be_disc_counts(int black, int white) { return black + white >= 56 && black + white <= 64; }

/// `text` is a `NarrowText`'s, and the caption's views point into it.
Caption parse_caption(std::string_view text);

/// Reads one record's captions into it.
class CaptionReader {
 public:
  explicit CaptionReader(RecordBuilder& builder) : builder_(builder) {}

  /// `text` is a part of `line.text()`. Words that say nothing known become the record's comment.
  void read(std::string_view text, const NarrowText& line);
  void read_lines(std::string_view lines);
  /// Settles what only all the captions together show.
  void finish();

 private:
  void drop_pairing(const char* place);
  void read_result(const Caption& caption, std::string_view text, const char* place);
  void read_claims(const Caption& caption, const NarrowText& line);

  RecordBuilder& builder_;
  ResultClaims claims_;
  Colour named_last_ = Colour::black;
  bool has_result_line_ = false;
  std::optional<Result> result_in_remark_;
  /// By field: it came on a line of its own, so it speaks for the games below too.
  std::array<bool, field_count> is_heading_{};
};

/// What a game with captions holds.
constexpr Aspects captioned_aspects{
    {Field::black, Field::white, Field::event, Field::date, Field::round, Field::site, Field::comment},
    {Aspect::result, Aspect::ending, Aspect::moves}};

/// Writes lines such as "Black: Ash", and returns what it had to change.
Aspects write_captions(const Game& game, Buffer& out);

}  // namespace flipbook

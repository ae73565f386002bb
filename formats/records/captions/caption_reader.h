#pragma once

#include <list>

#include "core/record/batch.h"
#include "core/replay/verdict.h"
#include "formats/records/captions/clauses.h"
#include "formats/records/syntax/narrow_text.h"

namespace flipbook::typed {

/// What a file's head shows of its captions.
struct CaptionHabits {
  /// The lines above all that is said of the first game.
  std::string title;
  /// The players stand on the line of their moves.
  bool has_players_beside_moves = false;
  /// Some game has the cell B before its moves, so a W there is White, and no "win".
  bool has_black_letter = false;
};

/// Gathers all that is said of one game, and makes one result of it. Words that were not understood never give a
/// result; they get a warning if they might have.
class CaptionReader {
 public:
  enum class Kind : std::uint8_t {
    /// Its event, date, round and site hold for the games below too.
    line,
    beside_moves,
    /// A spreadsheet's cell, about the players that the builder has already. Its reader keeps the words itself.
    result_cell,
    note_cell,
  };

  explicit CaptionReader(RecordBuilder& builder, const CaptionHabits* habits = nullptr)
      : builder_(builder), habits_(habits) {}
  CaptionReader(const CaptionReader&) = delete;
  ~CaptionReader();

  /// `text` must outlive the batch. Findings point at `place` if the text is not the file's own.
  void read(std::string_view text, Kind kind = Kind::beside_moves, const char* place = nullptr);
  /// Also reads a row of headings above a row of values.
  void read_lines(std::string_view lines);
  /// For cells. The first letters of the headings for Black and White say whether B is Black or Blanc; `?` if none do.
  void set_columns(std::array<char, 2> initials, bool is_white_first) {
    players_[0].initial = initials[0];
    players_[1].initial = initials[1];
    is_white_first_ = is_white_first;
  }
  bool has_black_letter() const { return habits_ != nullptr && habits_->has_black_letter; }
  /// Call it once the builder has the moves.
  void finish();

 private:
  struct Line {
    NarrowText narrow;
    Caption caption;
    Kind kind = Kind::line;
    const char* place = nullptr;
  };

  /// Those of this thread's earlier games, whose memory is used again.
  static std::list<Line>& spare_lines();
  static std::size_t seat(Colour side) { return static_cast<std::size_t>(side); }
  static Winner as_winner(Colour side) { return side == Colour::black ? Winner::black : Winner::white; }

  void read_own_layout();
  void seat_players();
  void seat_counted_names();
  void read_pairing_again(Line& line);
  void drop_doubtful_names();
  void read_traits(Colour side, const Line& line);
  void read_statement(const Statement& statement, Line& line);
  void read_verb(const Statement& statement, Colour subject, const Line& line);
  void read_counts();
  void settle_ending();
  void weigh(const Unread& unread, const Line& line);
  bool weigh_name(const Unread& unread, const Line& line);
  bool matters(const Unread& unread, const Line& line) const;
  /// The verdict on the builder's moves, if they had this result.
  Verdict verdict_with(Result result) const;
  bool board_shows(Result result) const;
  void claim(Result result, const Line& line, bool may_be_turned = false);
  void report(std::string_view text, const Line& line, std::string_view why);
  bool expects_pairing(Kind kind) const {
    return kind == Kind::beside_moves && habits_ != nullptr && habits_->has_players_beside_moves;
  }
  Names names() const { return {builder_.get(Field::black), builder_.get(Field::white)}; }
  std::optional<Colour> side_of(const Party& party) const;

  RecordBuilder& builder_;
  const CaptionHabits* habits_;
  std::list<Line> lines_;
  /// Black and White, with the lines that name them.
  std::array<Party, 2> players_;
  std::array<const Line*, 2> player_lines_{};
  bool is_white_first_ = false;
  /// The result is a score that stands by itself, and may have the winner's discs first.
  bool is_score_free_ = false;
  Colour named_last_ = Colour::black;
  /// An ending that does not say whose it is, and its line.
  std::optional<std::pair<Statement, Line*>> unowned_ending_;
};

}  // namespace flipbook::typed

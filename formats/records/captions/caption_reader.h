#pragma once

#include <deque>

#include "core/record/batch.h"
#include "formats/records/captions/caption.h"
#include "formats/records/syntax/narrow_text.h"

namespace flipbook::typed {

/// Gathers all that is said of one game, and makes one result of it. What could be a result and is not checked gets a
/// warning.
class CaptionReader {
 public:
  explicit CaptionReader(RecordBuilder& builder) : builder_(builder) {}

  /// `text` must outlive the batch. A heading's event, date, round and site hold for the games below too. Findings
  /// point at `place` if the text is not the file's own.
  void read(std::string_view text, bool is_heading = false, const char* place = nullptr);
  /// Also reads a row of headings above a row of values.
  void read_lines(std::string_view lines);
  /// For a spreadsheet's cell, which says something of the players that the builder has already.
  void read_cell(std::string_view text, const char* place);
  /// Call it once the builder has the moves.
  void finish();

 private:
  struct Line {
    explicit Line(std::string_view original) : narrow(original) {}

    NarrowText narrow;
    Caption caption;
    const char* place = nullptr;
    /// The spreadsheet's reader keeps the words itself.
    bool is_cell = false;
  };

  void take_whole_names();
  void seat_players();
  void seat_counted_names();
  void read_traits(Colour side, const Line& line);
  void read_statement(const Statement& statement, const Line& line);
  void read_verb(const Statement& statement, Colour subject, const Line& line);
  void weigh(const Doubt& doubt, const Line& line);
  void read_counts();
  void keep_as_comment(std::string_view text, const Line& line);
  void claim(Result result, const Line& line, bool may_be_turned = false);
  void report(std::string_view text, const Line& line, std::string_view why = {});
  std::optional<Colour> side_of(const Party& party) const;
  std::optional<Colour> side_named_in(std::string_view words) const;
  bool board_shows(Result result) const;

  RecordBuilder& builder_;
  std::deque<Line> lines_;
  /// Black and White, with the lines that name them.
  std::array<Party, 2> players_;
  std::array<const Line*, 2> player_lines_{};
  bool is_white_first_ = false;
  /// The result is a score that stands by itself, and may have the winner's discs first.
  bool is_score_free_ = false;
  Colour named_last_ = Colour::black;
};

}  // namespace flipbook::typed

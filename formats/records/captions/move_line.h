#pragma once

#include <optional>

#include "formats/records/captions/caption_reader.h"
#include "formats/records/syntax/move_list.h"

namespace flipbook::typed {

/// Removes and returns the first line, with the next ones if mail has broken it within a move.
std::string_view take_typed_line(std::string_view& text);

/// False for most lines that are no `MoveLine::is_game`, at a fraction of its cost.
bool may_be_game(std::string_view line);

/// One typed line, taken apart: a start position, a caption, moves, and another caption.
struct MoveLine {
  explicit MoveLine(std::string_view original);

  bool is_game() const { return run.is_game || start; }
  /// The number before the line's first move; 0 if it has none.
  int first_number() const;
  bool has_words_before() const { return start || std::any_of(run.before.begin(), run.before.end(), is_letter); }
  /// Like "30. pass" or "12. ??", which cannot be a game by themselves.
  bool has_only_marks() const {
    return run.squares == 0 && !run.moves.empty() && !run.moves.starts_with("---") && !has_words_before() &&
           trim(run.after).empty();
  }
  /// "B" or "W", if that is the cell before the moves; else empty.
  std::string_view side_cell() const;
  /// One word that we do not know, perhaps with a number and a colour, as in "31. Weiß passt".
  bool may_be_pass() const;

  void read(RecordBuilder& builder, CaptionReader& captions) const;

  NarrowText narrow;
  std::optional<Board> start;
  MoveRun run;
  /// The moves are part of a link.
  bool is_link = false;

 private:
  std::string_view words_before() const;
  std::string_view first_cell() const;
  void take_colours();
  void take_start(std::string_view& text);
  bool find_link(std::string_view text);

  /// Of each move, if the line gives them.
  std::vector<Colour> colours_;
  /// What looks like a board before the moves, and is none.
  std::string_view bad_start_;
};

}  // namespace flipbook::typed

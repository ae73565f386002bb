#pragma once

#include "formats/write/in_place/text_patch.h"

namespace flipbook {

/// A record's text without the space around it, which belongs to the file.
std::string_view own_text(const InputSource& source, std::string_view text);

/// Spells records as one file has them. Where it cannot, it throws a `Failure` with the cause.
class OwnForm {
 public:
  struct Piece {
    std::string text;
    /// What the file's reader must find in it.
    Digest digest;
  };

  /// `first` is the file's first game, and `start` all that stands before it.
  OwnForm(const InputSource& source, const Game& first, std::string_view start);

  /// Whether the file is what `--to` would make of its games.
  bool is(const Format& format) const;
  /// The text of one of the file's records, as it must be to say what `wanted` does. Nothing else in it is lost.
  Piece changed(const Game& own, const Record& wanted, const Digest& digest) const;
  /// A record from elsewhere, which loses what the file has no place for.
  Piece added(const Game& game, const Digest& digest, bool keeps_captions, Aspects& lost) const;

 private:
  bool is_binary() const { return source_.format->is_binary; }
  /// Empty if the format refuses the game.
  std::string written(const Format& format, const Game& game, Aspects& lost) const;
  /// The format whose writer makes just this game's text; null if there is none.
  const Format* writer_of(const Game& game) const;
  std::optional<Piece> rewritten(const Game& own, const Record& wanted) const;

  const InputSource& source_;
  /// The file starts as its format's writer would start it, so that writer's records fit in.
  bool has_usual_start_;
  const Format* first_writer_;
  std::string first_row_;
};

}  // namespace flipbook

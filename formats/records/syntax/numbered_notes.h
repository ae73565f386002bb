#pragma once

// Notes that are kept apart from a plain move list, and find their move by its number.

#include <array>
#include <span>
#include <string_view>
#include <utility>

#include "core/record/batch.h"
#include "core/replay/game.h"

namespace flipbook {

struct NumberedNote {
  /// The number of the disc placed; for a pass, of the disc before it.
  int move = 0;
  bool is_pass = false;
  Note note;
};

constexpr std::array<std::pair<std::string_view, std::string_view Note::*>, 5> note_parts{{
    {"evaluation", &Note::evaluation},
    {"seconds", &Note::seconds},
    {"comment", &Note::comment},
    {"variations", &Note::variations},
    {"markup", &Note::markup},
}};

template <class Visit>
void for_each_note(const Game& game, Visit visit) {
  if (game.record.details->notes.empty()) return;
  for_each_turn(game, [&](const Turn& turn) {
    if (turn.note != nullptr)
      visit(NumberedNote{turn.placed + (turn.move.is_pass() ? 0 : 1), turn.move.is_pass(), *turn.note});
  });
}

/// Gives the notes to the moves that the builder has, and puts in the passes that have one.
void attach_notes(std::span<NumberedNote> notes, RecordBuilder& builder);

/// "pgn" or "sgf"; empty if no note is written in either.
std::string_view notation_name(const Record& record);
Notation parse_notation(std::string_view name);

/// The same text within the record's own bytes, if it is there, so that a finding can point at a move in it.
std::string_view within_record(std::string_view copy, std::string_view record_text, RecordBuilder& builder);

}  // namespace flipbook

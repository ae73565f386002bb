#include "formats/records/syntax/numbered_notes.h"

#include <algorithm>
#include <vector>

namespace flipbook {

void attach_notes(std::span<NumberedNote> notes, RecordBuilder& builder) {
  if (notes.empty()) return;
  const auto is_earlier = [](const NumberedNote& a, const NumberedNote& b) {
    return std::pair(a.move, a.is_pass) < std::pair(b.move, b.is_pass);
  };
  if (!std::is_sorted(notes.begin(), notes.end(), is_earlier)) std::stable_sort(notes.begin(), notes.end(), is_earlier);
  const std::vector<Square> moves(builder.moves().begin(), builder.moves().end());
  const auto* known_places = builder.batch().move_places;
  const std::vector<const char*> places = known_places != nullptr ? *known_places : std::vector<const char*>{};
  builder.clear_moves();

  int placed = 0;
  const auto take_note = [&](bool is_pass) {
    if (notes.empty() || notes[0].move != placed || notes[0].is_pass != is_pass) return;
    builder.last_note() = notes[0].note;
    notes = notes.subspan(1);
  };
  const auto add_noted_passes = [&] {
    while (!notes.empty() && notes[0].move == placed && notes[0].is_pass) {
      builder.add_move(Square::pass());
      take_note(true);
    }
  };
  for (std::size_t ply = 0; ply < moves.size(); ++ply) {
    if (!moves[ply].is_pass()) add_noted_passes();
    builder.add_move(moves[ply], ply < places.size() ? places[ply] : nullptr);
    placed += moves[ply].is_pass() ? 0 : 1;
    take_note(moves[ply].is_pass());
  }
  add_noted_passes();
  if (!notes.empty()) {
    builder.fail(Fault::syntax, nullptr,
                 "a note is for move " + std::to_string(notes[0].move) + ", which has one already or does not exist");
  }
}

std::string_view notation_name(const Record& record) {
  const auto is_used = [](const Note& note) { return !note.variations.empty() || !note.markup.empty(); };
  const auto& details = *record.details;
  if (details.notation == Notation::none || std::none_of(details.notes.begin(), details.notes.end(), is_used))
    return {};
  return details.notation == Notation::pgn ? "pgn" : "sgf";
}

Notation parse_notation(std::string_view name) {
  return name == "pgn" ? Notation::pgn : name == "sgf" ? Notation::sgf : Notation::none;
}

std::string_view within_record(std::string_view copy, std::string_view record_text, RecordBuilder& builder) {
  if (builder.batch().move_places == nullptr) return copy;
  const std::size_t at = record_text.rfind(copy);
  return at == std::string_view::npos ? copy : record_text.substr(at, copy.size());
}

}  // namespace flipbook

#include "formats/records/wthor/wthor_draft.h"

#include "core/record/date.h"
#include "formats/records/syntax/vocabulary.h"
#include "formats/records/wthor/wthor_sink.h"

namespace flipbook {
namespace {

constexpr std::uint8_t usual_theoretical_empties = 24;

/// A winner without a score gets the whole board. An unknown result is marked for the sink.
int black_score_of(const Game& game, Aspects& lost) {
  const int squares = game.record.shape().squares();
  const Result result = result_as_score(game);
  if (!result.is_known()) return Theoretical::unknown;
  Score score = result.score();
  if (result.form == Result::Form::winner)
    score = {result.winner == Winner::black ? 1 : 0, result.winner == Winner::white ? 1 : 0};
  score = tournament_score({std::min(score.black, squares), std::min(score.white, squares)}, squares);
  Result written = Result::of(score);
  written.ending = game.record.result.ending;
  lost.add(Aspect::exact_result, !states_result(game, written));
  return score.black;
}

}  // namespace

Aspects draft_wthor_game(const Game& game, Buffer& out) {
  using namespace wthor_drafts;
  const Record& record = game.record;
  if (!record.is_played()) {
    out.repeat('\0', sizeof(Draft));
    return aspects_of(game);
  }
  const WthorLayout layout = WthorLayout::of(record.shape().size);
  const Date date = parse_date(record[Field::date]);
  const bool holds_theoretical =
      record.theoretical.score <= record.shape().squares() && record.theoretical.empties != unsolved_empties;
  const Theoretical theoretical = holds_theoretical ? record.theoretical : Theoretical{};
  Aspects lost;
  lost.add(date.year == 0 || date.year >= 3000 ? aspect_of(Field::date) : Aspect::date_detail,
           date.month != 0 || date.says_more || date.year >= 3000);
  lost.add(Aspect::theoretical, theoretical != record.theoretical && record.theoretical.is_known());
  lost.add(Aspect::theoretical_empties, theoretical.is_known() && theoretical.empties == 0);

  Draft draft{static_cast<std::uint16_t>(date.year < 3000 ? date.year : 0),
              record.shape().size,
              theoretical.empties != 0 ? theoretical.empties : usual_theoretical_empties,
              {},
              true,
              record.result.ending};
  for (std::size_t i = 0; i < drafted_names.size(); ++i)
    draft.name_bytes.at(i) = static_cast<std::uint16_t>(record[drafted_names.at(i)].size());
  out << std::string_view(reinterpret_cast<const char*>(&draft), sizeof draft);

  char* bytes = out.room(layout.game_bytes());
  std::memset(bytes, 0, layout.game_bytes());
  // A WTHOR game's own indexes are only hints, which the sink checks against the names.
  if (record.text.size() == layout.game_bytes()) record.text.copy(bytes, 6);
  bytes[6] = static_cast<char>(black_score_of(game, lost));
  bytes[7] = static_cast<char>(theoretical.score);
  const Symmetry symmetry = record.moves.empty() ? Symmetry::identity : opening_symmetry(record.moves[0], layout.size);
  lost.add(Aspect::orientation, symmetry != Symmetry::identity);
  char* next = bytes + WthorLayout::moves_offset;
  for (const Square move : record.moves) {
    const Square square = turned(move, symmetry, layout.size);
    if (!move.is_pass()) *next++ = static_cast<char>(layout.row_factor * (square.row() + 1) + square.column() + 1);
  }
  out.advance_to(bytes + layout.game_bytes());
  for (const Field field : drafted_names) out << record[field];
  return lost;
}

}  // namespace flipbook

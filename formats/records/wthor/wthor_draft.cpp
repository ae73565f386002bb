#include "formats/records/wthor/wthor_draft.h"

#include "core/record/date.h"
#include "core/replay/outcome.h"
#include "formats/records/syntax/move_list.h"
#include "formats/records/syntax/vocabulary.h"
#include "formats/records/wthor/wthor_layout.h"

namespace flipbook {
namespace {

char code_of(Square square, WthorLayout layout) {
  return static_cast<char>(layout.row_factor * (square.row() + 1) + square.column() + 1);
}

/// The record was read from WTHOR, and still has those moves.
bool is_own_text(const Record& record) {
  const WthorLayout layout = WthorLayout::of(record.shape().size);
  const auto is_code = [&](Square move, char code) { return code_of(move, layout) == code; };
  return record.text.size() == layout.game_bytes() && !record.moves.empty() &&
         std::ranges::equal(record.moves, record.text.substr(WthorLayout::moves_offset, record.moves.size()), is_code);
}

/// A game that was played out gets the board's score, whatever was recorded; only a score that is WTHOR's own is not
/// corrected. Before the end, a winner without a score gets the whole board.
int black_score_of(const Game& game, Aspects& lost) {
  const int squares = game.record.shape().squares();
  const Result& recorded = game.record.result;
  const bool is_wthor_score = recorded.scoring == Scoring::tournament && recorded.ending == Ending::played_out;
  const Result result =
      game.verdict.is_complete() && !is_wthor_score ? Result::of(game.verdict.discs()) : result_as_score(game);
  if (!result.is_known()) return Theoretical::unknown;
  Score score = result.score();
  if (result.form == Result::Form::winner)
    score = {result.winner == Winner::black ? 1 : 0, result.winner == Winner::white ? 1 : 0};
  score = tournament_score({std::min(score.black, squares), std::min(score.white, squares)}, squares);
  Result written = Result::of(score);
  written.ending = game.record.result.ending;
  lost.add(Aspect::exact_result, recorded.is_known() && !states_result(game, written));
  return score.black;
}

}  // namespace

std::string_view wthor_refusal(const Game& game) {
  const Record& record = game.record;
  // The sink leaves it out with a note.
  if (!record.is_played()) return {};
  if (record.shape() != Shape{8} && record.shape() != Shape{10}) return "WTHOR holds only 8x8 and 10x10 boards";
  if (record.details->start != nullptr) return "WTHOR holds only games from the usual start";
  const bool has_winner = game.verdict.is_complete() || recorded_outcome(record).winner;
  if (!has_winner && (record.result.is_known() || !is_own_text(record)))
    return "it has no result, and WTHOR needs a score for every game";
  if (game.verdict.is_sound()) return {};
  const auto is_storable = [&](Square move) { return move.within(record.shape().size); };
  const bool fits = record.moves.size() <= WthorLayout::of(record.shape().size).most_moves();
  return fits && std::ranges::all_of(record.moves, is_storable) && needs_colours(game).empty()
             ? ""
             : "WTHOR has no way to write its faulty move";
}

Aspects draft_wthor_game(const Game& game, Buffer& out) {
  const Record& record = game.record;
  if (!record.is_played()) {
    out.repeat('\0', sizeof(WthorDraft));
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

  WthorDraft draft{static_cast<std::uint16_t>(date.year < 3000 ? date.year : 0),
                   record.shape().size,
                   theoretical.empties != 0 ? theoretical.empties : usual_wthor_empties,
                   {},
                   true,
                   record.result.ending};
  for (std::size_t i = 0; i < WthorDraft::names.size(); ++i)
    draft.name_bytes.at(i) = static_cast<std::uint16_t>(record[WthorDraft::names.at(i)].size());
  out << std::string_view(reinterpret_cast<const char*>(&draft), sizeof draft);

  char* bytes = out.room(layout.game_bytes());
  std::memset(bytes, 0, layout.game_bytes());
  // A WTHOR game's own indexes are only hints, which the sink checks against the names.
  if (record.text.size() == layout.game_bytes()) record.text.copy(bytes, WthorLayout::score_offset);
  bytes[WthorLayout::score_offset] = static_cast<char>(black_score_of(game, lost));
  bytes[WthorLayout::theoretical_offset] = static_cast<char>(theoretical.score);
  Symmetry symmetry = record.moves.empty() ? Symmetry::identity : opening_symmetry(record.moves[0], layout.size);
  if (symmetry != Symmetry::identity && is_own_text(record)) symmetry = Symmetry::identity;
  lost.add(Aspect::orientation, symmetry != Symmetry::identity);
  char* next = bytes + WthorLayout::moves_offset;
  for (const Square move : record.moves) {
    if (!move.is_pass()) *next++ = code_of(turned(move, symmetry, layout.size), layout);
  }
  out.advance_to(bytes + layout.game_bytes());
  for (const Field field : WthorDraft::names) out << record[field];
  return lost;
}

}  // namespace flipbook

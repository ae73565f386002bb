#include "core/query/collection.h"

#include "core/analysis/orientation.h"
#include "core/base/per_thread.h"
#include "core/names/names.h"
#include "core/record/owned_record.h"

namespace flipbook {

TextId TextPool::number(std::string_view text) {
  const auto [id, is_new] = numbers_.add(text);
  if (is_new) entries_.push_back({arena_.keep(text), keys_.add(player_key(text)).first, parse_date(text)});
  return id;
}

StoredGame StoredGame::of(const Game& game, Arena& arena) {
  const auto& [record, verdict] = game;
  FLIPBOOK_PER_THREAD(scratch, std::string);
  const bool has_no_game = record.moves.empty() && record.is_standard() && !record.details->malformed;
  StoredGame stored{
      .identity = has_no_game
                      ? 0
                      : KeyTable::hash_of(record.details->malformed ? trim(record.text) : identity_of(record, scratch)),
      .number = static_cast<std::uint32_t>(record.number),
      .result = record.result,
      .theoretical = record.theoretical,
      .move_count = static_cast<std::uint16_t>(record.moves.size()),
      .black_discs = verdict.black_discs,
      .white_discs = verdict.white_discs,
      .is_complete = verdict.is_complete(),
      .has_error = verdict.has_error(),
      .has_passes = record.has_passes,
      .has_colours = record.has_colours,
      .may_reverse_result = record.may_reverse_result};
  stored.first_move = arena.keep_all(record.moves).data();
  if (record.details != &no_details) stored.details = kept_copy({.details = record.details}, arena).details;
  return stored;
}

std::vector<Square> StoredGame::upright_moves() const {
  const Symmetry symmetry = normalizing_symmetry({.moves = moves(), .details = details});
  const std::span<const Square> own = moves();
  std::vector<Square> upright(own.begin(), own.end());
  std::erase_if(upright, [](Square move) { return move.is_pass(); });
  if (symmetry == Symmetry::identity) return upright;
  const int size = details->shape.size;
  for (Square& move : upright) move = turned(move, symmetry, size);
  return upright;
}

Record StoredGame::record(const TextPool& texts) const {
  return {.moves = moves(),
          .fields = {texts[fields[0]], texts[fields[1]], texts[fields[2]], texts[fields[3]]},
          .details = details,
          .number = number,
          .result = result,
          .theoretical = theoretical,
          .has_passes = has_passes,
          .has_colours = has_colours,
          .may_reverse_result = may_reverse_result};
}

Conclusion StoredGame::stated_outcome(const TextPool& texts) const {
  const Record own = record(texts);
  const Score discs{black_discs, white_discs};
  const bool follows_board = is_complete && (result.ending == Ending::played_out
                                                 ? may_reverse_result || result_agrees(own, discs, Scoring::either)
                                                 : !result.is_known());
  if (!follows_board) return recorded_outcome(own);
  const Score score = tournament_score(discs, own.shape().squares());
  return {score, winner_by(margin_of(score, *details).thousandths)};
}

}  // namespace flipbook

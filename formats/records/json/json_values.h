#pragma once

// JSON's values as parts of a record.

#include <simdjson.h>

#include "core/record/batch.h"
#include "formats/records/syntax/numbered_squares.h"
#include "formats/records/syntax/result_claims.h"

namespace flipbook::jsonl_records {

namespace dom = simdjson::dom;

/// A string as it is, and any other value as JSON spells it.
std::string_view text_of(dom::element value, RecordBuilder& builder);
/// The first of these members that `value` has, if it is an object.
std::optional<dom::element> member_of(dom::element value, std::initializer_list<std::string_view> keys);
/// Empty if there is no such member.
std::string_view text_at(dom::element value, std::initializer_list<std::string_view> keys, RecordBuilder& builder);

/// A transcript, or an array of numbers, squares, `[row, column]` or objects. `record_text` is the game's own.
void read_any_moves(dom::element moves, std::string_view record_text, std::optional<Numbering> numbering,
                    RecordBuilder& builder);
/// A name, or an object with one and perhaps a rating and a score.
void read_player(Colour side, dom::element player, ResultClaims& claims, RecordBuilder& builder);
/// An array with Black first, unless they say their colours; or an object with both colours.
void read_players(dom::element players, ResultClaims& claims, RecordBuilder& builder);
/// Both players' ratings, which eOthello may call scores. False if they are none.
bool read_ratings(std::string_view key, dom::element ratings, RecordBuilder& builder);
/// An array of two counts, or an object with them or with the winner.
void read_scores(std::string_view key, dom::element scores, ResultClaims& claims, RecordBuilder& builder);

/// eOthello's larger boards show only in their moves, which the builder has.
void settle_eothello_board(RecordBuilder& builder);

/// Each of these adds the record and returns true if the object is that program's.
bool read_quest_game(dom::element game, std::string_view text, RecordBuilder& builder);
bool read_egaroucid_game(dom::element game, std::string_view text, RecordBuilder& builder);

}  // namespace flipbook::jsonl_records

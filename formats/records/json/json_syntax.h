#pragma once

// What the JSON reader and writer share. docs/formats.md lists the keys.

#include "formats/records/format.h"
#include "formats/records/syntax/numbered_squares.h"
#include "formats/records/syntax/vocabulary.h"

namespace flipbook::jsonl_records {

constexpr Vocabulary vocabulary{.fields = field_names,
                                .theoretical = "theoretical",
                                .theoretical_empties = "theoretical_empties",
                                .exact_result = "result",
                                .listed = "listed"};

/// What other programs call the moves. These count only in an object without "moves" or "transcript".
constexpr bool is_other_moves_key(std::string_view key) {
  return is_one_of(key, {"game_moves", "move_list", "moveList", "move_history", "moveHistory", "history", "actions",
                         "kifu", "sequence", "tokens", "input_ids"});
}

/// Adds the record for one game's JSON: an object, or only the moves.
void read_game(std::string_view text, std::optional<Numbering> numbering, RecordBuilder& builder);

/// The text of a JSON string or number; empty for anything else.
std::string_view text_of_json(std::string_view json, RecordBuilder& builder);

/// With a numbering, the moves are an array of numbers.
Aspects write(const Game& game, std::optional<Numbering> numbering, Buffer& out);

}  // namespace flipbook::jsonl_records

#pragma once

#include <cstdint>
#include <string>

#include "core/analysis/repair/move_model.h"
#include "core/rules/symmetry.h"

namespace flipbook::repair {

/// One change to the moves of a transcript. The comments show what each field means.
struct Edit {
  enum class Kind : std::uint8_t {
    // In a list.
    exchange_moves,  // move `number` is `square`, and move `other_number` is `other_square`
    replace_move,    // move `number` is `square`, not `other_square`
    fill_move,       // the unknown move `number` is `square`
    insert_move,     // `square` is missing before move `number`
    drop_repeat,     // move `number`, `square`, is there already as move `other_number`
    drop_move,       // move `number`, `square`, was never played
    append_move,     // move `number`, after the last, is `square`
    // On a sheet.
    exchange_numbers,  // `square` should read `number`, and `other_square` should read `other_number`
    replace_number,    // `square` should read `number`, not `other_number`
    fill_blank,        // `square` should read `number`
    fill_unreadable,   // likewise
    shift_number,      // `number` belongs on `square`, not on `other_square`
    insert_number,     // `square` should read `number`, and later numbers go up by one
    skip_number,       // `number` is unused, so from `square` on the numbers go down by one
    repeat_number,     // `square` repeats `number`, so from there on the numbers go up by one
    erase_number,      // `square`, which reads `number`, should be blank
    erase_doubt,       // `square`, of which a picture leaves that open, should be blank
  };

  Kind kind;
  Square square;
  int number = 0;
  Square other_square = Square::unknown();
  int other_number = 0;
  /// How many moves of the corrected game come before it.
  int ply = 0;

  friend bool operator==(const Edit&, const Edit&) = default;
};

/// How unlikely it is that someone made the slip which this edit undoes.
Cost cost_of(const Edit& edit);

/// Whether the edit supplies a move where the transcript admits to a gap, which does not count as a slip.
constexpr bool fills_gap(const Edit& edit) {
  using enum Edit::Kind;
  return edit.kind == fill_move || edit.kind == append_move || edit.kind == fill_blank || edit.kind == fill_unreadable;
}

/// Whether one square is easily taken for the other: they touch, or have row and column exchanged.
bool confusable(Square one, Square other);

/// `applied` has turned the transcript before the edit was found; the sentence names the squares as they were written.
std::string describe(const Edit& edit, Symmetry applied);
std::string describe_turn(Symmetry applied, bool sheet);

}  // namespace flipbook::repair

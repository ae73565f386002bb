#pragma once

#include <cstdint>
#include <string_view>

namespace flipbook {

enum class Severity : std::uint8_t { warning, error };

/// What can be wrong with a game. docs/diagnostics.md explains each under its name.
enum class Fault : std::uint8_t {
  none,
  // Found by replaying.
  occupied,
  no_flip,
  off_board,
  wrong_turn,
  needless_pass,
  after_end,
  unknown_move,
  score_mismatch,
  unfinished,
  reversed_result,
  theoretical_mismatch,
  // Found by reading.
  syntax,
  truncated,
  other_game,
  too_large,
  unescaped,
  ignored_text,
  bad_value,
  name_index,
  after_padding,
  header_count,
  repeated_number,
  missing_number,
  unreadable_cell,
  unsure_reading,
  unreadable_picture,
  // Found by comparing the games of a tournament.
  duplicate_game,
  sheets_differ,
  twice_in_round,
  name_spelling,
  // Found while writing or solving.
  unwritable,
  unsolvable,
  // Found by reading typed text.
  unread_result,
  // Found in a results list, or by comparing games with one.
  result_differs,
  colours_swapped,
  unlisted_game,
  missing_sheet,
  sign_contradicts,
  too_many_discs,
  totals_differ,
  missing_game,
  no_result,
  count,
};

/// The game is not at fault: a job could not do with it what was asked.
constexpr bool is_refusal(Fault fault) { return fault == Fault::unwritable || fault == Fault::unsolvable; }

/// A line of a results list contradicts itself. It can still be read, so only checking the list calls that an error.
constexpr bool is_list_fault(Fault fault) { return fault == Fault::sign_contradicts || fault == Fault::too_many_discs; }

/// The stable name: "no-flip".
std::string_view to_string(Fault fault);
std::string_view to_string(Severity severity);

}  // namespace flipbook

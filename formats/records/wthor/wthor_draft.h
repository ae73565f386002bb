#pragma once

// Names get their indexes in order, so writing has two steps: any thread drafts a game, and the sink finishes it.

#include "formats/records/format.h"

namespace flipbook {

/// What comes before a drafted game's bytes and its three names.
struct WthorDraft {
  static constexpr std::array names{Field::event, Field::black, Field::white};

  std::uint16_t year;
  std::uint8_t board_size;
  std::uint8_t theoretical_empties;
  std::array<std::uint16_t, names.size()> name_bytes;
  /// If not, nothing follows.
  bool is_played;
  Ending ending;
};

std::string_view wthor_refusal(const Game& game);
/// An unknown score is `Theoretical::unknown` in the draft.
Aspects draft_wthor_game(const Game& game, Buffer& out);

}  // namespace flipbook

#pragma once

// What `draft_wthor_game` writes and the sink reads.

#include "core/record/record.h"

namespace flipbook::wthor_drafts {

/// What comes before a drafted game's bytes and its three names.
struct Draft {
  std::uint16_t year;
  std::uint8_t board_size;
  std::uint8_t theoretical_empties;
  std::array<std::uint16_t, 3> name_bytes;
  /// If not, nothing follows.
  bool is_played;
  Ending ending;
};

constexpr std::array drafted_names{Field::event, Field::black, Field::white};

}  // namespace flipbook::wthor_drafts

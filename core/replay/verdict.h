#pragma once

#include <array>
#include <bitset>
#include <cstdint>
#include <string_view>

#include "core/record/fault.h"
#include "core/rules/position.h"
#include "core/rules/score.h"

namespace flipbook {

enum class Status : std::uint8_t { ok, unfinished, mismatch, illegal, malformed, listed };

constexpr std::array<std::string_view, 6> status_names{"ok",      "unfinished", "mismatch",
                                                       "illegal", "malformed",  "listed"};

constexpr std::string_view to_string(Status status) { return status_names[static_cast<std::size_t>(status)]; }

/// What the rules found in a record. For an illegal game, everything is as it was before the faulty move.
struct Verdict {
  /// The last position, on an 8×8 board.
  Bitboard black = 0;
  Bitboard white = 0;
  /// Bit n is set if a pass comes after n discs were placed, before the next.
  std::bitset<256> passes_after;
  /// Where in `Record::moves` the faulty move is.
  std::uint16_t fault_ply = 0;
  Fault fault = Fault::none;
  Status status = Status::ok;
  std::uint8_t moves = 0;
  std::uint8_t passes = 0;
  std::uint8_t black_discs = 0;
  std::uint8_t white_discs = 0;
  /// Neither side can move.
  bool over = false;

  Score discs() const { return {black_discs, white_discs}; }
  /// Every move is legal.
  bool is_sound() const { return status != Status::illegal && status != Status::malformed; }
  bool has_error() const { return status == Status::mismatch || !is_sound(); }
  /// The game is legal and reached its end.
  bool is_complete() const { return over && is_sound(); }

  friend bool operator==(const Verdict&, const Verdict&) = default;
};

}  // namespace flipbook

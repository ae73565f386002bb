#pragma once

// Games as plain text, aspect by aspect, to compare before and after a trip through a format.

#include <array>
#include <string>
#include <vector>

#include "formats/read/input.h"

namespace flipbook::test {

struct Snapshot {
  explicit Snapshot(const Game& game);

  /// The aspects that differ, and that `reported` does not account for.
  std::string unreported_changes(const Snapshot& after, Aspects reported, const Format& through) const;

  std::array<std::string, aspect_count> values;
  Status status;
  std::vector<Fault> faults;

  friend bool operator==(const Snapshot&, const Snapshot&) = default;
};

/// On one thread. Throws a `Failure` if some of the input cannot be read.
void for_each_game(InputOptions input, const std::function<void(const Game&)>& visit);

/// `format` may be null, to have it recognised.
std::vector<Snapshot> read_snapshots(const std::string& bytes, const Format* format = nullptr,
                                     std::size_t block_bytes = 1 << 16);

/// Writes a game in a text format and reads it back. Returns what changed without being reported as lost; empty if
/// nothing did, or if the format refuses the game.
std::string round_trip_faults(const Game& game, const Format& format);

}  // namespace flipbook::test

#pragma once

// The games after the rounds. A results file gives them without labels and in no order, so the bracket is worked out
// from who met whom, who went on, and the ranks after the rounds.

#include "core/tournament/event.h"

namespace flipbook {

/// A player's standing after the rounds.
struct Seed {
  Player player;
  double points = 0;
};

/// All the games between two players at one stage.
struct FinalsMatch {
  /// "Final", "Semi-final", "Third place" or "Play-off"; otherwise the list's own heading, or "Other".
  std::string stage;
  /// Whoever scored more is first, here and in the points and the games.
  std::array<std::string, 2> players;
  std::array<double, 2> points{};
  /// "44-20"; without discs "won", "lost", "drawn" or "to play".
  std::vector<std::string> games;
};

struct Finals {
  /// The final is first.
  std::vector<FinalsMatch> matches;
  /// Empty unless a final decides it.
  std::string champion;
  /// If the bracket is not clear, a sentence for each way to read it. No place has then changed.
  std::vector<std::string> readings;
  /// The sentence of the reading that counts; empty if there is none.
  std::string outcome;
  /// By seed, from 1; 0 for a player whose place follows from the rounds.
  std::vector<std::size_t> places;
};

/// `seeds` are the best first; `is_order_official` says that the event itself broke their ties so. `reading` is one of
/// the sentences of an unclear bracket, or its number from 1; anything else leaves it unclear.
Finals finals_of(const Event& event, std::span<const Pairing> pairings, std::span<const Seed> seeds,
                 bool is_order_official, std::string_view reading);

}  // namespace flipbook

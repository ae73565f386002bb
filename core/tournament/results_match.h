#pragma once

// Which line of a results list each game is.

#include "core/names/names.h"
#include "core/tournament/event.h"

namespace flipbook {

struct LineMatch {
  std::size_t line;
  /// The game's Black is the line's second player.
  bool is_turned;
};

/// A name of the games that is not written as the list writes it.
struct NameMatch {
  std::uint32_t name;
  Player listed;
  /// `Likeness::none` if only opponents and scores showed it.
  Likeness likeness;
};

struct ResultsMatch {
  /// By game. No line has two games.
  std::vector<std::optional<LineMatch>> lines;
  /// By line.
  std::vector<std::optional<std::size_t>> games;
  /// By game: the lines that one without a match could be.
  std::vector<std::vector<std::size_t>> doubts;
  /// By the games' occasions: whether the list is of that one. The others' games have no match.
  std::vector<bool> is_listed_occasion;
  std::vector<NameMatch> inexact_names;
};

/// Goes by the names as far as they tell, and then by rounds, opponents and scores. It never chooses between two.
ResultsMatch match_results(const Event& games, const Event& list);

/// Whether the line states the game's result. `is_turned` as in `LineMatch`. Unknown if either has none.
std::optional<bool> states_result(const Pairing& line, const Pairing& game, bool is_turned);

}  // namespace flipbook

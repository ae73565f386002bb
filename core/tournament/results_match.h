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

/// The lines that a game without a match could be.
struct LineDoubts {
  struct Some {
    static constexpr std::size_t most_kept = 3;

    std::vector<std::size_t> first;
    std::size_t count = 0;
  };
  /// Those that have no game, and those that have another.
  Some open;
  Some taken;

  bool empty() const { return open.count + taken.count == 0; }
};

struct ResultsMatch {
  /// By game. No line has two games.
  std::vector<std::optional<LineMatch>> lines;
  /// By line.
  std::vector<std::optional<std::size_t>> games;
  /// By game.
  std::vector<LineDoubts> doubts;
  /// By the games' occasions: whether the list is of that one. The others' games have no match.
  std::vector<bool> is_listed_occasion;
  std::vector<NameMatch> inexact_names;
};

/// What is said of a list that is of none of the games' occasions.
constexpr std::string_view of_another_event = "seems to be the list of another event";

/// Goes by the names as far as they tell, and then by rounds, opponents and scores. It never chooses between two.
ResultsMatch match_results(const Event& games, const Event& list);

/// Whether the line states the game's result. `is_turned` as in `LineMatch`. Unknown if either has none.
std::optional<bool> states_result(const Pairing& line, const Pairing& game, bool is_turned);

}  // namespace flipbook

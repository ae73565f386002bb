#pragma once

// Finds the likeliest corrections of a faulty 8×8 transcript. docs/repair.md describes the method.

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "core/rules/position.h"
#include "core/rules/score.h"

namespace flipbook {

/// What is written on each square of a score sheet, by `Square::index`. Squares filled at the start are ignored.
struct SheetNumbers {
  static constexpr int blank = 0;
  static constexpr int unreadable = -1;

  std::array<int, 64> cells{};
  /// The unreadable cells are a picture's doubts, so it is no slip if one is blank.
  bool is_pictured = false;
};

/// The result as a transcript gives it.
struct WrittenResult {
  enum class Kind : std::uint8_t { none, discs_or_score, discs, score, margin, winner };

  Kind kind = Kind::none;
  /// For the kinds `discs_or_score`, `discs` and `score` (the tournament score).
  Score pair;
  /// For the kind `margin`: Black's lead, with or without the empty squares.
  int margin = 0;
  /// For the kind `winner`.
  Winner winner = Winner::draw;
  /// It comes from the results list, not from the transcript.
  bool is_official = false;
};

/// Why a recorded result is not the board's.
enum class ResultReading : std::uint8_t {
  none,
  miscounted,
  score_reversed,
  /// The result is right for the names, but they stand under the wrong colours.
  players_swapped,
  loss_on_time,
};

struct Transcript {
  /// As `to_move` sees it.
  Position start = Position::start();
  Colour to_move = Colour::black;
  /// A list has no passes, but may hold `Square::unknown()` and squares off the board.
  std::variant<std::vector<Square>, SheetNumbers> moves;
  WrittenResult result;
  /// Resigned or timed out: the game need not reach its end, and its result says nothing about the board.
  bool ends_early = false;
};

struct RepairOptions {
  static constexpr std::uint64_t default_budget = 10'000'000;
  /// Enough for most single slips, in a few milliseconds.
  static constexpr std::uint64_t quick_budget = 200'000;

  std::size_t most_suggestions = 5;
  /// A step is one move tried.
  std::uint64_t budget = default_budget;
  /// The reading to take wherever it fits. Without one, no game's winner is ever changed or confirmed.
  ResultReading assumed = ResultReading::none;
};

struct Suggestion {
  /// The corrected game, without passes.
  std::vector<Square> moves;
  Score discs;
  /// Set if the result changes. It is of the kind that was written.
  std::optional<WrittenResult> result;
  /// One sentence for each change, without a capital or a full stop. Move numbers are those of the transcript.
  std::vector<std::string> edits;
  /// How likely it is, from 0 to 1, against the other corrections and against none of them.
  double share = 0;
  ResultReading reading = ResultReading::none;
  bool changes_moves = true;
  /// It changes nothing before the last twelve moves.
  bool is_near_end = false;
  /// Its moves give the result that the search was given.
  bool fits_result = false;
};

struct Repair {
  /// Best first. Empty if the transcript is sound as it stands, or if nothing was found.
  std::vector<Suggestion> suggestions;
  /// The first suggestion is safe to apply unseen.
  bool clear = false;
  /// How many corrections, counting from the first, are about as likely as the first: 1 if it has no close rival.
  /// It may exceed the number of suggestions returned.
  std::size_t equally_good = 0;
  /// The search stopped early, so a better correction may exist.
  bool out_of_budget = false;
  std::uint64_t steps = 0;
  /// How likely it is that something else happened, which no few slips explain.
  double unexplained = 0;
  /// The recorded winner is not the board's, and nothing settles why.
  bool is_disputed = false;
  /// The moves are legal as they stand, and give another result than the official one.
  bool is_against_list = false;
  /// The first suggestion changes the moves of a legal, finished game, which only a person may do.
  bool rewrites_legal_game = false;
  /// The search has not seen the picture, so only a person can choose among its readings.
  bool needs_picture = false;
};

/// Pure and repeatable; any number of threads may call it.
Repair suggest_repairs(const Transcript& transcript, const RepairOptions& options = {});

}  // namespace flipbook

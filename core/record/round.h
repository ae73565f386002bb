#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace flipbook {

/// A record's round: a number, a stage such as "Final", or unknown.
class Round {
 public:
  Round() = default;
  /// "6", "06", "6.0", "R6", "Round 6", "6th", and PGN's "6.2" for a board of round 6, are all round 6.
  explicit Round(std::string_view text);

  std::optional<int> number() const { return number_; }
  bool is_known() const { return !key_.empty(); }
  /// A game after the rounds, such as a final. A stage may have several games between two players.
  bool is_stage() const { return is_known() && !number_; }
  /// The 2 of "6.2": a board, or a game of a match.
  std::optional<int> part() const { return part_; }
  /// The same for every spelling of one round; empty if it is unknown.
  const std::string& key() const { return key_; }

 private:
  std::optional<int> number_;
  std::optional<int> part_;
  std::string key_;
};

}  // namespace flipbook

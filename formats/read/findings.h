#pragma once

// Findings with their places, and the count of what was found.

#include <array>
#include <string>
#include <vector>

#include "formats/read/games.h"

namespace flipbook {

struct Tally {
  std::array<std::uint64_t, status_names.size()> by_status{};
  std::uint64_t moves = 0;
  std::uint64_t passes = 0;
  std::uint64_t errors = 0;
  std::uint64_t warnings = 0;
  /// The errors that are no fault of a game: it could not be written, or solved.
  std::uint64_t refusals = 0;

  std::uint64_t games() const;
  void add(const Tally& other);
};

/// The part of a line around the place of a finding.
struct Excerpt {
  std::string before;
  std::string marked;
  std::string after;
};

struct PlacedFinding {
  Origin origin;
  /// "Ash v Birch", or empty.
  std::string players;
  Finding finding;
  std::optional<Excerpt> excerpt;
  /// The likeliest correction of the game, at its last finding; empty unless one is found quickly.
  std::string correction;
  /// Lines that a job adds below it.
  std::string sequel;
};

struct ReviewOptions {
  /// Gives findings their excerpts and corrections.
  bool explains = false;
  bool suggests_repair = true;
  /// Most jobs have a status column for these, or no interest in them. They are counted all the same.
  bool lists_unfinished = false;
  bool only_counts = false;
  /// Once a review of some games has listed so many findings, it only counts those of the other games.
  std::size_t most_listed = SIZE_MAX;
  /// A line of a results list that contradicts itself is then an error.
  bool judges_lists = false;
  Scoring scoring = Scoring::either;
};

/// The findings of some games. Any thread may fill one.
class FindingList {
 public:
  explicit FindingList(const ReviewOptions& options) : options_(options) {}

  /// Counts the games, and adds what the reader and the rules found in each.
  void review(const Games& games);
  /// Adds a job's own finding.
  void add(const Games& games, const Game& game, Finding finding);
  void add(PlacedFinding finding);
  /// Adds lines below the last finding of a game that has one.
  void add_sequel(const Game& game, std::string_view lines);

  /// Puts the findings of one file in the order of their games.
  void sort();
  std::span<const PlacedFinding> findings() const { return findings_; }
  const Tally& tally() const { return tally_; }
  void clear();

 private:
  /// Returns the severity that it was counted with.
  Severity count(Fault fault, Severity severity);

  const ReviewOptions& options_;
  Tally tally_;
  std::vector<PlacedFinding> findings_;
};

}  // namespace flipbook

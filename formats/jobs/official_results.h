#pragma once

#include "core/analysis/correction.h"
#include "core/record/owned_record.h"
#include "core/tournament/results_match.h"
#include "formats/jobs/job.h"

namespace flipbook {

/// Reads a results list, in any format, and reports its unreadable lines to the job. `lines` gets the records
/// themselves, the unreadable ones too.
Event read_results_list(Job& job, const std::string& path, std::vector<OwnedRecord>* lines = nullptr);

/// Matches games with a list, and tells the job of each name that is not exact. Throws a `Failure` if the list is of
/// another event.
ResultsMatch match_and_tell(Job& job, const Event& games, const Event& list);

/// Gives findings about an event's pairings to the job, in the pairings' order.
void report_findings(Job& job, const Event& event, const std::vector<PairingFinding>& findings);

/// What the games take from their lines as they are read.
struct Amendments {
  /// The event, the date and the colours. The round is always taken.
  bool headers = false;
  bool names = false;
};

/// A job's games, matched with the official results. That takes a reading of its own, before the job's.
class OfficialResults {
 public:
  /// `reading` then amends the games, and must not outlive this.
  OfficialResults(Job& job, ReadOptions& reading, const std::string& path, Amendments amendments);
  /// Null for an empty path.
  static std::unique_ptr<OfficialResults> if_any(Job& job, ReadOptions& reading, const std::string& path,
                                                 Amendments amendments) {
    return path.empty() ? nullptr : std::make_unique<OfficialResults>(job, reading, path, amendments);
  }
  OfficialResults(const OfficialResults&) = delete;

  /// Adds where the game departs from its line. Any thread may call these three.
  void add_findings(const Games& games, const Game& game, FindingList& findings) const;
  /// Whether its result or its colours are not the list's.
  bool differs(const Games& games, const Game& game) const;
  /// The listed result, for the colours as the game is now read; none if it has no line, or that has none.
  std::optional<OfficialOutcome> result_of(const Games& games, const Game& game) const;

  /// Every line of the list. One that has only a pairing gets its game's result.
  std::vector<OwnedRecord> completed_lines() const;

  void report_missing_sheets() const;
  /// For a job that does not list them: how many games depart from the list.
  void note_differences() const;

 private:
  void match_games();
  std::span<const PairingFinding> findings_of_game(std::optional<std::size_t> game) const;
  std::optional<std::size_t> index_of_game(std::string_view source, std::uint64_t number) const;
  bool swaps_players(std::size_t game) const;
  void amend(Batch& batch, std::string_view source) const;
  void amend(std::size_t game, RecordBuilder& builder) const;
  void amend_player(Colour colour, Player listed, RecordBuilder& builder) const;

  Job& job_;
  Amendments amendments_;
  std::vector<OwnedRecord> lines_;
  Event list_;
  Event games_;
  ResultsMatch match_;
  /// By file: each game's number there and its index in `games_`, in order.
  std::map<std::string, std::vector<std::pair<std::uint64_t, std::size_t>>, std::less<>> indexes_;
  /// In the games' order.
  std::vector<PairingFinding> findings_;
};

}  // namespace flipbook

#pragma once

// Findings, as the user sees them, and the count of what was found.

#include <array>
#include <functional>
#include <string>
#include <vector>

#include "cli/pipeline/games.h"
#include "cli/terminal/console.h"
#include "cli/terminal/table.h"

namespace flipbook::cli {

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

constexpr ColumnSet finding_columns{"source #game #line #column severity code #move square message"};

struct FindingStyle {
  Palette palette;
  /// Add the source line, the board and the likeliest correction.
  bool explains = false;
  bool suggests_repair = true;
  /// Other commands than `check` have a status column for these, or no interest in them.
  bool shows_unfinished = false;
  bool is_silent = false;
  /// Show a warning that repeats ten times, and then only count it.
  bool limits_warnings = false;
  /// Null for the compilers' form.
  const TableLayout* table = nullptr;
  Scoring scoring = Scoring::either;
};

/// A finding with all that says where it is, for one that outlives its block.
struct PlacedFinding {
  std::string_view source;
  std::uint64_t game = 0;
  std::string players;
  Place place;
};

/// The findings of some games, ready to print. Any thread may fill one.
class FindingList {
 public:
  explicit FindingList(const FindingStyle& style) : style_(style) {}

  /// Counts the games, and adds what the reader and the rules found in each.
  void review(const Games& games);
  /// Adds a command's own finding. The list stays in the order of the games.
  void add(const Games& games, const Game& game, const Finding& finding);
  void add(const PlacedFinding& where, const Finding& finding);
  /// Adds lines that follow a game's findings.
  void add_text(const Game& game, std::string_view lines);

 private:
  friend class FindingPrinter;

  struct Entry {
    std::uint64_t game;
    Fault fault;
    Severity severity;
    std::size_t begin;
    std::size_t end;
  };

  void write_line(const PlacedFinding& where, const Finding& finding);
  void write_row(const PlacedFinding& where, const Finding& finding);

  const FindingStyle& style_;
  Tally tally_;
  Buffer text_;
  std::vector<Entry> entries_;
};

/// Prints lists of findings in the order that it gets them.
class FindingPrinter {
 public:
  FindingStyle style;
  std::function<void(std::string_view)> write = write_error_stream;

  /// Empties the list.
  void print(FindingList& list);
  /// Says how many warnings were not shown.
  void finish();
  const Tally& tally() const { return tally_; }

 private:
  static constexpr std::uint64_t most_repeats = 10;

  Tally tally_;
  std::array<std::uint64_t, static_cast<std::size_t>(Fault::count)> repeats_{};
  Buffer shown_;
};

}  // namespace flipbook::cli

#pragma once

// The sweep's inputs: the archive's games, sound or spoilt, in any format that is read.

#include <optional>

#include "formats/records/format.h"
#include "tests/bench/benchmark/bench.h"

namespace flipbook::bench {

struct SampleGame {
  std::string black;
  std::string white;
  int black_score = 0;
  std::string moves;
  /// Black, White, the result, the date and the event, as a row of CSV.
  std::string header;
};

struct Sample {
  /// Such as "2000 faulty games".
  std::string name;
  /// Has the games as `games.csv`, and each file that is made of them.
  std::string folder;
  std::vector<SampleGame> games;
  bool is_faulty = false;

  std::string table() const { return folder + "games.csv"; }
  /// A file or a folder; none if there is no way to get these games into that format.
  std::optional<std::string> in_format(const Format& format) const;
  /// A folder with the games and their results list.
  std::string as_event() const;
};

/// So many sound, faulty and short games.
std::vector<Sample> samples_of(int count);

std::vector<std::string> lines_of(const std::string& path);
/// The lines of all that the command prints, whatever its exit code.
std::vector<std::string> printed_by(const std::string& command);

}  // namespace flipbook::bench

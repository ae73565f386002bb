#pragma once

// What the groups share. They run in a scratch directory that holds the programs and the data's folders as links, and
// an empty folder `out` for each timed run.

#include <fmt/format.h>

#include <filesystem>
#include <string>
#include <vector>

namespace flipbook::bench {

namespace fs = std::filesystem;

struct Measure {
  double seconds = 0;
  double mebibytes = 0;
  double processor_seconds = 0;
  int exit_code = 0;
};

/// Sends all that the command prints to the file `printed`, if that is not null. A command without shell syntax is run
/// directly, so that no shell is timed with it.
Measure attempt(const std::string& command, const char* printed);
/// Throws if the command fails.
Measure run(const std::string& command, bool shows_output = false);
std::string repeated(const std::string& text, int times);
/// The program that this variable of the environment names, or nothing.
fs::path program_in(const char* variable);

struct Command {
  std::string name;
  std::string line;
  /// Seconds that are taken off its time.
  double start_up = 0;
  /// It times itself, and leaves the seconds in this file.
  std::string seconds_file;
};

struct Comparison {
  Command first;
  Command second;
};

struct Sizes {
  int archives = 10;
  /// Of the archive, for the solver.
  int solved_games = 100;
  /// A pair that has taken this long stops after its second round.
  double seconds_for_pair = 20;
};

class Bench {
 public:
  static constexpr int usual_rounds = 9;
  static constexpr const char* scored_games =
      "./flipbook score wthor --columns date,black_score,theoretical,transcript --no-header";

  explicit Bench(Sizes sizes) : sizes_(sizes) {}

  const Sizes& sizes() const { return sizes_; }
  /// The archive several times over, as arguments, each after a space.
  std::string archives() const { return repeated(" wthor", sizes_.archives); }
  /// The same games in one file.
  std::string archives_as(const std::string& extension) const;

  /// Runs the two by turns, and prints a row with the best time of each and the first's over the second's.
  void compare(const Command& first, const Command& second, int rounds = usual_rounds) const;
  /// The same for rows that share commands: all take turns, and each command has one time.
  void compare(const std::vector<Comparison>& rows, int rounds = usual_rounds) const;
  /// A bench whose `compare` holds each job against the released program, instead of its baseline.
  Bench beside_released() const;
  bool is_beside_released() const { return is_beside_released_; }

 private:
  void print_rows(const std::vector<Comparison>& rows, int rounds) const;

  Sizes sizes_;
  bool is_beside_released_ = false;
};

#define GROUP(name) void name##_group(const Bench& bench);
#include "tests/bench/benchmark/groups.def"
#undef GROUP

/// What `benchmark --kernel` does.
void time_kernel(int archives);

}  // namespace flipbook::bench

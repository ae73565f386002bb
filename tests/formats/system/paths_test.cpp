#include "formats/system/output.h"
#include "formats/system/path.h"
#include "formats/system/wildcards.h"
#include "tests/support/shell.h"

namespace flipbook::test {

TEST_CASE("wildcards match as in a shell, in order") {
  const Scratch scratch;
  os::make_directories(scratch.path("w/day 2"));
  for (const char* name : {"r2.txt", "R1.TXT", "r10.txt", "r3.txt2", ".r4.txt", "ré.txt", "day 2/r5.txt"})
    Output(scratch.path("w/") + name).commit();
  const auto matches = [&](const std::string& pattern) {
    std::string names;
    for (const std::string& path : expand_wildcards({scratch.path("w/") + pattern}))
      names += path.substr(scratch.path("w/").size()) + '|';
    return names;
  };
  CHECK(matches("*.txt") == "R1.TXT|r10.txt|r2.txt|ré.txt|");
  CHECK(matches("r?.txt") == "R1.TXT|r2.txt|ré.txt|");
  CHECK(matches("*/*5*") == "day 2/r5.txt|");
  CHECK(matches("*.pgn") == "*.pgn|");
  CHECK(matches("none/*") == "none/*|");
}

TEST_CASE("a backslash separates directories on Windows alone") {
  const bool separates = os::separators.size() > 1;
  CHECK(file_name_of("day.1\\round") == (separates ? "round" : "day.1\\round"));
  CHECK(file_name_of("C:round.txt") == (separates ? "round.txt" : "C:round.txt"));
  CHECK(path_in("a\\b", "c") == (separates ? "a\\b\\c" : "a\\b/c"));
  CHECK(names_directory("missing\\") == separates);
}

}  // namespace flipbook::test

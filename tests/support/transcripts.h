#pragma once

// Games of our own that many tests need, and a short way to say what a file reads as.

#include <string>
#include <string_view>

#include "formats/read/input.h"

namespace flipbook::test {

/// Black takes all 13 discs.
inline const std::string wipeout = "e6f4e3f6g5d6e7f5c5";

/// The samples' results list, as a command's next word.
inline const std::string sample_list = " samples/tournament/results.ELO";

/// A results list of Ash and Birch, whose results start on line 4.
inline std::string elo_list_with(const std::string& results) {
  return "%%Tournament: Cup\n%_% 1, ASH, Anna, CAN\n%_% 2, BIRCH, Bea, CAN\n" + results + '\n';
}

/// Line `number` of samples/games.txt, from 1.
std::string sample_game(int number);

/// The moves with `separator` between them.
std::string separated(std::string_view moves, std::string_view separator);

/// For each game, "black|white|result|status|moves" and a line end. The format is recognised.
std::string reading_of(const std::string& bytes);

}  // namespace flipbook::test

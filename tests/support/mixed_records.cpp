#include "tests/support/mixed_records.h"

#include <fmt/format.h>

#include <array>

namespace flipbook::test {

std::vector<std::string> mixed_records(Random& random, int count) {
  constexpr std::array names{"Ash", "Birch", "Mélèze", "Elm"};
  constexpr std::array events{"Cup", "Open"};
  std::vector<std::string> games(4);
  for (std::string& moves : games) {
    while (moves.size() < 100) moves = text_of(random_game(random));
  }
  std::vector<std::string> lines;
  for (int index = 0; index < count; ++index) {
    const int black = pick(random, names.size());
    const std::string white = names.at((black + 1 + pick(random, names.size() - 1)) % names.size());
    const std::string& moves = games.at(pick(random, games.size()));
    const std::string start = moves.substr(0, 2 + 2 * pick(random, 30));
    const std::array<std::string, 8> endings{
        fmt::format(R"("white":"{}","moves":"{}")", white, moves),
        fmt::format(R"("white":"{}","moves":"{}")", white, start),
        fmt::format(R"("white":"{}","result":"white","ending":"resigned","moves":"{}")", white, start),
        fmt::format(R"("white":"{}","result":"0-64","ending":"timeout","moves":"{}")", white, moves),
        fmt::format(R"("white":"{}","result":"black","ending":"forfeit","moves":"")", white),
        fmt::format(R"("white":"{}","result":"0-0","ending":"forfeit","moves":"")", white),
        fmt::format(R"("white":"{}","result":"40-24","listed":true,"moves":"")", white),
        R"("result":"black","ending":"bye","moves":"")"};
    lines.push_back(fmt::format(R"({{"black":"{}","event":"{}","date":"2026-03-{:02}","round":"{}",{}}})",
                                names.at(black), events.at(index % 2), 1 + index / 2 % 3, 1 + index / 6,
                                endings.at(pick(random, endings.size()))) +
                    '\n');
  }
  return lines;
}

}  // namespace flipbook::test

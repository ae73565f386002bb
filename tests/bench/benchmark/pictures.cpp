// A picture of each game.

#include "tests/bench/benchmark/bench.h"

namespace flipbook::bench {

void pictures_group(const Bench& bench) {
  const std::string show = "./flipbook show -j1 wthor/WTH_2004.wtb --numbers -o ";
  run(show + "svg/{game}-{black}-{white}.svg");
  bench.compare({"`show -j1`, a year of SVG files", show + "out/svg/{game}-{black}-{white}.svg"},
                {"`cp -r`", "cp -r svg out/svg"});
  fs::remove_all("svg");
  bench.compare({"`show -j1`, a year's viewer", show + "out/year.html"},
                {"`check -j1`, that year", "./flipbook check -j1 wthor/WTH_2004.wtb"});
  bench.compare({"`show`, a game's GIF", show + "out/game.gif --game 3"}, {"its PNG", show + "out/game.png --game 3"},
                3);
}

}  // namespace flipbook::bench

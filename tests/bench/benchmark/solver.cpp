// The solver's nodes, on the FFO positions and on games of the archive.

#include "tests/bench/benchmark/bench.h"

namespace flipbook::bench {

void solver_group(const Bench& bench) {
  run(std::string(Bench::scored_games) + " >games.tsv");
  run(fmt::format("./solver_bench obf games.tsv {}", bench.sizes().solved_games), true);
  const fs::path edax = program_in("EDAX");
  if (edax.empty() || bench.sizes().solved_games < Sizes{}.solved_games) return;
  run(fmt::format("head -n 10 obf/fforum-40-59.obf >ten.obf; here=$PWD; cd '{}'; '{}' -n 1 -l 60 -solve $here/ten.obf",
                  edax.parent_path().string(), edax.string()),
      true);
}

}  // namespace flipbook::bench

// The jobs of the other groups, each beside an earlier program, to show that a change has slowed none.

#include "tests/bench/benchmark/bench.h"

namespace flipbook::bench {

void released_group(const Bench& bench) {
  if (!fs::exists("released")) return fmt::print("| Set RELEASED to an earlier flipbook to compare | | | | | |\n");
  for (const auto group : {replay_group, formats_group, analysis_group, pictures_group, scale_group, tournament_group,
                           archive_group, waits_group})
    group(bench.beside_released());
}

}  // namespace flipbook::bench

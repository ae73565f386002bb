// The jobs of the other groups, each beside the released program.

#include "tests/bench/benchmark/bench.h"

namespace flipbook::bench {

void released_group(const Bench& bench) {
  if (!Bench::has_released()) return;
  for (const auto group : {replay_group, formats_group, analysis_group, pictures_group, scale_group})
    group(bench.beside_released());
}

}  // namespace flipbook::bench

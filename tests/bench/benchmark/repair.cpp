// How often repair is right.

#include "tests/bench/benchmark/bench.h"

namespace flipbook::bench {

void repair_group(const Bench& /*bench*/) { run(std::string(Bench::scored_games) + " | ./repair_bench", true); }

}  // namespace flipbook::bench

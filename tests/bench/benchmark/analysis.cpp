// Training data.

#include "tests/bench/benchmark/bench.h"

namespace flipbook::bench {

void analysis_group(const Bench& bench) {
  run("./flipbook positions -o rows.npy" + bench.archives());
  bench.compare({"`positions -j1` to .npy", "./flipbook positions -j1 -o out/rows.npy" + bench.archives()},
                {"`cat`", "cat rows.npy >out/rows.npy"}, 3);
  fs::remove("rows.npy");
}

}  // namespace flipbook::bench

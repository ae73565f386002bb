// Statistics, searches and training data.

#include "tests/bench/benchmark/bench.h"

namespace flipbook::bench {

void analysis_group(const Bench& bench) {
  const Command check{"`check -j1`", "./flipbook check -j1" + bench.archives()};
  const auto against_check = [&](const std::string& job, const std::string& target) {
    bench.compare({'`' + job + '`', "./flipbook " + job + " -j1" + bench.archives()}, check, target);
  };
  against_check("stats", "1.5");
  against_check("stats --by player", "1.5");
  against_check("select --through f5d6c3d3c4 --count", "1");
  against_check("select --through f5d6c3d3c4", "1");
  against_check("select --through f5f6e6f4g5", "1");
  against_check("select --unique", "3");
  against_check("select --sort black", "4");
  run("./flipbook positions -o rows.npy" + bench.archives());
  bench.compare({"`positions -j1` to .npy", "./flipbook positions -j1 -o out/rows.npy" + bench.archives()},
                {"`cat`", "cat rows.npy >out/rows.npy"}, "3", 3);
  fs::remove("rows.npy");
}

}  // namespace flipbook::bench

// The rules engine, threads and start-up.

#include <chrono>
#include <fstream>
#include <list>

#include "core/replay/replay.h"
#include "formats/input.h"
#include "tests/bench/benchmark/bench.h"

namespace flipbook::bench {

/// Runs in a process of its own, to keep the games out of the memory that later processes start with.
void time_kernel(int archives) {
  Input input({.paths = {"wthor"}});
  std::list<InputBlock> blocks;
  std::list<Batch> batches;
  while (input.next(blocks.emplace_back())) blocks.back().parse(batches.emplace_back());
  std::vector<Verdict> verdicts;
  const auto start = std::chrono::steady_clock::now();
  for (int repeat = 0; repeat < archives; ++repeat) {
    for (const Batch& batch : batches) {
      verdicts.resize(std::max(verdicts.size(), batch.records.size()));
      replay(batch.records, verdicts);
    }
  }
  std::ofstream("kernel-seconds") << std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

void replay_group(const Bench& bench) {
  const Command check{"`check -j1`", "./flipbook check -j1" + bench.archives()};
  const Command scalar{"`check -j1`, scalar path", "env FLIPBOOK_SIMD=scalar " + check.line};
  const Command kernel{.name = "replay alone",
                       .line = fmt::format("./benchmark --kernel {}", bench.sizes().archives),
                       .seconds_file = "kernel-seconds"};
  bench.compare(scalar, check, "2 or more");
  bench.compare(scalar, {"`check -j1`, AVX2 path", "env FLIPBOOK_SIMD=avx2 " + check.line}, "2 or more");
  bench.compare(check, kernel, "1.3");
  bench.compare({"`check -j1` on move lists", "./flipbook check -j1 " + bench.archives_as("txt")}, check, "1.5");
  bench.compare({"`score -j1` to TSV", "./flipbook score -j1" + bench.archives()}, check, "2");
  bench.compare(check, {"`check -j2`", "./flipbook check -j2" + bench.archives()}, "1.8 or more");
  bench.compare({"`score -m f5d6`", "./flipbook score -m f5d6"}, {"`/bin/true`", "/bin/true"}, "10", 200);
}

}  // namespace flipbook::bench

// The rules engine, the jobs that are held against `check`, threads and start-up.

#include <chrono>
#include <fstream>
#include <list>

#include "core/replay/replay.h"
#include "formats/read/input.h"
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
  std::vector<Comparison> rows{
      {scalar, check},
      {check, kernel},
      {{"`check -j1` on move lists", "./flipbook check -j1 " + bench.archives_as("txt")}, check},
      {check, {"`check -j2`", "./flipbook check -j2" + bench.archives()}}};
  rows.push_back({check, {"`md5sum`", "md5sum" + repeated(" wthor/*.wtb", bench.sizes().archives)}});
  if (active_simd() == Simd::avx512)
    rows.push_back({scalar, {"`check -j1`, AVX2 path", "env FLIPBOOK_SIMD=avx2 " + check.line}});
  for (const char* job : {"score", "stats", "stats --by player", "select --through f5d6c3d3c4 --count",
                          "select --through f5d6c3d3c4", "select --unique", "select --sort black"})
    rows.push_back({{fmt::format("`{} -j1`", job), fmt::format("./flipbook {} -j1{}", job, bench.archives())}, check});
  bench.compare(rows);
  bench.compare({"`select --sort black -j1`, one archive", "./flipbook select --sort black -j1 wthor"},
                {"`check -j1`, one archive", "./flipbook check -j1 wthor"});
  bench.compare({"`score -m f5d6`", "./flipbook score -m f5d6"}, {"`/bin/true`", "/bin/true"}, 200);
}

}  // namespace flipbook::bench

// The jobs that users wait for: solving, compression and PDF.

#include "tests/bench/benchmark/bench.h"

namespace flipbook::bench {

namespace {

void on_two_cores(const Bench& bench, const std::string& name, const std::string& job, int rounds = 3) {
  bench.compare({name + ", `-j1`", "./flipbook " + job + " -j1"}, {"`-j2`", "./flipbook " + job + " -j2"}, rounds);
}

void time_compression(const Bench& bench) {
  // The slow kinds would take minutes over the whole archive.
  const std::string convert = "./flipbook convert wthor --year 2001-2005 -o ";
  for (const auto& [extension, tool] : {std::pair{"gz", "gzip"}, {"zst", "zstd"}, {"bz2", "bzip2"}, {"xz", "xz -1"}}) {
    const std::string file = fmt::format("part.ggf.{}", extension);
    run(convert + "part.ggf; " + convert + file);
    bench.compare({fmt::format("Writing .{}", extension), convert + "out/" + file},
                  {fmt::format("`{}`", tool), fmt::format("{} -c part.ggf", tool)}, 3);
    bench.compare({fmt::format("`check` on .{}", extension), "./flipbook check " + file},
                  {fmt::format("`{} -d`", tool), fmt::format("{} -dc {}", tool, file)}, 3);
  }
}

}  // namespace

void waits_group(const Bench& bench) {
  run("sed -n 6p obf/fforum-40-59.obf >ffo45.obf");
  on_two_cores(bench, "`solve`, FFO 45", "solve ffo45.obf");
  on_two_cores(bench, "`solve`, 3 games", "solve --columns theoretical wthor/WTH_2004.wtb --game 1-3");
  const std::string show = " show --solve wthor/WTH_2004.wtb --game 1 -o out/game.html";
  if (fs::exists("released") && !bench.is_beside_released()) {
    bench.compare({"`show --solve`, a game", "./flipbook" + show + " -j1"}, {"released", "./released" + show + " -j1"},
                  2);
  } else {
    on_two_cores(bench, "`show --solve`, a game", show.substr(1), 2);
  }
  time_compression(bench);
  on_two_cores(bench, "A PDF of 1990", "show wthor/WTH_1990.wtb --numbers -o out/year.pdf", 2);
}

}  // namespace flipbook::bench

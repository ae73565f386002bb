// The jobs that users wait for: beside the released program, and on one core beside two.

#include "tests/bench/benchmark/bench.h"

namespace flipbook::bench {

namespace {

void against_released(const Bench& bench, const std::string& name, const std::string& job, const std::string& times,
                      int rounds = Bench::usual_rounds) {
  const Command today{"today", "./flipbook " + job};
  bench.compare({name + ", released", Bench::released(today).line}, today, times + " or more", rounds);
}

void on_two_cores(const Bench& bench, const std::string& name, const std::string& job, const std::string& times,
                  int rounds = Bench::usual_rounds) {
  bench.compare({name + ", `-j1`", "./flipbook " + job + " -j1"}, {"`-j2`", "./flipbook " + job + " -j2"},
                times + " or more", rounds);
}

void time_solving(const Bench& bench, bool has_released) {
  // The released program takes seconds for each, so these are fewer than the solver's own group has.
  const int count = bench.sizes().solved_games / 4;
  const std::string games = fmt::format(" wthor/WTH_2004.wtb --shard 1/{}", 9021 / count + 1);
  if (has_released) {
    against_released(bench, fmt::format("`solve -j1`, {} games", count), "solve -j1 --columns theoretical" + games, "2",
                     1);
    against_released(bench, "`check --theoretical -j1`", "check --theoretical -j1" + games, "3", 1);
  }
  run("sed -n 6p obf/fforum-40-59.obf >ffo45.obf");
  on_two_cores(bench, "`solve`, FFO 45", "solve ffo45.obf", "1.6", 1);
  on_two_cores(bench, "`solve`, 3 games", "solve --columns theoretical wthor/WTH_2004.wtb --game 1-3", "1.6", 1);
}

void time_compression(const Bench& bench, bool has_released) {
  const auto years = [](const std::string& extension, const std::string& input) {
    return "convert " + input + " -o out/games.ggf." + extension;
  };
  for (const std::string name : {"ggf.gz", "pgn.gz"}) {
    if (!has_released) break;
    const std::string job = "convert wthor -o out/games." + name;
    const Command today{"", "./flipbook " + job};
    against_released(bench, "Writing ." + name, job, "4", 2);
    const auto size_by = [&](const Command& command) {
      run(command.line);
      return static_cast<double>(fs::file_size("out/games." + name));
    };
    const double size = size_by(today);
    fmt::print("| The size of that .gz | | released | | {:.3f} | 1.05 | |\n", size / size_by(Bench::released(today)));
  }
  on_two_cores(bench, "Writing .zst", years("zst", "wthor"), "1.7");
  // These two are so slow that a part of the archive is enough.
  const std::string part = "wthor --year 2001-2005";
  on_two_cores(bench, "Writing .bz2", years("bz2", part), "1.7", 2);
  on_two_cores(bench, "Writing .xz", years("xz", part), "1.7", 1);
  run("./flipbook select " + part + " --split-by year -o 'packed/{year}.ggf.bz2'");
  on_two_cores(bench, "`check`, a folder of .bz2", "check packed", "1.7");
}

}  // namespace

void waits_group(const Bench& bench) {
  const bool has_released = Bench::has_released();
  time_solving(bench, has_released);
  time_compression(bench, has_released);
  if (has_released)
    against_released(bench, "A PDF of 1990", "show wthor/WTH_1990.wtb --numbers -o out/year.pdf", "3", 2);
}

}  // namespace flipbook::bench

// The jobs that users wait for: beside the released program, and on one core beside two.

#include "tests/bench/benchmark/bench.h"

namespace flipbook::bench {

namespace {

void against_released(const Bench& bench, const std::string& name, const std::string& job, const std::string& times,
                      int rounds = Bench::usual_rounds) {
  const Command today{"today", "./flipbook " + job};
  bench.compare({name + ", released", Bench::released(today).line}, today, times + " or more", rounds);
}

/// A second row says what the machine gives to two runs that share nothing, which is all that a job could gain.
void on_two_cores(const Bench& bench, const std::string& name, const std::string& job, const std::string& times,
                  int rounds = Bench::usual_rounds) {
  const Command alone{name + ", `-j1`", "./flipbook " + job + " -j1"};
  std::string other = alone.line;
  if (const std::size_t output = other.find("out/"); output != std::string::npos) other.insert(output + 4, "other-");
  const Command both{"Two of `-j1` at once", alone.line + " & " + other + "; wait $!"};
  bench.compare(
      {{alone, {"`-j2`", "./flipbook " + job + " -j2"}, times + " or more"}, {both, {"one", alone.line}, "none"}},
      rounds);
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
  on_two_cores(bench, "`solve`, FFO 45", "solve ffo45.obf", "1.6", 3);
  on_two_cores(bench, "`solve`, 3 games", "solve --columns theoretical wthor/WTH_2004.wtb --game 1-3", "1.6", 3);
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
  on_two_cores(bench, "Writing .bz2", years("bz2", part), "1.7", 4);
  on_two_cores(bench, "Writing .xz", years("xz", part), "1.7", 4);
  for (const std::string extension : {"gz", "bz2", "xz", "zst"}) {
    run(fmt::format("./flipbook select wthor --split-by year -o '{0}/{{year}}.ggf.{0}'", extension));
    on_two_cores(bench, "`check`, a folder of ." + extension, "check " + extension, "1.7");
  }
  run("./flipbook convert " + part + " --to ggf | bzip2 >games.ggf.bz2");
  on_two_cores(bench, "`check`, one .bz2", "check games.ggf.bz2", "1.7");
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

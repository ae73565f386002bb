// Ten times the input should take ten times as long, and no more memory.

#include "tests/bench/benchmark/bench.h"

namespace flipbook::bench {

void scale_group(const Bench& bench) {
  const auto compare = [&](const std::string& name, const auto& line_for) {
    const auto job = [&](int times) {
      return Command{fmt::format("{}, {} archives", name, times * bench.sizes().archives), line_for(times)};
    };
    bench.compare(job(10), job(1), 2);
  };
  for (const std::string job : {"check", "score", "convert --to ggf"})
    compare('`' + job + '`', [&](int times) { return "./flipbook " + job + repeated(bench.archives(), times); });
  compare("`score` on a pipe",
          [&](int times) { return "cat" + repeated(' ' + bench.archives_as("txt"), times) + " | ./flipbook score"; });
}

}  // namespace flipbook::bench

// Comparing, merging and editing whole archives.

#include "tests/bench/benchmark/bench.h"

namespace flipbook::bench {

void archive_group(const Bench& bench) {
  for (const int times : {1, bench.sizes().archives}) {
    const std::string file = fmt::format("archive-{}.wtb", times);
    run(fmt::format("./flipbook convert -q{} -o {} 2>/dev/null", repeated(" wthor", times), file));
    const Command check{"`check` on both", fmt::format("./flipbook check -q {0} {0}", file)};
    bench.compare(
        {fmt::format("`diff`, {} and {} archives", times, times), fmt::format("./flipbook diff {0} {0}", file)}, check,
        3);
    bench.compare({fmt::format("`merge`, {} and {} archives", times, times),
                   fmt::format("./flipbook merge {0} {0} -o out/WTH_2000.wtb", file)},
                  check, 3);
  }
  bench.compare({"`edit --set`", "./flipbook edit --set site=Lyon --to ggf" + bench.archives()},
                {"`convert`", "./flipbook convert --to ggf" + bench.archives()}, 3);
}

}  // namespace flipbook::bench

// Reading and writing each format, beside a checksum of the same bytes.

#include "tests/bench/benchmark/bench.h"

namespace flipbook::bench {

void formats_group(const Bench& bench) {
  for (const std::string format : {"ggf", "pgn", "sgf", "xml", "jsonl", "csv"}) {
    const std::string file = bench.archives_as(format);
    const Command checksum{"`md5sum`", "md5sum " + file};
    const Command reading{"`check -j1` on " + format, "./flipbook check -j1 " + file};
    const Command writing{"`convert -j1` to " + format,
                          "./flipbook convert -j1 -o out/games." + format + bench.archives()};
    bench.compare({{reading, checksum}, {writing, checksum}}, 3);
    fs::remove(file);
  }
}

}  // namespace flipbook::bench

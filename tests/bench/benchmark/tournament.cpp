// An event against its results list, and the comparison of very many games with each other.

#include "tests/bench/benchmark/bench.h"

namespace flipbook::bench {

void tournament_group(const Bench& bench) {
  // The findings that these runs are expected to have give exit code 1.
  const std::string tolerant = " || [ $? = 1 ]";
  run("./flipbook select wthor/WTH_2018.wtb --event 'World Championship' -o championship.pgn");
  bench.compare({"`check --results`, 525 games",
                 "./flipbook check -q championship.pgn --results elo/20181010_WOC_2018.ELO" + tolerant},
                {"`--version`", "./flipbook --version" + tolerant});
  run("mkdir -p event; cp championship.pgn elo/20181010_WOC_2018.ELO wthor/WTHOR.* event");
  if (!bench.is_beside_released())
    bench.compare({"`review`, the same event", "./flipbook review event" + tolerant},
                  {"`--version`", "./flipbook --version" + tolerant});
  const auto event_of = [&](int games) {
    const std::string file = fmt::format("event-{}.csv", games);
    // Each game has two names of its own, spelt from its number, and nothing but its opening in common with another.
    run(fmt::format(
        R"(./flipbook score wthor wthor wthor wthor --no-header --columns transcript | awk 'function name(n, s, i) {{ for (i = 0; i < 9; ++i) {{ n = (n * 16807 + 11) % 2147483647; s = s sprintf("%c", 97 + n % 26) }} return s }} BEGIN {{ print "Round,Black,White,Moves" }} NR <= {} {{ print 1 "," name(2 * NR) "," name(2 * NR + 1) "," $0 }}' >{})",
        games, file));
    return Command{fmt::format("`check --tournament`, {} games", games),
                   "./flipbook check -q --tournament " + file + tolerant};
  };
  bench.compare(event_of(40'000 * bench.sizes().archives), event_of(4'000 * bench.sizes().archives), 2);
}

}  // namespace flipbook::bench

// Random games, the opening book and the Python module. docs/performance.md says what PYTHON and OTHELLO_GPT name.

#include <fstream>

#include "tests/bench/benchmark/bench.h"

namespace flipbook::bench {
namespace {

/// Times one statement, without the interpreter's start and the imports.
Command timed_python(const std::string& name, const std::string& imports, const std::string& statement) {
  static int scripts = 0;
  const std::string script = fmt::format("script_{}.py", ++scripts);
  std::ofstream(script) << "import time\n"
                        << imports << "\nstart = time.perf_counter()\n"
                        << statement << "\nopen('python-seconds', 'w').write(str(time.perf_counter() - start))\n";
  return {.name = name, .line = program_in("PYTHON").string() + ' ' + script, .seconds_file = "python-seconds"};
}

void compare_generators(const Bench& bench) {
  const auto ours = [](int games) {
    return Command{fmt::format("`generate -j1`, {} games", games),
                   fmt::format("./flipbook generate {} -j1 -o out/random.npy", games)};
  };
  if (const fs::path repository = program_in("OTHELLO_GPT"); !repository.empty()) {
    bench.compare(
        timed_python("OthelloGPT's generator, 100 games",
                     fmt::format("import sys; sys.path.insert(0, '{}'); from data.othello import get_ood_game",
                                 repository.string()),
                     "games = [get_ood_game(i) for i in range(100)]"),
        ours(1'000'000), 3);
  }
  if (std::system((program_in("PYTHON").string() + " -c 'import creversi' 2>/dev/null").c_str()) != 0) return;
  bench.compare(timed_python("creversi, 10000 games", "import creversi, random", R"(for _ in range(10000):
    board, game = creversi.Board(), []
    while not board.is_game_over():
        game.append(random.choice(list(board.legal_moves)))
        board.move(game[-1]))"),
                ours(1'000'000), 3);
}

}  // namespace

void programmers_group(const Bench& bench) {
  const std::string generate = fmt::format("./flipbook generate {} -j1 -o ", 124'106 * bench.sizes().archives);
  run(generate + "random.npy");
  const Command check{"`check -j1`", "./flipbook check -j1" + bench.archives()};
  bench.compare({{{"`generate -j1` to .npy", generate + "out/random.npy"}, check},
                 {{"`check -j1` on that .npy", "./flipbook check -j1 random.npy"}, check}});
  bench.compare({"`stats --depth 20 --min-games 20`, one archive", "./flipbook stats wthor --depth 20 --min-games 20"},
                {"`stats --tree f5`", "./flipbook stats wthor --tree f5"});
  if (program_in("PYTHON").empty()) return fmt::print("| Set PYTHON to one with flipbook and pandas | | | | | |\n");
  const std::string imports = "import flipbook, numpy, pandas, subprocess";
  bench.compare(
      timed_python("`flipbook.score` into pandas, one archive", imports,
                   "frame = pandas.DataFrame(flipbook.score('wthor'))"),
      timed_python(
          "the program's CSV into pandas", imports,
          "subprocess.run('./flipbook score wthor -o out/a.csv'.split()); frame = pandas.read_csv('out/a.csv')"),
      5);
  bench.compare(timed_python("`flipbook.positions`, one archive", imports, "rows = flipbook.positions('wthor')"),
                {"the program's .npy", "./flipbook positions wthor -o out/rows.npy"}, 5);
  compare_generators(bench);
}

}  // namespace flipbook::bench

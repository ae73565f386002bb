// The five conversions that Edax has too.

#include "tests/bench/benchmark/bench.h"

namespace flipbook::bench {

void edax_group(const Bench& bench) {
  const fs::path edax = program_in("EDAX");
  if (edax.empty()) return fmt::print("| Set EDAX to its program to compare | | | | | |\n");
  // Edax reads its commands from standard input, finds its weights beside itself, and appends to its output.
  const auto converting = [&](const std::string& from, const std::string& to) {
    return fmt::format("here=$PWD; cd '{}'; echo \"{}\" | '{}'", edax.parent_path().string(),
                       from.empty() ? "" : fmt::format("base convert $here/{} $here/{}", from, to), edax.string());
  };
  fs::create_directory("one");
  run("./flipbook convert wthor -o one/all.wtb");
  for (const std::string format : {"txt", "ggf"}) run(converting("one/all.wtb", "one/all." + format));
  // Edax garbles some games in its own PGN, which flipbook then reports.
  run("./flipbook convert one/all.wtb -o one/all.pgn");
  double start_up = run(converting("", "")).seconds;
  for (int round = 1; round < 5; ++round) start_up = std::min(start_up, run(converting("", "")).seconds);
  for (const auto& [from, to] :
       {std::pair{"wtb", "txt"}, {"wtb", "ggf"}, {"txt", "ggf"}, {"ggf", "txt"}, {"pgn", "txt"}}) {
    const std::string in = fmt::format("one/all.{}", from);
    const std::string out = fmt::format("out/all.{}", to);
    bench.compare({fmt::format("Edax, {} to {}", from, to), converting(in, out), start_up},
                  {"`convert`", fmt::format("./flipbook convert {} -o {}", in, out)}, 5);
  }
  fs::remove_all("one");
}

}  // namespace flipbook::bench

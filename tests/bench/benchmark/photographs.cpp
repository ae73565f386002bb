// How well and how quickly pictures are read. PAINTER names a Python that can run tests/training/pictures.

#include <fstream>

#include "tests/bench/benchmark/bench.h"

namespace flipbook::bench {
namespace {

struct Outcomes {
  int exact = 0;
  /// With an error, which may be `unsure-reading`.
  int reported = 0;
  int wrong = 0;
  int missed = 0;
};

/// Every `step`th game of the archive. Returns each as it is written, with any slip.
std::vector<std::string> paint(const std::string& kind, int count, int step) {
  run(fmt::format("./flipbook select wthor --status ok --shard 1/{} --to text -q | sed -n '1,{}s/^/{} /p' >{}.txt",
                  step, count, kind, kind));
  fs::create_directory(kind);
  run(fmt::format("{} -B {}/tests/training/pictures/photograph.py digits {} 30 <{}.txt >written.txt",
                  program_in("PAINTER").string(), FLIPBOOK_SOURCE_DIR, kind, kind));
  std::vector<std::string> games;
  std::ifstream file("written.txt");
  for (std::string game; file >> game;) games.push_back(game);
  return games;
}

Outcomes read_all(const std::string& kind, const std::vector<std::string>& games) {
  run(fmt::format("./flipbook score -q --no-header --columns source,status,transcript {} | sed 's/$/-/' >read.tsv",
                  kind));
  Outcomes outcomes;
  std::ifstream rows("read.tsv");
  for (std::string source, status, moves; rows >> source >> status >> moves;) {
    const bool is_true = moves == games.at(std::stoul(source.substr(kind.size() + 1)) - 1) + '-';
    ++(status != "ok" && status != "unfinished" ? outcomes.reported : is_true ? outcomes.exact : outcomes.wrong);
  }
  outcomes.missed = static_cast<int>(games.size()) - outcomes.exact - outcomes.reported - outcomes.wrong;
  return outcomes;
}

}  // namespace

void photographs_group(const Bench& bench) {
  if (program_in("PAINTER").empty())
    return fmt::print("| Set PAINTER to a Python with OpenCV and Pillow | | | | | |\n");
  paint("large", 1, 1);
  bench.compare({"`check`, 12 megapixels", "./flipbook check large/0001.jpg || [ $? = 1 ]"},
                {"`djpeg`", "djpeg large/0001.jpg || [ $? = 1 ]"});
  fmt::print(
      "\n| Pictures | Count | The game as written | Reported | Another game | Not found "
      "|\n|---|--:|--:|--:|--:|--:|\n");
  for (const auto& [kind, count, step] : {std::tuple("sheet", 50, 241),
                                          {"slip", 20, 601},
                                          {"form", 20, 599},
                                          {"form-slip", 10, 1193},
                                          {"squared", 10, 1187},
                                          {"squared-slip", 5, 2399},
                                          {"diagram", 10, 1201}}) {
    const std::vector<std::string> games = paint(kind, count * bench.sizes().archives, step);
    const auto [exact, reported, wrong, missed] = read_all(kind, games);
    fmt::print("| {} | {} | {} | {} | {} | {} |\n", kind, games.size(), exact, reported, wrong, missed);
  }
}

}  // namespace flipbook::bench

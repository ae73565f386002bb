// Jobs that hold their games against each other. Ten times the input may take at most 15 times as long.

#include <fstream>
#include <random>

#include "tests/bench/benchmark/bench.h"

namespace flipbook::bench {
namespace {

/// Real games under made-up names.
class MadeUpGames {
 public:
  MadeUpGames() {
    run("./flipbook score wthor --no-header --columns transcript,black_score | awk 'length($1) == 120' >played.tsv");
    std::ifstream played("played.tsv");
    for (Played game; played >> game.moves >> game.score;) games_.push_back(game);
  }

  static constexpr std::string_view headings = "Black,White,Result,Date,Moves\n";

  std::string result(int number) const { return fmt::format("{}-{}", game(number).score, 64 - game(number).score); }
  std::string line(int number, const std::string& players, int year = 2025) const {
    return fmt::format("{},{},{},{}\n", players, result(number), year, game(number).moves);
  }

 private:
  struct Played {
    std::string moves;
    int score = 0;
  };

  const Played& game(int number) const { return games_[static_cast<std::size_t>(number) % games_.size()]; }

  std::vector<Played> games_;
};

std::string made_up_word(unsigned seed, int syllables) {
  constexpr std::string_view consonants = "bdfghjklmnprstvwz";
  constexpr std::string_view vowels = "aeiou";
  std::minstd_rand random(seed * 2654435761U);
  std::string word;
  while (syllables-- > 0) (word += consonants[random() % consonants.size()]) += vowels[random() % vowels.size()];
  return word;
}

/// Surnames differ, and first names are shared, as real ones are.
std::string two_strangers(int game) {
  constexpr unsigned first_names = 400;
  const auto name = [](unsigned number) {
    return made_up_word(number, 4) + ' ' + made_up_word(number % first_names, 3);
  };
  return name(2 * static_cast<unsigned>(game)) + ',' + name(2 * static_cast<unsigned>(game) + 1);
}

std::string two_engines(int game) { return game % 2 == 0 ? "Ash,Birch" : "Birch,Ash"; }

template <class LineOf>
void write_table(const std::string& path, std::string_view headings, int count, LineOf line_of) {
  std::ofstream file(path);
  file << headings;
  for (int number = 0; number < count; ++number) file << line_of(number);
}

std::string new_folder() {
  static int folders = 0;
  std::string folder = fmt::format("growth-{}/", ++folders);
  fs::create_directory(folder);
  return folder;
}

/// `prepare` fills a folder for a size, and gives the arguments.
template <class Prepare>
void compare_sizes(const Bench& bench, const std::string& name, int size, Prepare prepare) {
  const auto job = [&](int count) {
    const std::string folder = new_folder();
    // Findings and differences give exit code 1.
    return Command{fmt::format(fmt::runtime(name), count), prepare(folder, count) + " -j1 || [ $? = 1 ]"};
  };
  bench.compare(job(10 * size), job(size), 3);
}

}  // namespace

void growth_group(const Bench& bench) {
  const MadeUpGames games;
  const auto write_games = [&](const std::string& path, int count, auto players, int first = 0, int year = 2025) {
    write_table(path, MadeUpGames::headings, count,
                [&](int game) { return games.line(first + game, players(first + game), year); });
    return path;
  };
  const auto write_match = [&](const std::string& folder, int count) {
    write_games(folder + "games.csv", count, two_engines);
    write_table(folder + "list.csv", "Black,White,Result\n", count,
                [&](int game) { return two_engines(game) + ',' + games.result(game) + '\n'; });
    return folder;
  };
  compare_sizes(bench, "`--results`, a match of {} games", 10'000, [&](const std::string& folder, int count) {
    return fmt::format("./flipbook check -q {0}games.csv --results {0}list.csv", write_match(folder, count));
  });
  compare_sizes(bench, "`--results`, {} opponents of other names", 1500, [&](const std::string& folder, int count) {
    for (const unsigned first : {0U, static_cast<unsigned>(count)}) {
      write_table(folder + (first == 0 ? "games.csv" : "list.csv"), "Round," + std::string(MadeUpGames::headings),
                  count, [&](int game) {
                    const std::string opponent = made_up_word(first + static_cast<unsigned>(game), 6);
                    return fmt::format("{},{}", game + 1, games.line(game, "Ash," + opponent));
                  });
    }
    return fmt::format("./flipbook check -q {0}games.csv --results {0}list.csv", folder);
  });
  compare_sizes(bench, "`review`, a match of {} games", 1000, [&](const std::string& folder, int count) {
    return "./flipbook review " + write_match(folder, count);
  });
  for (const bool is_match : {false, true}) {
    compare_sizes(bench, is_match ? "`merge`, {} files of one pair" : "`merge`, {} files", 500,
                  [&](const std::string& folder, int count) {
                    for (int file = 0; file < count; ++file)
                      write_games(fmt::format("{}{}.csv", folder, file), 10, is_match ? two_engines : two_strangers,
                                  10 * file);
                    return fmt::format("./flipbook merge {}* -o out/all.txt", folder);
                  });
  }
  compare_sizes(bench, "`diff`, one pair's {} games in two years", 6000, [&](const std::string& folder, int count) {
    return fmt::format("./flipbook diff {} {}", write_games(folder + "old.csv", count, two_engines, 0, 2024),
                       write_games(folder + "new.csv", count, two_engines, count));
  });
  compare_sizes(bench, "`players`, {} names", 5000, [&](const std::string& folder, int count) {
    return "./flipbook players " + write_games(folder + "games.csv", count / 2, two_strangers);
  });
  compare_sizes(bench, "`--results` on a pipe of {} games", 50'000, [&](const std::string& folder, int count) {
    // Only the event's own games are kept, so any memory that grows is the pipe's.
    return fmt::format("cat {} {}games.csv | ./flipbook check -q --year 2025 --results {}list.csv",
                       write_games(folder + "others.csv", count, two_engines, 0, 2024), write_match(folder, 100),
                       folder);
  });
  run("xz -dc elo/1977-2020.tar.xz >lists.tar");
  bench.compare({"`standings`, 6,516 results files", "./flipbook standings -j1 lists.tar || [ $? = 1 ]"},
                {"`md5sum`", "md5sum lists.tar || [ $? = 1 ]"}, 5);
}

}  // namespace flipbook::bench

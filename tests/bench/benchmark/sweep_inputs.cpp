#include "tests/bench/benchmark/sweep_inputs.h"

#include <fstream>
#include <map>
#include <random>

#include "core/base/text.h"
#include "core/query/column.h"
#include "core/rules/board.h"

namespace flipbook::bench {
namespace {

constexpr int discs_on_board = 64;

std::vector<SampleGame> archive_games(int count) {
  std::vector<SampleGame> games;
  for (const std::string& line : printed_by("./flipbook score wthor --year 1995-2020 --status ok --no-header --columns "
                                            "black,white,black_score,transcript,date,event")) {
    if (std::ssize(games) == count) break;
    std::string_view rest = line;
    const auto next = [&] { return std::string(take_until(rest, '\t')); };
    SampleGame game{next(), next(), std::stoi(next()), next(), next()};
    game.header = fmt::format(R"("{}","{}",{}-{},{},"{}")", game.black, game.white, game.black_score,
                              discs_on_board - game.black_score, game.header, rest);
    games.push_back(std::move(game));
  }
  return games;
}

/// Calls `visit(is_black, column, row)` for each move. After an illegal one, the players just take turns.
template <class Visit>
void for_each_sample_move(const SampleGame& game, Visit visit) {
  Position position = Position::start();
  bool is_black = true;
  bool is_legal = true;
  for (std::size_t at = 0; at < game.moves.size(); at += 2, is_black = !is_black) {
    const int column = game.moves[at] - 'a';
    const int row = game.moves[at + 1] - '1';
    const Square move = Square::at(column, row);
    if (is_legal && position.legal_moves() == 0) position = position.passed(), is_black = !is_black;
    is_legal = is_legal && (position.legal_moves() >> move.index() & 1) != 0;
    if (is_legal) position = position.after(move, position.flips(move));
    visit(is_black, column, row);
  }
}

/// Each move, by a pattern with the places {colour}, {sign}, {square}, {index}, {column} and {row}.
std::string spelt_moves(const SampleGame& game, std::string_view pattern) {
  std::string text;
  for_each_sample_move(game, [&](bool is_black, int column, int row) {
    text += fmt::format(fmt::runtime(pattern), fmt::arg("colour", is_black ? "black" : "white"),
                        fmt::arg("sign", is_black ? '+' : '-'), fmt::arg("square", to_string(Square::at(column, row))),
                        fmt::arg("index", 8 * row + column), fmt::arg("column", column + 1), fmt::arg("row", row + 1));
  });
  return text;
}

using Maker = std::function<void(const Sample& sample, const std::string& path)>;

Maker game_by_game(std::string (*text_of)(const SampleGame&)) {
  return [text_of](const Sample& sample, const std::string& path) {
    std::ofstream file(path);
    for (const SampleGame& game : sample.games) file << text_of(game);
  };
}

Maker by_positions(const std::string& style) {
  return [style](const Sample& sample, const std::string& path) {
    attempt(fmt::format("./flipbook positions {} --keep-invalid --empties 20,55 --format {} -o {}", sample.table(),
                        style, path),
            "/dev/null");
  };
}

void make_boards(const Sample& sample, const std::string& path) {
  std::ofstream file(path);
  for (const std::string& line : printed_by("./flipbook score -q --no-header --columns board " + sample.table()))
    file << line.substr(0, discs_on_board) << "\nBlack to move\n\n";
}

/// Each game is a large file of its own, so only some are made.
void make_wzebra_files(const Sample& sample, const std::string& folder) {
  constexpr std::size_t games_for_file = 100;
  constexpr std::size_t header_bytes = 1356;
  constexpr std::size_t ply_bytes = 233;
  constexpr std::size_t move_offset = 4;
  fs::create_directory(folder);
  for (std::size_t game = 0; game < sample.games.size(); game += games_for_file) {
    std::string bytes = "WZebra Revision 1.5";
    bytes.resize(header_bytes);
    for_each_sample_move(sample.games[game], [&](bool /*is_black*/, int column, int row) {
      std::string ply(ply_bytes, '\0');
      ply[move_offset] = static_cast<char>(10 * (row + 1) + column + 1);
      bytes += ply;
    });
    std::ofstream(fmt::format("{}/{}.wzg", folder, game)) << bytes;
  }
}

/// The real events, whatever the sample's games are like.
void copy_flipthedisc_files(const Sample& sample, const std::string& folder) {
  constexpr std::size_t games_for_copy = 300;
  fs::create_directory(folder);
  for (std::size_t game = 0; game < sample.games.size(); game += games_for_copy) {
    for (const fs::directory_entry& event : fs::directory_iterator("flipthedisc"))
      fs::copy(event, fmt::format("{}/{}-{}", folder, game, event.path().filename().string()));
  }
}

void make_papp_results(const Sample& sample, const std::string& path) {
  std::ofstream file(path);
  std::map<std::string, std::size_t> ids;
  const auto player = [&](const std::string& name) {
    const std::size_t id = ids.try_emplace(name, ids.size() + 1).first->second;
    return fmt::format("{} ({})", name.substr(0, name.find('(')), id);
  };
  for (const SampleGame& game : sample.games) {
    file << "1  " << player(game.black) << " -- " << player(game.white) << ' ' << game.black_score << '/'
         << discs_on_board - game.black_score << '\n';
  }
}

/// For the formats that the program does not write.
Maker maker_of(std::string_view format) {
  const std::map<std::string_view, Maker> makers{
      {"positions", by_positions("tsv")},
      {"npy-positions", by_positions("npy")},
      {"board", make_boards},
      {"wzebra", make_wzebra_files},
      {"flipthedisc", copy_flipthedisc_files},
      {"papp", make_papp_results},
      {"numbers", game_by_game([](const SampleGame& game) { return spelt_moves(game, "{index} ") + '\n'; })},
      {"gtp", game_by_game([](const SampleGame& game) {
         return "clear_board\n" + spelt_moves(game, "play {colour} {square}\n");
       })},
      {"ios", game_by_game([](const SampleGame& game) {
         return fmt::format("805000000 e Ash {} ( 15 0 2) Birch {} ( 15 0 2) {} +0\n", game.black_score,
                            discs_on_board - game.black_score, spelt_moves(game, "{sign}{column}{row}"));
       })},
  };
  const auto found = makers.find(format);
  return found == makers.end() ? nullptr : found->second;
}

}  // namespace

std::vector<std::string> lines_of(const std::string& path) {
  std::vector<std::string> lines;
  std::ifstream file(path);
  for (std::string line; std::getline(file, line);) lines.push_back(line);
  return lines;
}

std::vector<std::string> printed_by(const std::string& command) {
  attempt(command, "printed");
  return lines_of("printed");
}

std::optional<std::string> Sample::in_format(const Format& format) const {
  // WTHOR keeps its names beside its games, so each format has a folder.
  const std::string own_folder = fmt::format("{}{}", folder, format.name);
  fs::create_directory(own_folder);
  const std::string path = fmt::format("{}/games{}{}", own_folder, format.can_write() ? "." : "",
                                       format.can_write() ? format.usual_extension() : "");
  if (!format.can_write()) {
    const Maker make = maker_of(format.name);
    if (make) make(*this, path);
    return known_if(fs::exists(path), path);
  }
  attempt(fmt::format("./flipbook convert --keep-invalid {} --to {} -o {}", table(), format.name, path), "/dev/null");
  // A format may refuse such games. Those that it takes by chance are no sample.
  const std::vector<std::string> rows = printed_by("./flipbook score -q --columns game " + path);
  return known_if(2 * rows.size() > games.size(), path);
}

std::string Sample::as_event() const {
  std::string event = folder + "event";
  if (!fs::create_directory(event)) return event;
  fs::copy(table(), event);
  std::ofstream list(event + "/list.csv");
  list << "Black,White,Result,Date,Event\n";
  for (const SampleGame& game : games) list << game.header << '\n';
  return event;
}

std::vector<Sample> samples_of(int count) {
  constexpr std::size_t short_moves = 8;
  const std::vector<SampleGame> games = archive_games(count);
  std::vector<Sample> samples;
  const auto add = [&](std::string_view kind, const std::function<void(std::string&)>& change) {
    Sample& sample = samples.emplace_back(
        Sample{fmt::format("{} {} games", games.size(), kind), fmt::format("sweep-{}-{}/", kind, count), games});
    fs::create_directory(sample.folder);
    std::ofstream table(sample.table());
    table << "Black,White,Result,Date,Event,Moves\n";
    for (SampleGame& game : sample.games) {
      change(game.moves);
      table << game.header << ',' << game.moves << '\n';
    }
  };
  std::mt19937 random(count);
  add("sound", [](std::string& /*moves*/) {});
  add("faulty", [&](std::string& moves) {
    const std::size_t at = 2 * (random() % (moves.size() / 2));
    moves.replace(at, 2, to_string(Square::from_index(static_cast<int>(random() % discs_on_board))));
  });
  samples.back().is_faulty = true;
  add("short", [&](std::string& moves) { moves.resize(2 * short_moves); });
  return samples;
}

}  // namespace flipbook::bench

#include "formats/records/wthor/wthor_year.h"

#include <fmt/format.h>

#include <deque>

#include "core/analysis/endgame.h"
#include "core/base/wording.h"
#include "core/replay/replay.h"
#include "formats/packing/whole_file.h"
#include "formats/system/failure.h"
#include "formats/system/output.h"
#include "formats/system/task_queue.h"

namespace flipbook {
namespace {

/// A game takes about a second, and nobody has asked for the wait.
constexpr std::size_t most_solved_unasked = 200;
constexpr char unknown_score = static_cast<char>(Theoretical::unknown);

std::size_t moves_hash(std::string_view game) {
  return std::hash<std::string_view>{}(game.substr(WthorLayout::moves_offset));
}

/// For an 8×8 game that stops before that depth, the format has the recorded score.
char solved_score(std::string_view bytes, int empties) {
  const int factor = WthorLayout::of(8).row_factor;
  std::vector<Square> moves;
  for (const char code : bytes.substr(WthorLayout::moves_offset)) {
    if (code != 0) moves.push_back(Square::at(code % factor - 1, code / factor - 1));
  }
  const Record record{.moves = moves};
  const Verdict verdict = replay_one(record);
  if (!verdict.is_sound() || why_unsolvable({record, verdict}, empties)) return bytes[WthorLayout::score_offset];
  Solver solver;
  return static_cast<char>(theoretical_of({record, verdict}, empties, solver).score);
}

}  // namespace

WthorYear::WthorYear(WthorHeader header, std::string path, bool is_input, bool solves_all)
    : header_(header),
      layout_(WthorLayout::of(header.board_size)),
      path_(std::move(path)),
      is_input_(is_input),
      most_solved_(solves_all ? ~std::size_t{0} : most_solved_unasked) {
  if (!path_.empty() && os::status_of(path_).is_regular()) read_old_file();
}

void WthorYear::read_old_file() {
  const std::string bytes = read_whole_file(path_).bytes;
  if (bytes.size() < WthorHeader::bytes || wthor_format.recognise({bytes, path_, true}) != 0) return;
  const WthorHeader old = WthorHeader::parse(bytes);
  had_year_ = old.year != 0 && old.games > 0;
  if (old.year == header_.year && is_input_) old_header_ = bytes.substr(0, WthorHeader::bytes);
  if (is_input_) return;
  // A game of another year is another game, and so can never be crossed off.
  const std::size_t salt = old.year == header_.year || old.year == 0 ? 0 : 1;
  const std::size_t game_bytes = WthorLayout::of(old.board_size).game_bytes();
  for (std::size_t at = WthorHeader::bytes; at + game_bytes <= bytes.size(); at += game_bytes) {
    const std::string_view game = std::string_view(bytes).substr(at, game_bytes);
    old_games_.emplace(moves_hash(game) + salt, Players{read_u16(&game[2]), read_u16(&game[4])});
  }
}

void WthorYear::forget_year() {
  if (had_year_)
    throw Failure(path_ +
                  " holds one year, and these games are of several, so nothing is written; with --to wthor, a "
                  "directory gets a file for each");
  header_.year = 0;
}

/// One of its players may have been corrected.
void WthorYear::cross_off(std::string_view game) {
  const auto fits = [](std::uint16_t old, const char* now) { return old == 0 || old == read_u16(now); };
  const auto [first, last] = old_games_.equal_range(moves_hash(game));
  const auto found = std::find_if(first, last, [&](const auto& old) {
    return fits(old.second.black, &game[2]) || fits(old.second.white, &game[4]);
  });
  if (found != last) old_games_.erase(found);
}

void WthorYear::add(std::string_view game, std::uint8_t theoretical_empties) {
  if (!old_games_.empty()) cross_off(game);
  ++header_.games;
  without_result_ += game[WthorLayout::score_offset] == unknown_score ? 1 : 0;
  const bool is_solved = game[WthorLayout::theoretical_offset] != unknown_score;
  if (is_solved && header_.theoretical_empties == 0) header_.theoretical_empties = theoretical_empties;
  if (is_solved && header_.theoretical_empties == theoretical_empties) return games_.append(game);
  if (unsolved_count_++ < most_solved_) unsolved_.emplace_back(game);
  if (!is_solved) return games_.append(game);
  losses_.add(Aspects{{}, {Aspect::theoretical}});
  games_.append(std::string(game).replace(WthorLayout::theoretical_offset, 1, 1, unknown_score));
}

/// Other programs take no byte for "unknown", so either every game of a file is solved, at one depth, or none is.
void WthorYear::settle_depth(int threads) {
  if (header_.theoretical_empties == 0) header_.theoretical_empties = unsolved_empties;
  if (header_.theoretical_empties == unsolved_empties || unsolved_count_ == 0) return;
  if (unsolved_count_ <= most_solved_ && layout_.size == 8 && without_result_ == 0 &&
      header_.theoretical_empties <= usual_wthor_empties) {
    solved_.resize(unsolved_.size());
    std::deque<std::future<void>> results;
    TaskQueue tasks;
    for (std::size_t i = 0; i < unsolved_.size(); ++i) {
      const auto solve = [this, i] { solved_[i] = solved_score(unsolved_[i], header_.theoretical_empties); };
      results.push_back(tasks.add(std::packaged_task<void()>(solve), threads));
    }
    for (std::future<void>& result : results) tasks.finish(result);
    return;
  }
  if (is_input_) {
    throw Failure(
        fmt::format("{} has a theoretical score for every game, and {} would have none; "
                    "'convert --solve --empties {}' works them out",
                    path_, counted(unsolved_count_, "game"), header_.theoretical_empties));
  }
  for (std::uint64_t game = unsolved_count_; game < header_.games; ++game)
    losses_.add(Aspects{{}, {Aspect::theoretical}});
  header_.theoretical_empties = unsolved_empties;
}

void WthorYear::fill_scores(std::span<char> game, std::size_t& unsolved) {
  char& score = game[WthorLayout::score_offset];
  char& theoretical = game[WthorLayout::theoretical_offset];
  if (score == unknown_score) {
    score = layout_.drawn_score();
    theoretical = layout_.no_result_mark();
  } else if (header_.theoretical_empties == unsolved_empties) {
    theoretical = score;
  } else if (theoretical == unknown_score) {
    theoretical = solved_.at(unsolved++);
  }
}

void WthorYear::write(Output& output, int threads) {
  if (!old_games_.empty()) {
    throw Failure(
        fmt::format("{} would lose {} of its games, so nothing is written; to add to it, give it as an input too, "
                    "and to replace it, remove it first",
                    path_, old_games_.size()));
  }
  settle_depth(threads);
  if (without_result_ > 0 && header_.theoretical_empties != unsolved_empties)
    throw Failure(fmt::format("{} cannot hold a game without a result among solved games", output.name()));
  const std::string header = header_.encoded();
  const bool is_as_before = !old_header_.empty() && WthorHeader::parse(old_header_).says_the_same(header_);
  output.write(is_as_before ? old_header_ : header);
  constexpr std::size_t games_at_once = 1024;
  std::string piece(games_at_once * layout_.game_bytes(), '\0');
  std::size_t unsolved = 0;
  for (std::uint64_t offset = 0; offset < games_.size(); offset += piece.size()) {
    const std::size_t got = games_.read_at(offset, piece.data(), piece.size());
    for (std::size_t at = 0; at < got && (unsolved_count_ > 0 || without_result_ > 0); at += layout_.game_bytes())
      fill_scores(std::span(piece).subspan(at, layout_.game_bytes()), unsolved);
    output.write(std::string_view(piece).substr(0, got));
  }
}

}  // namespace flipbook

#include "formats/records/wthor/wthor_sink.h"

#include <fmt/format.h>

#include <deque>
#include <filesystem>
#include <fstream>
#include <map>

#include "core/record/date.h"
#include "core/replay/outcome.h"
#include "core/text.h"
#include "formats/io/failure.h"
#include "formats/io/output.h"
#include "formats/io/spool.h"
#include "formats/io/walker.h"
#include "formats/records/syntax/vocabulary.h"
#include "formats/records/wthor/wthor_name_index.h"

namespace flipbook {
namespace {

constexpr std::uint8_t usual_theoretical_empties = 24;

/// What comes before a drafted game's bytes and its three names.
struct Draft {
  std::uint16_t year;
  std::uint8_t board_size;
  std::uint8_t theoretical_empties;
  std::array<std::uint16_t, 3> name_bytes;
  /// If not, nothing follows.
  bool is_played;
  Ending ending;
};

constexpr std::array drafted_names{Field::event, Field::black, Field::white};

std::size_t moves_hash(std::string_view game) {
  return std::hash<std::string_view>{}(game.substr(WthorLayout::moves_offset));
}

std::unordered_set<std::size_t> games_in(const std::string& path, WthorLayout layout) {
  std::unordered_set<std::size_t> games;
  std::ifstream file(path, std::ios::binary);
  file.ignore(WthorHeader::bytes);
  for (std::string game(layout.game_bytes(), '\0'); file.read(game.data(), std::ssize(game));)
    games.insert(moves_hash(game));
  return games;
}

class WthorSink : public GameSink {
 public:
  explicit WthorSink(const std::string& path)
      : is_by_year_(path.ends_with('/') || is_directory(path) ||
                    (!path.empty() && path != "-" && !path.starts_with("/dev/") && extension_of(path).empty())),
        directory_(is_by_year_ ? path + (path.ends_with('/') ? "" : "/") : std::string(directory_of(path))) {
    if (is_by_year_) make_directories(directory_);
    if (!is_by_year_) outputs_.emplace_back(path);
    has_names_files_ = is_by_year_ || outputs_.front().is_file();
    WthorNames names = has_names_files_ ? WthorNames::load(*open_folder(directory_)) : WthorNames{};
    players_.emplace(std::move(names.players));
    events_.emplace(std::move(names.events));
  }

  void add(std::string_view drafts) override {
    while (!drafts.empty()) {
      Draft draft{};
      std::memcpy(&draft, drafts.data(), sizeof draft);
      if (!draft.is_played) {
        drafts.remove_prefix(sizeof draft);
        ++unplayed_;
        continue;
      }
      other_endings_ += draft.ending != Ending::played_out ? 1 : 0;
      std::array<char, WthorLayout::of(10).game_bytes()> game{};
      const std::size_t game_bytes =
          drafts.copy(game.data(), WthorLayout::of(draft.board_size).game_bytes(), sizeof draft);
      drafts.remove_prefix(sizeof draft + game_bytes);
      Aspects lost;
      for (std::size_t i = 0; i < drafted_names.size(); ++i) {
        const std::string_view name = drafts.substr(0, draft.name_bytes.at(i));
        drafts.remove_prefix(name.size());
        const auto [index, is_exact] = (i == 0 ? events_ : players_)->find(name, read_u16(&game.at(2 * i)));
        game.at(2 * i) = static_cast<char>(index & 0xff);
        game.at(2 * i + 1) = static_cast<char>(index >> 8);
        lost.add(Aspect::spelling, !is_exact && has_names_files_);
        lost.add(aspect_of(drafted_names.at(i)), !name.empty() && !has_names_files_);
      }
      Year& year = year_for(draft);
      lost.add(aspect_of(Field::date), year.header.year != draft.year);
      if (static_cast<std::uint8_t>(game[7]) != Theoretical::unknown) {
        if (year.header.theoretical_empties == 0) year.header.theoretical_empties = draft.theoretical_empties;
        const bool fits = year.header.theoretical_empties == draft.theoretical_empties;
        if (!fits) game[7] = static_cast<char>(Theoretical::unknown);
        lost.add(Aspect::theoretical, !fits);
      }
      fill_scores(game[6], game[7], year, lost);
      if (!year.old_games.empty()) year.old_games.erase(moves_hash({game.data(), game_bytes}));
      year.games.append({game.data(), game_bytes});
      ++year.header.games;
      losses_.add(lost);
    }
  }

  std::vector<Output*> finish() override {
    if (years_.empty() && !is_by_year_) year_for({.board_size = 8});
    // The names come first: with only them replaced, the old games still read as they did.
    for (const NameIndex* names : {&*players_, &*events_}) {
      if (!has_names_files_ || !names->has_grown()) continue;
      const NameList& list = names->list();
      outputs_.emplace_front(list.is_missing() ? directory_ + std::string(list.usual_file_name) : list.path)
          .write(names->file());
    }
    for (auto& [key, year] : years_) {
      Output& output = is_by_year_ ? outputs_.emplace_back(path_of(year.header)) : outputs_.back();
      settle_depth(year);
      output.write(year.header.encoded());
      year.games.for_each_piece([&](std::string_view piece) { output.write(piece); });
      output.close();
      replaces_games_ |= output.replaces_file();
    }
    refuse_to_rename_strangers();
    std::vector<Output*> files;
    files.reserve(outputs_.size());
    for (Output& output : outputs_) files.push_back(&output);
    return files;
  }

  Losses losses() const override { return losses_; }
  bool replaces_file() const override { return replaces_games_; }

  std::string unnamed_losses() const override {
    for (const auto& [key, year] : years_) {
      if (!year.old_games.empty())
        return fmt::format("{} would lose {} of its games", path_of(year.header), year.old_games.size());
    }
    return {};
  }

  std::vector<std::string> notes() const override {
    constexpr std::size_t most_shown = 10;
    std::vector<std::string> notes;
    if (losses_[aspect_of(Field::date)] > 0)
      notes.emplace_back("a WTHOR file holds one year; write to a directory to get a file for each");
    if (unplayed_ > 0)
      notes.push_back(fmt::format("WTHOR holds no byes, forfeits or results without moves: left out {}", unplayed_));
    if (other_endings_ > 0) {
      notes.push_back(fmt::format(
          "WTHOR cannot say that a game ended on time, by resignation, agreement or forfeit, or as a win at "
          "32-32: wrote only the score for {}",
          other_endings_));
    }
    if (losses_[Aspect::theoretical] > 0) {
      notes.emplace_back(
          "a WTHOR file has a theoretical score for every game, all of one depth: the real score stands in for those "
          "that are missing; --solve works them out");
    }
    if (!has_names_files_) return notes;
    if (std::string advice = naming_advice(); !advice.empty()) notes.push_back(std::move(advice));
    for (const NameIndex* names : {&*players_, &*events_}) {
      const auto& changes = names->changes();
      for (std::size_t i = 0; i < std::min(changes.size(), most_shown); ++i) {
        notes.push_back(
            fmt::format("WTHOR holds {} Latin-1 characters of a name: wrote {}", names->list().width - 1, changes[i]));
      }
      if (changes.size() > most_shown)
        notes.push_back(fmt::format("and so for {} more names", changes.size() - most_shown));
    }
    return notes;
  }

 private:
  struct Year {
    WthorHeader header;
    Spool games;
    /// Those of the file that this year replaces which have not come again.
    std::unordered_set<std::size_t> old_games;
    std::uint64_t unsolved = 0;
    std::uint64_t without_result = 0;
  };

  /// Replaces a draft's marks for "unknown", which would break other programs.
  static void fill_scores(char& score, char& theoretical, Year& year, Aspects& lost) {
    const WthorLayout layout = WthorLayout::of(year.header.board_size);
    const bool has_result = static_cast<std::uint8_t>(score) != Theoretical::unknown;
    if (!has_result) score = layout.drawn_score();
    if (static_cast<std::uint8_t>(theoretical) != Theoretical::unknown)
      return lost.add(Aspect::exact_result, !has_result);
    theoretical = has_result ? score : layout.no_result_mark();
    year.unsolved += lost.has(Aspect::theoretical) ? 0 : 1;
    year.without_result += has_result ? 0 : 1;
  }

  /// Among solved games, an unsolved one's repeated score passes for a theoretical one.
  void settle_depth(Year& year) {
    if (year.header.theoretical_empties == 0) {
      year.header.theoretical_empties = unsolved_empties;
      return;
    }
    for (; year.unsolved > 0; --year.unsolved) losses_.add(Aspects{{}, {Aspect::theoretical}});
    for (; year.without_result > 0; --year.without_result) losses_.add(Aspects{{}, {Aspect::exact_result}});
  }

  /// Empty if Cassio takes the file's name.
  std::string naming_advice() const {
    if (is_by_year_ || years_.empty() || !ends_ignoring_case(outputs_.back().name(), ".wtb")) return {};
    const std::string ending = fmt::format("{:04}.wtb", years_.begin()->second.header.year);
    if (ends_ignoring_case(outputs_.back().name(), ending)) return {};
    return fmt::format("Cassio refuses a .wtb whose name does not end in the year of its games, as WTH_{} does",
                       ending);
  }

  Year& year_for(const Draft& draft) {
    const auto [entry, is_new] =
        years_.try_emplace(is_by_year_ ? std::pair<int, int>(draft.year, draft.board_size) : std::pair(0, 0));
    WthorHeader& header = entry->second.header;
    if (is_new) header = {.year = draft.year, .board_size = draft.board_size};
    if (is_new && is_by_year_) entry->second.old_games = games_in(path_of(header), WthorLayout::of(draft.board_size));
    if (header.board_size != draft.board_size)
      throw Failure("a WTHOR file holds one size of board; write to a directory instead");
    return entry->second;
  }

  /// New names files would also give their names to any games that lie here without their own.
  void refuse_to_rename_strangers() const {
    if (!has_names_files_ || (!players_->list().is_missing() && !events_->list().is_missing())) return;
    std::error_code ignored;
    for (const auto& entry : std::filesystem::directory_iterator(directory_.empty() ? "." : directory_, ignored)) {
      const std::string name = entry.path().filename();
      const auto is_replaced = [&](const Output& output) { return file_name_of(output.name()) == name; };
      if (format_of_path(name) == &wthor_format && std::none_of(outputs_.begin(), outputs_.end(), is_replaced))
        throw Failure(fmt::format(
            "{}{} has no names files, and new ones would give its games the wrong names; write to another directory",
            directory_, name));
    }
  }

  std::string path_of(const WthorHeader& header) const {
    return fmt::format("{}WTH_{:04}.{}", directory_, header.year, header.board_size == 10 ? "wtd" : "wtb");
  }

  bool is_by_year_;
  std::string directory_;
  bool has_names_files_ = false;
  bool replaces_games_ = false;
  std::optional<NameIndex> players_;
  std::optional<NameIndex> events_;
  std::map<std::pair<int, int>, Year> years_;
  std::deque<Output> outputs_;
  Losses losses_;
  std::uint64_t unplayed_ = 0;
  std::uint64_t other_endings_ = 0;
};

/// A winner without a score gets the whole board. An unknown result is marked for the sink.
int black_score_of(const Game& game, Aspects& lost) {
  const int squares = game.record.shape().squares();
  const Result result = result_as_score(game);
  if (!result.is_known()) return Theoretical::unknown;
  Score score = result.score();
  if (result.form == Result::Form::winner)
    score = {result.winner == Winner::black ? 1 : 0, result.winner == Winner::white ? 1 : 0};
  score = tournament_score({std::min(score.black, squares), std::min(score.white, squares)}, squares);
  Result written = Result::of(score);
  written.ending = game.record.result.ending;
  lost.add(Aspect::exact_result, !states_result(game, written));
  return score.black;
}

}  // namespace

Aspects draft_wthor_game(const Game& game, Buffer& out) {
  const Record& record = game.record;
  if (!record.is_played()) {
    out.repeat('\0', sizeof(Draft));
    return aspects_of(game);
  }
  const WthorLayout layout = WthorLayout::of(record.shape().size);
  const Date date = parse_date(record[Field::date]);
  const bool holds_theoretical =
      record.theoretical.score <= record.shape().squares() && record.theoretical.empties != unsolved_empties;
  const Theoretical theoretical = holds_theoretical ? record.theoretical : Theoretical{};
  Aspects lost;
  lost.add(date.year == 0 || date.year >= 3000 ? aspect_of(Field::date) : Aspect::date_detail,
           date.month != 0 || date.says_more || date.year >= 3000);
  lost.add(Aspect::theoretical, theoretical != record.theoretical && record.theoretical.is_known());
  lost.add(Aspect::theoretical_empties, theoretical.is_known() && theoretical.empties == 0);

  Draft draft{static_cast<std::uint16_t>(date.year < 3000 ? date.year : 0),
              record.shape().size,
              theoretical.empties != 0 ? theoretical.empties : usual_theoretical_empties,
              {},
              true,
              record.result.ending};
  for (std::size_t i = 0; i < drafted_names.size(); ++i)
    draft.name_bytes.at(i) = static_cast<std::uint16_t>(record[drafted_names.at(i)].size());
  out << std::string_view(reinterpret_cast<const char*>(&draft), sizeof draft);

  char* bytes = out.room(layout.game_bytes());
  std::memset(bytes, 0, layout.game_bytes());
  if (record.is_from_wthor) record.text.copy(bytes, 6);
  bytes[6] = static_cast<char>(black_score_of(game, lost));
  bytes[7] = static_cast<char>(theoretical.score);
  const Symmetry symmetry = record.moves.empty() ? Symmetry::identity : opening_symmetry(record.moves[0], layout.size);
  lost.add(Aspect::orientation, symmetry != Symmetry::identity);
  char* next = bytes + WthorLayout::moves_offset;
  for (const Square move : record.moves) {
    const Square square = turned(move, symmetry, layout.size);
    if (!move.is_pass()) *next++ = static_cast<char>(layout.row_factor * (square.row() + 1) + square.column() + 1);
  }
  out.advance_to(bytes + layout.game_bytes());
  for (const Field field : drafted_names) out << record[field];
  return lost;
}

std::unique_ptr<GameSink> open_wthor_sink(const std::string& path) { return std::make_unique<WthorSink>(path); }

}  // namespace flipbook

#include "formats/records/wthor/wthor_sink.h"

#include <fmt/format.h>

#include <deque>
#include <map>

#include "core/base/text.h"
#include "formats/packing/packed_output.h"
#include "formats/records/wthor/wthor_directory.h"
#include "formats/records/wthor/wthor_draft.h"
#include "formats/records/wthor/wthor_name_index.h"
#include "formats/system/failure.h"
#include "formats/system/spool.h"

namespace flipbook {
namespace {

using wthor_drafts::Draft;
using wthor_drafts::drafted_names;

class WthorSink : public GameSink {
 public:
  explicit WthorSink(const std::string& path)
      : is_by_year_(names_directory(path) ||
                    (!path.empty() && path != "-" && !path.starts_with("/dev/") && extension_of(path).empty())) {
    const std::string directory = is_by_year_ ? path_in(path, "") : std::string(directory_of(path));
    is_by_year_ ? os::make_directories(directory) : void(outputs_.emplace_back(path));
    if (is_by_year_ || outputs_.front().is_file()) directory_.emplace(directory);
    WthorNames names = directory_ ? directory_->load_names() : WthorNames{};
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
        lost.add(Aspect::spelling, !is_exact && directory_);
        lost.add(aspect_of(drafted_names.at(i)), !name.empty() && !directory_);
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
      if (!year.old_games.empty()) year.old_games.erase(wthor_moves_hash({game.data(), game_bytes}));
      year.games.append({game.data(), game_bytes});
      ++year.header.games;
      losses_.add(lost);
    }
  }

  std::vector<Output*> finish() override {
    if (years_.empty() && !is_by_year_) year_for({.board_size = 8});
    // The names come first: with only them replaced, the old games still read as they did.
    for (const NameIndex* names : {&*players_, &*events_}) {
      if (!directory_ || !names->has_grown()) continue;
      const NameList& list = names->list();
      directory_->demand_unchanged(list);
      outputs_.emplace_front(list.is_missing() ? path_in(directory_->path(), list.usual_file_name) : list.path)
          .write(names->file());
    }
    for (auto& [key, year] : years_) {
      Output& output = is_by_year_ ? outputs_.emplace_back(directory_->path_of(year.header)) : outputs_.back();
      settle_depth(year);
      output.write(year.header.encoded());
      year.games.for_each_piece([&](std::string_view piece) { output.write(piece); });
      output.close();
      replaces_games_ |= output.replaces_file();
    }
    std::vector<Output*> files;
    std::vector<std::string> paths;
    for (Output& output : outputs_) paths.push_back(files.emplace_back(&output)->name());
    if (directory_ && (players_->list().is_missing() || events_->list().is_missing()))
      directory_->refuse_to_name_strangers(paths);
    return files;
  }

  Losses losses() const override { return losses_; }
  bool replaces_file() const override { return replaces_games_; }

  std::string unnamed_losses() const override {
    for (const auto& [key, year] : years_) {
      if (!year.old_games.empty())
        return fmt::format("{} would lose {} of its games", directory_->path_of(year.header), year.old_games.size());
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
    if (!directory_) return notes;
    if (std::string advice = naming_advice(); !advice.empty()) notes.push_back(std::move(advice));
    for (const NameIndex* names : {&*players_, &*events_}) {
      std::ranges::move(names->notes(), std::back_inserter(notes));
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
    if (is_new && is_by_year_) entry->second.old_games = directory_->games_of(header);
    if (header.board_size != draft.board_size)
      throw Failure("a WTHOR file holds one size of board; write to a directory instead");
    return entry->second;
  }

  bool is_by_year_;
  /// Set if there are names files.
  std::optional<WthorDirectory> directory_;
  bool replaces_games_ = false;
  std::optional<NameIndex> players_;
  std::optional<NameIndex> events_;
  std::map<std::pair<int, int>, Year> years_;
  std::deque<PackedOutput> outputs_;
  Losses losses_;
  std::uint64_t unplayed_ = 0;
  std::uint64_t other_endings_ = 0;
};

}  // namespace

std::unique_ptr<GameSink> open_wthor_sink(const std::string& path) { return std::make_unique<WthorSink>(path); }

}  // namespace flipbook

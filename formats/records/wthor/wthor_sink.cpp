#include "formats/records/wthor/wthor_sink.h"

#include <fmt/format.h>

#include <deque>
#include <map>

#include "core/base/text.h"
#include "core/base/wording.h"
#include "formats/packing/packed_output.h"
#include "formats/packing/whole_file.h"
#include "formats/records/wthor/wthor_directory.h"
#include "formats/records/wthor/wthor_draft.h"
#include "formats/records/wthor/wthor_name_index.h"
#include "formats/records/wthor/wthor_year.h"
#include "formats/system/failure.h"

namespace flipbook {
namespace {

class WthorSink : public GameSink {
 public:
  WthorSink(const std::string& path, const WthorNames& given)
      : is_by_year_(names_directory(path) ||
                    (!path.empty() && path != "-" && !path.starts_with("/dev/") && extension_of(path).empty())) {
    const std::string directory = is_by_year_ ? path_in(path, "") : std::string(directory_of(path));
    is_by_year_ ? os::make_directories(directory) : void(outputs_.emplace_back(path));
    if (is_by_year_ || outputs_.front().is_file()) directory_.emplace(directory);
    WthorNames names = directory_ ? directory_->load_names() : WthorNames{};
    players_.emplace(going_on_from(std::move(names.players), given.players));
    events_.emplace(going_on_from(std::move(names.events), given.events));
  }

  void start(const SinkContext& context) override { context_ = context; }

  void add(std::string_view drafts) override {
    while (!drafts.empty()) {
      WthorDraft draft{};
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
      for (std::size_t i = 0; i < WthorDraft::names.size(); ++i) {
        const std::string_view name = drafts.substr(0, draft.name_bytes.at(i));
        drafts.remove_prefix(name.size());
        const auto [index, is_exact] = (i == 0 ? events_ : players_)->find(name, read_u16(&game.at(2 * i)));
        game.at(2 * i) = static_cast<char>(index & 0xff);
        game.at(2 * i + 1) = static_cast<char>(index >> 8);
        lost.add(Aspect::spelling, !is_exact && directory_);
        lost.add(aspect_of(WthorDraft::names.at(i)), !name.empty() && !directory_);
      }
      year_for(draft).add({game.data(), game_bytes}, draft.theoretical_empties);
      losses_.add(lost);
      dated_ += draft.year != 0 ? 1 : 0;
    }
  }

  std::vector<Output*> finish() override {
    if (years_.empty() && !is_by_year_) year_for({.board_size = 8});
    if (is_by_year_ && !years_.empty()) add_emptied_inputs();
    // The names come first: with only them replaced, the old games still read as they did.
    for (const NameIndex* names : {&*players_, &*events_}) {
      if (!directory_ || !(names->has_grown() || has_given_names_)) continue;
      const NameList& list = names->list();
      directory_->demand_unchanged(list.path);
      outputs_.emplace_front(list.is_missing() ? path_in(directory_->path(), list.usual_file_name) : list.path)
          .write(names->file());
    }
    for (auto& [key, year] : years_) {
      Output& output = is_by_year_ ? outputs_.emplace_back(year.path()) : outputs_.back();
      year.write(output, context_.threads);
      if (directory_) directory_->demand_unchanged(year.path());
      losses_.add(year.losses());
      games_solved_ += year.games_solved();
      output.close();
      replaces_games_ |= output.replaces_file();
    }
    for (; !is_by_year_ && files_.size() > 1 && dated_ > 0; --dated_) losses_.add(Aspects{{Field::date}, {}});
    std::vector<Output*> files;
    std::vector<std::string> paths;
    for (Output& output : outputs_) paths.push_back(files.emplace_back(&output)->name());
    if (directory_ && (players_->list().is_missing() || events_->list().is_missing()))
      directory_->refuse_to_name_strangers(paths);
    return files;
  }

  Losses losses() const override { return losses_; }
  bool replaces_file() const override { return replaces_games_; }

  std::vector<std::string> notes() const override {
    constexpr std::size_t most_shown = 10;
    std::vector<std::string> notes;
    if (!is_by_year_ && files_.size() > 1)
      notes.emplace_back(
          "a WTHOR file has one year, so this one has none; write to a directory to get a file for each");
    if (unplayed_ > 0)
      notes.push_back(fmt::format("WTHOR holds no byes, forfeits or results without moves: left out {}", unplayed_));
    if (other_endings_ > 0) {
      notes.push_back(fmt::format(
          "WTHOR cannot say that a game ended on time, by resignation, agreement or forfeit, or as a win at "
          "32-32: wrote only the score, which is the board's if it was played out, for {}",
          other_endings_));
    }
    if (games_solved_ > 0 || losses_[Aspect::theoretical] > 0) {
      notes.push_back("a WTHOR file has a theoretical score of one depth for every game, or for none: " +
                      (games_solved_ > 0 ? "worked it out for " + counted(games_solved_, "game")
                                         : "--solve works out those that are missing"));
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
  NameList going_on_from(NameList own, NameList given) {
    if (given.is_missing() || std::ranges::mismatch(given.names, own.names).in1 == given.names.end()) return own;
    has_given_names_ = true;
    given.path = own.path;
    return given;
  }

  bool is_input(const std::string& path) const { return context_.is_input && context_.is_input(path); }

  /// A game that has moved to another year's file must leave its old one.
  void add_emptied_inputs() {
    for (const std::string& path : directory_->files_of_games()) {
      if (years_.contains(path) || !is_input(path)) continue;
      const std::string bytes = read_whole_file(path).bytes;
      if (bytes.size() <= WthorHeader::bytes) continue;
      if (context_.drops_games)
        throw Failure(path + " would be left without a game, so nothing is written; write to another directory");
      const WthorHeader old = WthorHeader::parse(bytes);
      years_.try_emplace(path, WthorHeader{.year = old.year, .board_size = old.board_size}, path, true, false);
    }
  }

  /// Empty if Cassio takes the file's name.
  std::string naming_advice() const {
    if (is_by_year_ || files_.size() > 1 || !ends_ignoring_case(outputs_.back().name(), ".wtb")) return {};
    const std::string ending = fmt::format("{:04}.wtb", years_.begin()->second.header().year);
    if (ends_ignoring_case(outputs_.back().name(), ending)) return {};
    return fmt::format("Cassio refuses a .wtb whose name does not end in the year of its games, as WTH_{} does",
                       ending);
  }

  WthorYear& year_for(const WthorDraft& draft) {
    WthorYear*& file = files_[{draft.year, draft.board_size}];
    if (file != nullptr) return *file;
    const WthorHeader header{.year = draft.year, .board_size = draft.board_size};
    if (!is_by_year_ && !years_.empty()) {
      file = &years_.begin()->second;
      if (file->header().board_size != draft.board_size)
        throw Failure("a WTHOR file holds one size of board; write to a directory instead");
      file->forget_year();
      return *file;
    }
    const std::string path = is_by_year_ ? directory_->path_of(header) : directory_ ? outputs_.back().name() : "";
    file = &years_.try_emplace(path, header, path, is_input(path), context_.solves_all).first->second;
    return *file;
  }

  bool is_by_year_;
  /// Set if there are names files.
  std::optional<WthorDirectory> directory_;
  bool replaces_games_ = false;
  bool has_given_names_ = false;
  std::optional<NameIndex> players_;
  std::optional<NameIndex> events_;
  SinkContext context_;
  /// By the file's path.
  std::map<std::string, WthorYear> years_;
  /// By the year and the board's size.
  std::map<std::pair<int, int>, WthorYear*> files_;
  std::deque<PackedOutput> outputs_;
  Losses losses_;
  std::uint64_t dated_ = 0;
  std::uint64_t unplayed_ = 0;
  std::uint64_t games_solved_ = 0;
  std::uint64_t other_endings_ = 0;
};

}  // namespace

std::unique_ptr<GameSink> open_wthor_sink(const std::string& path) {
  return std::make_unique<WthorSink>(path, WthorNames{});
}

std::unique_ptr<GameSink> open_wthor_sink_with(const std::string& directory, const WthorNames& names) {
  return std::make_unique<WthorSink>(directory, names);
}

}  // namespace flipbook

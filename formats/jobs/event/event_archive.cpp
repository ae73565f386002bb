#include "formats/jobs/event/event_archive.h"

#include <fmt/format.h>

#include "core/analysis/orientation.h"
#include "core/base/wording.h"
#include "core/query/name_changes.h"
#include "core/replay/replay.h"
#include "formats/packing/folder.h"
#include "formats/records/wthor/wthor_sink.h"

namespace flipbook {
namespace {

bool is_same_name(std::string_view stored, std::string_view name, std::size_t cut_length = cut_player_length) {
  return player_key(stored) == player_key(name) || is_shortened_from(stored, name, cut_length);
}

/// One of the event's games, as the archive is to have it.
struct Newcomer {
  Record record;
  Verdict verdict;
  bool is_there = false;
};

/// How an archived game stands to the event.
class Newcomers {
 public:
  Newcomers(const std::vector<EventGame>& games, const EventPapers& papers) {
    std::string scratch;
    for (const EventGame& game : games) {
      if (game.record->moves.empty()) continue;
      Record record = *game.record;
      record.fields[0] = game.archive_names[0];
      record.fields[1] = game.archive_names[1];
      by_moves_.emplace(identity_of(record, scratch), games_.size());
      games_.push_back({record, replay_plainly(record).verdict});
    }
    for (const EventPaper& sheet : papers.sheets) typed_moves_.emplace(identity_of(*sheet.record, scratch));
  }

  std::vector<Newcomer>& games() { return games_; }

  /// Whether the archived game stays. It then may stand for one of the event's.
  bool keeps(const Game& old) {
    const auto is_of_event = [&](const Newcomer& game) {
      return is_same_year(old.record, game.record) && is_same_event(old.record, game.record);
    };
    std::string scratch;
    const std::string moves(identity_of(old.record, scratch));
    for (auto [entry, end] = by_moves_.equal_range(moves); entry != end; ++entry) {
      Newcomer& game = games_[entry->second];
      const bool is_telling = old.record.moves.size() >= fewest_telling_moves;
      const int shared = shared_players(old.record, game.record);
      if (game.is_there || !is_same_year(old.record, game.record) ||
          !(shared == 2 || (is_telling && (shared == 1 || is_of_event(game)))))
        continue;
      // A ruling may have given the players other colours.
      const bool is_swapped = is_of_event(game) && is_same_name(old.record[Field::black], game.record[Field::white]);
      return game.is_there = !is_swapped;
    }
    if (games_.empty() || !is_of_event(games_[0])) return true;
    return !(typed_moves_.contains(moves) && !by_moves_.contains(moves)) && !is_corrected(old);
  }

 private:
  static bool is_same_year(const Record& old, const Record& game) {
    return parse_date(old[Field::date]).year == parse_date(game[Field::date]).year;
  }
  static bool is_same_event(const Record& old, const Record& game) {
    return is_same_name(old[Field::event], game[Field::event], cut_event_length);
  }
  static int shared_players(const Record& old, const Record& game) {
    return static_cast<int>(std::ranges::count_if(both_colours, [&](Colour colour) {
      return is_same_name(old.player(colour), game[Field::black]) ||
             is_same_name(old.player(colour), game[Field::white]);
    }));
  }

  /// An earlier publishing had another repair of one of the event's sheets.
  bool is_corrected(const Game& old) const {
    constexpr std::size_t most_corrected_moves = 8;
    Arena arena;
    const StoredGame stored = StoredGame::of(old, arena);
    return std::ranges::any_of(games_, [&](const Newcomer& game) {
      if (shared_players(old.record, game.record) < 2 || !game.record[Field::comment].starts_with("Corrected"))
        return false;
      const auto change = transcript_change(stored, StoredGame::of({game.record, game.verdict}, arena));
      return change && change->moves <= most_corrected_moves;
    });
  }

  std::vector<Newcomer> games_;
  std::multimap<std::string, std::size_t> by_moves_;
  std::set<std::string> typed_moves_;
};

}  // namespace

EventArchive::EventArchive(Job& job, std::string directory, const WthorNames& names)
    : job_(job), directory_(std::move(directory)), sink_(open_wthor_sink_with(directory_, names)) {
  sink_->start({.is_input = [](const std::string& /*path*/) { return true; },
                .threads = job.options().thread_count(),
                .solves_all = true});
}

std::size_t EventArchive::add(const std::vector<EventGame>& games, const EventPapers& papers) {
  Newcomers newcomers(games, papers);
  Buffer drafts;
  const auto write = [&](const Game& game) {
    const std::string_view refusal = refusal_of(wthor_format, game);
    drafts.clear();
    if (refusal.empty()) write_game(wthor_format, game, drafts);
    sink_->add(drafts.view());
    return refusal;
  };
  ReadOptions reading{.input = {.paths = sorted_listing(directory_)}, .review = {.only_counts = true}, .threads = 1};
  std::erase_if(reading.input.paths, [](const std::string& path) { return format_of_path(path) != &wthor_format; });
  std::uint64_t replaced = 0;
  Job(reading).for_each([&](const Games& block, const Game& old) {
    if (!newcomers.keeps(old)) return void(++replaced);
    if (const std::string_view refusal = write(old); !refusal.empty())
      throw Failure(fmt::format("nothing is published, since {} would be lost: {}",
                                to_string(block.origin_of(old.record)), refusal));
  });
  if (replaced > 0)
    job_.note(fmt::format("took {} out of {}, which the rulings have corrected or left out",
                          counted(replaced, "earlier game"), directory_));
  std::size_t added = 0;
  for (const Newcomer& game : newcomers.games()) {
    if (game.is_there) continue;
    const std::string_view refusal = write({game.record, game.verdict});
    refusal.empty() ? void(++added)
                    : job_.note(fmt::format("{} is not in WTHOR, since {}", players_of(game.record), refusal));
  }
  return added;
}

}  // namespace flipbook

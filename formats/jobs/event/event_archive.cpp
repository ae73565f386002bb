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

bool is_same_year(const Record& old, const Record& game) {
  return parse_date(old[Field::date]).year == parse_date(game[Field::date]).year;
}

int shared_players(const Record& old, const Record& game) {
  return static_cast<int>(std::ranges::count_if(both_colours, [&](Colour colour) {
    return is_same_name(old.player(colour), game[Field::black]) || is_same_name(old.player(colour), game[Field::white]);
  }));
}

/// Whether two records with the same moves are one game.
bool is_same_game(const Record& old, const Record& game) {
  const int shared = shared_players(old, game);
  const bool is_same_event = is_same_name(old[Field::event], game[Field::event], cut_event_length);
  return is_same_year(old, game) &&
         (shared == 2 || (old.moves.size() >= fewest_telling_moves && (shared == 1 || is_same_event)));
}

std::string moves_key(const Record& record) {
  std::string scratch;
  return std::string(identity_of(record, scratch));
}

/// A folder may have served another event before. This one's games are still there, or are corrected.
bool is_earlier_publishing(const std::vector<OwnedRecord>& earlier, const std::vector<EventGame>& games) {
  Arena arena;
  const auto stored = [&](const Record& record) { return StoredGame::of({record, replay_one(record)}, arena); };
  const auto is_still_there = [&](const OwnedRecord& old) {
    return std::ranges::any_of(games, [&](const EventGame& game) {
      const bool may_be = shared_players(*old, *game.record) > 0 || moves_key(*old) == moves_key(*game.record);
      return may_be && transcript_change(UprightGame(stored(*old)), UprightGame(stored(*game.record)));
    });
  };
  return 2 * std::ranges::count_if(earlier, is_still_there) >= std::ssize(earlier);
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
  Newcomers(const std::vector<EventGame>& games, const std::vector<OwnedRecord>& earlier) {
    std::set<std::string> current;
    for (const EventGame& game : games) {
      if (game.record->moves.empty()) continue;
      current.insert(archived_part(*game.record));
      Record record = *game.record;
      record.fields[0] = game.archive_names[0];
      record.fields[1] = game.archive_names[1];
      by_moves_.emplace(moves_key(record), games_.size());
      games_.push_back({record, replay_one(record)});
    }
    if (!is_earlier_publishing(earlier, games)) return;
    for (const OwnedRecord& old : earlier) {
      if (!current.contains(archived_part(*old))) outdated_.emplace(moves_key(*old), &*old);
    }
  }

  std::vector<Newcomer>& games() { return games_; }

  /// Whether the archived game stays. It then may stand for one of the event's.
  bool keeps(const Record& old) {
    const std::string moves = moves_key(old);
    for (auto [entry, end] = outdated_.equal_range(moves); entry != end; ++entry) {
      if (is_same_game(old, *entry->second)) return outdated_.erase(entry), false;
    }
    for (auto [entry, end] = by_moves_.equal_range(moves); entry != end; ++entry) {
      Newcomer& game = games_[entry->second];
      if (!game.is_there && is_same_game(old, game.record)) return game.is_there = true;
    }
    return true;
  }

 private:
  static std::string archived_part(const Record& game) {
    return fmt::format("{}\n{}\n{}\n{}\n{}\n{}", game[Field::black], game[Field::white], game[Field::event],
                       parse_date(game[Field::date]).year, to_string(game.result), moves_key(game));
  }

  std::vector<Newcomer> games_;
  std::multimap<std::string, std::size_t> by_moves_;
  /// What the last publishing had, and this one has not.
  std::multimap<std::string, const Record*> outdated_;
};

std::vector<OwnedRecord> games_in(const std::string& path) {
  std::vector<OwnedRecord> games;
  if (!os::status_of(path).is_regular() || os::status_of(path).size == 0) return games;
  Job({.input = {.paths = {path}, .format = &pgn_format}, .review = {.only_counts = true}, .threads = 1})
      .for_each([&](const Games& /*block*/, const Game& game) {
        if (!game.record.moves.empty()) games.emplace_back(game.record);
      });
  return games;
}

}  // namespace

EventArchive::EventArchive(Job& job, std::string directory, const WthorNames& names)
    : job_(job), directory_(std::move(directory)), sink_(open_wthor_sink_with(directory_, names)) {
  sink_->start({.is_input = [](const std::string& /*path*/) { return true; },
                .threads = job.options().thread_count(),
                .solves_all = true});
}

std::size_t EventArchive::add(const std::vector<EventGame>& games, const std::string& earlier_path) {
  const std::vector<OwnedRecord> earlier = games_in(earlier_path);
  Newcomers newcomers(games, earlier);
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
    if (!newcomers.keeps(old.record)) return void(++replaced);
    if (const std::string_view refusal = write(old); !refusal.empty())
      throw Failure(fmt::format("nothing is published, since {} would be lost: {}",
                                to_string(block.origin_of(old.record)), refusal));
  });
  if (replaced > 0)
    job_.note(fmt::format("took {} out of {}, which the event has since corrected or left out",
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

#include "cli/python/game_reader.h"

#include "cli/python/values.h"
#include "core/record/owned_record.h"
#include "formats/tables/position_row.h"

namespace flipbook::python {

KeptGames::KeptGames(const Games& games, std::shared_ptr<const Openings> openings, Scoring scoring)
    : source_(games.source().name), openings_(std::move(openings)), scoring_(scoring) {
  games_.reserve(games.size());
  for (const Game game : games) {
    const GameRow row = games.row_of(game, nullptr, true);
    games_.push_back({kept_copy(game.record, memory_), game.verdict, row.index, row.line});
  }
}

py::object KeptGames::value(std::size_t game, std::string_view column) const {
  const Kept& kept = games_.at(game);
  for (const Column<GameRow>& known : game_columns()) {
    if (known.head.name == column)
      return to_python(known.value({kept.record, kept.verdict, source_, openings_.get(), kept.index, kept.line}));
  }
  throw py::attribute_error("a game has no attribute '" + std::string(column) + "'");
}

py::dict KeptGames::fields(std::size_t game) const {
  const Record& record = game_at(game).record;
  py::dict fields;
  for (const Tag& tag : record.details->tags) fields[to_python(tag.name)] = to_python(tag.value);
  for (const Field field : all_fields) {
    if (!record[field].empty()) fields[to_python(name_of(field))] = to_python(record[field]);
  }
  return fields;
}

py::list KeptGames::moves(std::size_t game) const {
  py::list moves;
  for (const Square move : game_at(game).record.moves) {
    if (!move.is_pass()) moves.append(to_string(move));
  }
  return moves;
}

py::list KeptGames::findings(std::size_t game) const {
  py::list findings;
  for (const Finding& finding : findings_of(game_at(game), scoring_)) {
    findings.append(py::make_tuple(to_string(finding.severity), to_string(finding.fault),
                                   known_if(finding.move != 0, finding.move), to_python(finding.message)));
  }
  return findings;
}

py::object KeptGames::positions(std::size_t game) const {
  if (game_at(game).record.shape() != Shape{}) throw UsageError("positions are for 8x8 games");
  Buffer rows;
  for (const PositionRow& row : rows_of(game_at(game), games_[game].index))
    rows.advance_to(row.put(rows.room(PositionRow::npy_bytes)));
  ArrayBytes bytes;
  bytes.append(rows.view());
  return to_array(std::move(bytes), position_type());
}

class GameReader::KeepingTask : public Task {
 public:
  explicit KeepingTask(GameReader& reader) : reader_(reader) {}

  void work(const Games& games, FindingList& /*findings*/) override {
    kept_ = std::make_shared<KeptGames>(games, reader_.call_.openings(), reader_.call_.reading().review.scoring);
  }
  void deliver(const Games& /*games*/, bool /*is_more_imminent*/) override { reader_.offer(std::move(kept_)); }

 private:
  GameReader& reader_;
  std::shared_ptr<KeptGames> kept_;
};

GameReader::GameReader(Request request) : call_(std::move(request), {}) {
  // A game that is kept keeps its block's others too.
  call_.reading().input.block_bytes = 32 << 10;
  call_.start([this](Job& job) {
    try {
      job.read(job.options(), [this] { return std::make_unique<KeepingTask>(*this); });
    } catch (...) {
      offer(nullptr);
      throw;
    }
    offer(nullptr);
  });
}

void GameReader::offer(std::shared_ptr<KeptGames> games) {
  constexpr std::size_t most_waiting = 4;
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [this] { return is_closed_ || waiting_.size() < most_waiting; });
  if (!is_closed_) waiting_.push_back(std::move(games));
  changed_.notify_all();
}

std::shared_ptr<KeptGames> GameReader::next() {
  if (is_inherited()) throw std::runtime_error("this iterator belongs to the process that called flipbook.read");
  wait_until([this](auto time) {
    std::unique_lock lock(mutex_);
    return changed_.wait_for(lock, time, [this] { return is_closed_ || !waiting_.empty(); });
  });
  std::unique_lock lock(mutex_);
  if (waiting_.empty()) return nullptr;
  std::shared_ptr<KeptGames> games = std::move(waiting_.front());
  waiting_.pop_front();
  is_closed_ |= games == nullptr;
  changed_.notify_all();
  lock.unlock();
  games ? call_.warn_of_notes() : call_.finish();
  return games;
}

void GameReader::close() {
  if (is_inherited()) return;
  std::unique_lock lock(mutex_);
  is_closed_ = true;
  changed_.notify_all();
  lock.unlock();
  call_.stop();
}

}  // namespace flipbook::python

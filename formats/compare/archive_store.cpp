#include "formats/compare/archive_store.h"

namespace flipbook {

class ArchiveStore::StoringTask : public Task {
 public:
  StoringTask(ArchiveStore& store, Collection& games)
      : store_(store), arena_(store.arenas_.emplace_back()), games_(games) {}

  void work(const Games& games, FindingList& /*findings*/) override {
    stored_.clear();
    for (const Game game : games) stored_.push_back(StoredGame::of(game, arena_));
  }

  void deliver(const Games& games, bool /*is_more_imminent*/) override {
    std::vector<Source>& sources = store_.sources_;
    if (games_.empty() || sources.back().name != games.source().name)
      sources.push_back(
          {games.source().name, games.source().format, std::string(games.source().reader->header_line())});
    for (std::size_t i = 0; i < stored_.size(); ++i) {
      const Record& record = games[i].record;
      StoredGame& game = games_.emplace_back(stored_[i]);
      game.source = static_cast<std::uint32_t>(sources.size() - 1);
      for (std::size_t field = 0; field < common_field_count; ++field) {
        // The event and the date are mostly those of the game before.
        const bool is_repeated = i > 0 && field >= 2 && record.fields[field] == games[i - 1].record.fields[field];
        game.fields[field] = stored_[i].fields[field] =
            is_repeated ? stored_[i - 1].fields[field] : store_.texts_.number(record.fields[field]);
      }
      if (record.details->malformed && !games.source().format->is_binary)
        store_.unread_texts_[{game.source, game.number}] = arena_.keep(record.text);
    }
  }

 private:
  ArchiveStore& store_;
  Arena& arena_;
  Collection& games_;
  std::vector<StoredGame> stored_;
};

TaskMaker ArchiveStore::tasks_that_fill(Collection& games) {
  return [this, &games] { return std::make_unique<StoringTask>(*this, games); };
}

std::string ArchiveStore::place_of(const StoredGame& game) const {
  return source_of(game).name + ", game " + std::to_string(game.number);
}

Record ArchiveStore::record_of(const StoredGame& game) const {
  Record record = game.record(texts_);
  if (const auto text = game.details->malformed ? unread_texts_.find({game.source, game.number}) : unread_texts_.end();
      text != unread_texts_.end())
    record.text = text->second;
  return record;
}

}  // namespace flipbook

#include "formats/write/earlier_games.h"

#include <algorithm>

#include "core/analysis/orientation.h"
#include "core/base/key_table.h"
#include "core/base/unicode.h"
#include "formats/read/read_games.h"

namespace flipbook {
namespace {

/// By its moves, and by its players unless `has_names` is false.
std::uint64_t hash_of(const Record& record, bool has_names) {
  std::string scratch;
  std::string identity(record.details->malformed ? record.text : identity_of(record, scratch));
  if (has_names) identity += folded(record[Field::black]) + '\n' + folded(record[Field::white]);
  return KeyTable::hash_of(identity);
}

}  // namespace

EarlierGames::EarlierGames(const std::string& path) {
  const VisitGame note = [this](const Games& games, const Game& game) {
    // A binary format may have cut the names.
    hashes_.push_back(hash_of(game.record, !games.source().format->is_binary && !players_of(game.record).empty()));
  };
  DeafObserver deaf;
  read_games({.input = {.paths = {path}}, .review = {.only_counts = true}, .threads = 1}, deaf, visiting_tasks(note));
  std::ranges::sort(hashes_);
  hashes_.erase(std::unique(hashes_.begin(), hashes_.end()), hashes_.end());
  is_written_ = std::vector<std::atomic<bool>>(hashes_.size());
}

void EarlierGames::mark(std::uint64_t hash) const {
  const auto found = std::lower_bound(hashes_.begin(), hashes_.end(), hash);
  if (found != hashes_.end() && *found == hash) is_written_[static_cast<std::size_t>(found - hashes_.begin())] = true;
}

void EarlierGames::note_written(const Record& record) const {
  mark(hash_of(record, true));
  mark(hash_of(record, false));
}

std::size_t EarlierGames::count_unwritten() const {
  return static_cast<std::size_t>(std::count(is_written_.begin(), is_written_.end(), false));
}

}  // namespace flipbook

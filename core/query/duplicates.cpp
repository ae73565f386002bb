#include "core/query/duplicates.h"

#include <mutex>

#include "core/analysis/orientation.h"
#include "core/names/names.h"

namespace flipbook {

void Duplicates::look_up(std::span<const Record> records, std::vector<Candidate>& candidates, Arena& identities) const {
  const std::shared_lock lock(mutex_);
  candidates.resize(records.size());
  std::string scratch;
  for (std::size_t i = 0; i < records.size(); ++i) {
    const std::string_view identity = records[i].details->malformed ? "" : identity_of(records[i], scratch);
    candidates[i] = {&records[i], identity.data() == scratch.data() ? identities.keep(identity) : identity,
                     KeyTable::hash_of(identity)};
    identities_.prefetch(candidates[i].hash);
  }
  for (Candidate& game : candidates) game.first = identities_.find(game.identity, game.hash);
}

void Duplicates::settle(std::string_view source, std::span<Candidate> candidates) {
  const std::unique_lock lock(mutex_);
  if (keeps_places_ && (sources_.empty() || sources_.back() != source)) sources_.emplace_back(source);
  for (Candidate& game : candidates) {
    if (!game.first && !game.identity.empty()) {
      const auto [number, is_new] = identities_.add(game.identity, game.hash);
      if (!is_new) game.first = number;
      if (is_new)
        players_.push_back({number_of((*game.record)[Field::black]), number_of((*game.record)[Field::white])});
      if (is_new && keeps_places_)
        places_.emplace_back(static_cast<std::uint32_t>(sources_.size() - 1), game.record->number);
    }
    if (!game.first) continue;
    ++count_;
    with_other_players_ += has_other_players(*game.record, *game.first) ? 1 : 0;
  }
}

std::uint32_t Duplicates::number_of(std::string_view name) {
  const auto [number, is_new] = name_numbers_.add(name);
  if (is_new) names_.emplace_back(name);
  return number;
}

bool Duplicates::has_other_players(const Record& record, std::uint32_t first) const {
  const auto differs = [&](Colour colour) {
    const std::string_view kept = names_[players_[first].at(static_cast<std::size_t>(colour))];
    const std::string_view dropped = record.player(colour);
    return kept != dropped && !dropped.empty() && player_key(kept) != player_key(dropped);
  };
  return differs(Colour::black) || differs(Colour::white);
}

}  // namespace flipbook

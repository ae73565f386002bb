#include "core/query/name_changes.h"

#include <utility>

#include "core/names/names.h"

namespace flipbook {

void CollectionCounts::add(const StoredGame& game, const TextPool& texts) {
  const int year = texts.date(game[Field::date]).year;
  ++games;
  ++years[year];
  for (const Field field : named_fields) ++names[{field == Field::event, texts.key(game[field]), year}];
}

void CollectionCounts::remove(const StoredGame& game, const TextPool& texts) {
  const int year = texts.date(game[Field::date]).year;
  --games;
  --years[year];
  for (const Field field : named_fields) {
    const auto name = names.find({field == Field::event, texts.key(game[field]), year});
    if (--name->second == 0) names.erase(name);
  }
}

NameChanges::NameChanges(const Collection& old_games, const Collection& new_games, const TextPool& texts,
                         const CollectionCounts* whole)
    : old_games_(old_games), new_games_(new_games), texts_(texts), whole_(whole) {}

void NameChanges::add_witness(const SameGameRule& rule, const StoredGame& old_game, const StoredGame& new_game) {
  if (new_counts_.games == 0) {
    for (const StoredGame& game : new_games_) new_counts_.add(game, texts_);
    for (std::size_t game = 0; game < old_games_.size() && whole_ == nullptr; ++game)
      old_counts_.add(old_games_[game], texts_);
  }
  const int old_year = texts_.date(old_game[Field::date]).year;
  const int new_year = texts_.date(new_game[Field::date]).year;
  for (const Field field : named_fields) {
    if (rule.may_share_name(field, old_game, new_game)) continue;
    const NameChange change = rule.change_of(field, old_game, new_game);
    if (new_counts_.names.contains({change.is_event, change.old_key, new_year})) continue;
    Evidence& evidence = evidence_[change];
    // Events that differ by a letter or a word are mostly two: "Cup A", "Junior Cup".
    if (evidence.games.empty() && !change.is_event)
      evidence.is_alike =
          likeness(PersonName(texts_[old_game[field]]), PersonName(texts_[new_game[field]])) != Likeness::none;
    evidence.games.insert(&old_game);
    evidence.expected[old_year] = std::min(old_counts().names.at({change.is_event, change.old_key, old_year}),
                                           new_counts_.names.at({change.is_event, change.new_key, new_year}));
    evidence.is_new_name &= !old_counts().names.contains({change.is_event, change.new_key, old_year});
    evidence.has_telling_moves |= old_game.move_count >= fewest_telling_moves;
  }
}

bool NameChanges::settle(SameGameRule& rule, const std::function<bool(int year)>& is_edition) {
  // Two results agree by chance far more often than two transcripts do.
  constexpr std::size_t fewest_transcripts = 2;
  constexpr std::size_t fewest_results = 3;
  const std::size_t before = rule.followed().size();
  for (const auto& [change, evidence] : std::exchange(evidence_, {})) {
    std::size_t expected = 0;
    for (const auto& year : evidence.expected) expected += year.second;
    const std::size_t seen = evidence.games.size();
    const bool is_throughout = 2 * seen > expected;
    const bool is_in_edition = is_edition(evidence.expected.begin()->first);
    // A federation may rate one day's results under two events, so those must be most of what the old collection has.
    const bool are_results_enough =
        seen >= fewest_results && (!change.is_event || is_in_edition || 2 * seen > old_counts().games);
    const bool is_no_chance =
        (evidence.has_telling_moves ? seen >= fewest_transcripts || evidence.is_alike : are_results_enough) ||
        (is_in_edition && (evidence.is_new_name || evidence.is_alike));
    if (is_throughout && is_no_chance) rule.follow(change);
  }
  return rule.followed().size() > before;
}

}  // namespace flipbook

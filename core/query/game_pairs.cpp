#include "core/query/game_pairs.h"

#include <algorithm>
#include <bit>
#include <numeric>
#include <unordered_map>
#include <utility>

#include "core/query/game_hashes.h"
#include "core/query/name_changes.h"

namespace flipbook {
namespace {

using namespace game_hashes;

constexpr std::uint32_t none = GamePairs::none;
/// Of the games that share a key, so many are looked at for one partner. It bounds the time on any input.
constexpr int most_tried = 64;

std::uint64_t telling_moves(const StoredGame& game) {
  return game.move_count >= fewest_telling_moves ? game.identity : 0;
}

class Pairer {
 public:
  Pairer(const Collection& old_games, const Collection& new_games, const TextPool& texts, const CollectionCounts* whole)
      : old_(old_games),
        new_(new_games),
        texts_(texts),
        whole_(whole),
        rule_(texts),
        pairs_{std::vector(old_games.size(), none), std::vector(new_games.size(), none)},
        open_old_(old_games.size()),
        open_new_(new_games.size()) {
    std::iota(open_old_.begin(), open_old_.end(), 0);
    std::iota(open_new_.begin(), open_new_.end(), 0);
  }

  GamePairs run() {
    join(whole_hash, [](Stored, Stored) { return true; });
    pair_copies();
    // The renamings that many games show may reveal an edition, in which one game is enough.
    NameChanges changes(old_, new_, texts_, whole_);
    for (int round = 0; round < 2 && has_open_games(); ++round) {
      if (follow_renamings(changes)) pair_copies();
    }
    if (has_open_games()) pair_confused_players();
    if (has_open_games()) pair_corrected();
    if (has_open_games()) pair_results_with_games();
    note_doubts();
    pairs_.renamings.assign(rule_.followed().begin(), rule_.followed().end());
    return std::move(pairs_);
  }

 private:
  using Stored = const StoredGame&;

  bool has_open_games() const { return !open_old_.empty() && !open_new_.empty(); }
  int year(Stored game) const { return texts_.date(game[Field::date]).year; }
  /// The same for a name before and after its renaming.
  std::uint32_t key(Stored game, Field field) const {
    const auto renamed = renamed_.find({field == Field::event, texts_.key(game[field])});
    return renamed != renamed_.end() ? renamed->second : texts_.key(game[field]);
  }
  std::uint64_t players(Stored game) const { return mixed(1, key(game, Field::black), key(game, Field::white)); }

  void link(std::uint32_t old_game, std::uint32_t new_game) {
    pairs_.new_of_old[old_game] = new_game;
    pairs_.old_of_new[new_game] = old_game;
  }

  void drop_paired() {
    std::erase_if(open_old_, [&](std::uint32_t game) { return pairs_.new_of_old[game] != none; });
    std::erase_if(open_new_, [&](std::uint32_t game) { return pairs_.old_of_new[game] != none; });
  }

  /// Shows each open old game the open new ones that have its key, until `takes` takes one. A key of 0 has no match.
  /// The table is of the new games, which are the fewer when many collections are merged in turn.
  template <class KeyOf, class Takes>
  void match(KeyOf key_of, Takes takes) {
    if (!has_open_games()) return;
    struct Entry {
      std::uint32_t next;
      std::uint64_t hash;
    };
    std::vector<std::uint32_t> heads(std::bit_ceil(open_new_.size()), none);
    std::vector<Entry> entries(open_new_.size());
    const auto head_for = [&](std::uint64_t hash) { return &heads[(hash ^ hash >> 40) & (heads.size() - 1)]; };
    for (std::size_t i = open_new_.size(); i-- > 0;) {
      if (const std::uint64_t hash = key_of(new_[open_new_[i]]); hash != 0)
        entries[i] = {std::exchange(*head_for(hash), static_cast<std::uint32_t>(i)), hash};
    }
    if (std::ranges::all_of(heads, [](std::uint32_t head) { return head == none; })) return;
    for (const std::uint32_t old_game : open_old_) {
      const std::uint64_t hash = key_of(old_[old_game]);
      int tried = 0;
      for (std::uint32_t* slot = head_for(hash); *slot != none && tried++ < most_tried; slot = &entries[*slot].next) {
        if (entries[*slot].hash != hash || !takes(old_game, open_new_[*slot])) continue;
        *slot = entries[*slot].next;
        break;
      }
    }
  }

  template <class KeyOf, class Fits>
  void join(KeyOf key_of, Fits fits) {
    match(key_of, [&](std::uint32_t old_game, std::uint32_t new_game) {
      return fits(old_[old_game], new_[new_game]) && (link(old_game, new_game), true);
    });
    drop_paired();
  }

  /// Records with the same moves, or both with none.
  void pair_copies() {
    // Without moves, only a round makes another result a correction, and not another game.
    const auto fits = [this](Stored a, Stored b) {
      return rule_.nothing_says_two(a, b) && (a.identity != 0 || (has_players(a) && rule_.may_share_result(a, b)));
    };
    const auto occasion = [this](Stored game) { return mixed(players(game), key(game, Field::event), year(game)); };
    join([&](Stored game) { return mixed(game.identity, occasion(game), game[Field::date], round_hash(game)); }, fits);
    join([&](Stored game) { return mixed(game.identity, occasion(game)); }, fits);
    join([&](Stored game) { return mixed(game.identity, players(game)); }, fits);
    join([](Stored game) { return game.identity; }, fits);
  }

  /// Whether nearly all of a year's games in one collection have partners in the other.
  std::function<bool(int)> edition_test() const {
    constexpr std::size_t paired_for_each_open = 9;
    struct Count {
      std::size_t paired = 0;
      std::array<std::size_t, 2> open{};
    };
    std::map<int, Count> years;
    for (std::size_t game = 0; game < old_.size(); ++game) {
      Count& count = years[year(old_[game])];
      ++(pairs_.new_of_old[game] != none ? count.paired : count.open[0]);
    }
    for (auto& [own_year, count] : years) {
      if (whole_ != nullptr) count.open[0] = whole_->years.at(own_year) - count.paired;
    }
    for (const std::uint32_t game : open_new_) ++years[year(new_[game])].open[1];
    return [years = std::move(years)](int wanted) {
      const Count& count = years.at(wanted);
      const std::size_t open = count.open[1] == 0 ? count.open[0] : std::min(count.open[0], count.open[1]);
      return count.paired > 0 && (open - 1) * paired_for_each_open <= count.paired;
    };
  }

  /// Knows a dated result without moves by all that it has but one name; 0 for any other record.
  std::uint64_t result_key(Stored game, Field renamed) const {
    if (!is_dated_result(game)) return 0;
    std::uint64_t hash = mixed(game[Field::date], round_hash(game), result_hash(game));
    for (const Field field : named_fields) hash = field == renamed ? hash : mixed(hash, key(game, field));
    return hash;
  }

  bool follow_renamings(NameChanges& changes) {
    bool has_witness = false;
    const auto witness = [&](std::uint32_t old_game, std::uint32_t new_game) {
      if (!rule_.may_share_time(old_[old_game], new_[new_game])) return false;
      changes.add_witness(rule_, old_[old_game], new_[new_game]);
      return has_witness = true;
    };
    match([&](Stored game) { return game.identity == 0 ? 0 : mixed(game.identity, players(game)); }, witness);
    match([](Stored game) { return game.identity; }, witness);
    for (const Field renamed : named_fields) match([&](Stored game) { return result_key(game, renamed); }, witness);
    if (!has_witness || !changes.settle(rule_, edition_test())) return false;
    for (const NameChange& change : rule_.followed()) renamed_[{change.is_event, change.old_key}] = change.new_key;
    return true;
  }

  void pair_confused_players() {
    std::function<bool(int)> is_edition;
    join(telling_moves, [&](Stored a, Stored b) {
      if (!is_edition) is_edition = edition_test();
      return rule_.only_players_were_confused(a, b, is_edition(year(a)));
    });
  }

  /// Two players who meet again often play much the same game, so likeness alone is no proof.
  bool is_correction(Stored a, Stored b, TranscriptChange change, bool is_edition) const {
    constexpr std::size_t most_slipped_moves = 4;
    if (is_edition || rule_.share_a_round(a, b)) return true;
    if (change.moves > most_slipped_moves && !a.has_error && !b.has_error) return false;
    if (a.has_error || b.has_error) return true;
    return (change.is_lengthened || rule_.share_a_day(a, b)) && rule_.may_share_result(a, b);
  }

  /// Among the old games that are not shown.
  bool has_undated_elsewhere() const {
    if (whole_ == nullptr || !whole_->years.contains(0)) return false;
    const auto shown = std::ranges::count_if(old_, [this](Stored game) { return year(game) == 0; });
    return whole_->years.at(0) > static_cast<std::size_t>(shown);
  }

  void pair_corrected() {
    std::vector<std::tuple<std::size_t, bool, std::uint32_t, std::uint32_t>> alike;
    // Each old game meets its new ones in a row.
    std::optional<UprightGame> upright_old;
    std::unordered_map<std::uint32_t, UprightGame> upright_new;
    const auto look = [&](std::uint32_t old_game, std::uint32_t new_game) {
      if (!rule_.nothing_says_two(old_[old_game], new_[new_game])) return false;
      if (!upright_old || upright_old->game != &old_[old_game]) upright_old.emplace(old_[old_game]);
      const auto change =
          transcript_change(*upright_old, upright_new.try_emplace(new_game, new_[new_game]).first->second);
      if (change) alike.emplace_back(change->moves, change->is_lengthened, old_game, new_game);
      return false;
    };
    const auto played_by = [this](Stored game) { return game.identity != 0 && has_players(game) ? players(game) : 0; };
    match([&](Stored game) { return played_by(game) != 0 ? mixed(played_by(game), year(game)) : 0; }, look);
    const auto is_undated = [&](const Collection& games, const std::vector<std::uint32_t>& open) {
      return std::ranges::any_of(open, [&](std::uint32_t game) { return year(games[game]) == 0; });
    };
    if ((is_undated(old_, open_old_) || has_undated_elsewhere()) != is_undated(new_, open_new_)) match(played_by, look);
    if (alike.empty()) return;
    std::ranges::sort(alike);
    const std::function<bool(int)> is_edition = edition_test();
    for (const auto& [moves, is_lengthened, old_game, new_game] : alike) {
      if (pairs_.new_of_old[old_game] != none || pairs_.old_of_new[new_game] != none) continue;
      is_correction(old_[old_game], new_[new_game], {moves, is_lengthened}, is_edition(year(old_[old_game])))
          ? link(old_game, new_game)
          : pairs_.doubts.push_back({old_game, new_game});
    }
    drop_paired();
  }

  /// In one round, a result without moves is the game of its players, even if the result was corrected.
  void pair_results_with_games() {
    join(
        [this](Stored game) {
          return has_players(game) && round_hash(game) != 0 ? mixed(players(game), round_hash(game)) : 0;
        },
        [this](Stored a, Stored b) {
          const bool is_lone_round = a[Field::event] == 0 && b[Field::event] == 0 && rule_.may_share_result(a, b);
          return (a.identity == 0 || b.identity == 0) && rule_.nothing_says_two(a, b) &&
                 (rule_.share_a_round(a, b) || is_lone_round);
        });
  }

  void note_doubts() {
    const auto doubt = [&](std::uint32_t old_game, std::uint32_t new_game) {
      pairs_.doubts.push_back({old_game, new_game});
      return true;
    };
    match(telling_moves, doubt);
    match([this](Stored game) { return result_key(game, Field::event); }, doubt);
    std::vector<bool> is_told(new_.size());
    std::erase_if(pairs_.doubts, [&](GamePairs::Doubt doubt) {
      const bool is_needless = is_told[doubt.new_game] || pairs_.new_of_old[doubt.old_game] != none ||
                               pairs_.old_of_new[doubt.new_game] != none;
      is_told[doubt.new_game] = is_told[doubt.new_game] || !is_needless;
      return is_needless;
    });
  }

  const Collection& old_;
  const Collection& new_;
  const TextPool& texts_;
  const CollectionCounts* whole_;
  SameGameRule rule_;
  /// By whether it is an event's and the old key, the new key.
  std::map<std::pair<bool, std::uint32_t>, std::uint32_t> renamed_;
  GamePairs pairs_;
  std::vector<std::uint32_t> open_old_;
  std::vector<std::uint32_t> open_new_;
};

}  // namespace

GamePairs pair_games(const Collection& old_games, const Collection& new_games, const TextPool& texts,
                     const CollectionCounts* whole) {
  return Pairer(old_games, new_games, texts, whole).run();
}

}  // namespace flipbook

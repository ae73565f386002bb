#include "core/query/game_pairs.h"

#include <algorithm>
#include <bit>
#include <map>
#include <numeric>
#include <utility>

#include "core/analysis/orientation.h"
#include "core/record/date.h"
#include "core/tournament/round.h"

namespace flipbook {
namespace {

constexpr std::uint32_t none = GamePairs::none;
/// Strangers repeat a game shorter than this, such as a wipe-out, by chance.
constexpr std::size_t fewest_telling_moves = 20;
/// Of the games that share a key, so many are looked at for one partner. It bounds the time on any input.
constexpr int most_tried = 64;

template <class... Parts>
std::uint64_t mixed(std::uint64_t hash, Parts... parts) {
  ((hash = std::rotl((hash ^ static_cast<std::uint64_t>(parts)) * 0x9e3779b97f4a7c15, 29)), ...);
  return hash;
}

/// How many moves differ, if the two are one transcript before and after a correction.
std::optional<std::size_t> correction_size(const StoredGame& a, const StoredGame& b) {
  // Two games between the same players often share an opening, but hardly two thirds of their moves.
  constexpr std::size_t shortest_stub = 10;
  if (a.details->shape != b.details->shape || (a.details->start == nullptr) != (b.details->start == nullptr))
    return std::nullopt;
  std::vector<Square> shorter = upright_moves(a);
  std::vector<Square> longer = upright_moves(b);
  const bool is_cut_short = shorter.size() < longer.size() ? !a.is_complete : !b.is_complete;
  if (shorter.size() > longer.size()) shorter.swap(longer);
  const auto start =
      static_cast<std::size_t>(std::mismatch(shorter.begin(), shorter.end(), longer.begin()).first - shorter.begin());
  const auto end = static_cast<std::size_t>(std::mismatch(shorter.rbegin(), shorter.rend(), longer.rbegin()).first -
                                            shorter.rbegin());
  const auto in_place = static_cast<std::size_t>(
      std::inner_product(shorter.begin(), shorter.end(), longer.begin(), 0, std::plus{}, std::equal_to{}));
  // A move that was left out shifts all those after it.
  const std::size_t agreeing = std::min(std::max(in_place, start + end), shorter.size());
  const bool is_lengthened = is_cut_short && shorter.size() >= shortest_stub && 10 * agreeing >= 9 * shorter.size();
  if (!is_lengthened && (shorter.size() < shortest_stub || 3 * agreeing < 2 * longer.size())) return std::nullopt;
  return (is_lengthened ? shorter.size() : longer.size()) - agreeing;
}

class Pairer {
 public:
  Pairer(const Collection& old_games, const Collection& new_games, const TextPool& texts)
      : old_(old_games),
        new_(new_games),
        texts_(texts),
        pairs_{std::vector(old_games.size(), none), std::vector(new_games.size(), none)},
        open_old_(old_games.size()),
        open_new_(new_games.size()) {
    std::iota(open_old_.begin(), open_old_.end(), 0);
    std::iota(open_new_.begin(), open_new_.end(), 0);
  }

  GamePairs run(Years years) {
    using Stored = const StoredGame&;
    const auto always = [](Stored, Stored) { return true; };
    const auto fits = [this](Stored a, Stored b) {
      return shares_year(a, b) && (a.identity != 0 || shares_round(a, b));
    };
    const auto fits_by_moves = [&](Stored a, Stored b) { return a.identity != 0 && shares_year(a, b); };
    const auto players = [this](Stored game) {
      return mixed(game.identity, key(game, Field::black), key(game, Field::white));
    };
    const auto header = [](Stored game) {
      return mixed(game.identity, game.fields[0], game.fields[1], game.fields[2], game.fields[3]);
    };
    join([&](Stored game) { return mixed(header(game), rest_of(game)); }, always);
    join(header, fits);
    join([&](Stored game) { return mixed(players(game), key(game, Field::event), year(game)); }, fits);
    join([&](Stored game) { return mixed(players(game), year(game)); }, fits);
    join(players, fits);
    for (const Field field : {Field::black, Field::white}) {
      join([&](Stored game) { return mixed(game.identity, key(game, field), key(game, Field::event), year(game)); },
           fits_by_moves);
      join([&](Stored game) { return mixed(game.identity, key(game, field), year(game)); }, fits_by_moves);
    }
    if (years == Years::may_be_corrected)
      join(players, [&](Stored a, Stored) { return a.identity != 0 && has_players(a); });
    pair_corrected(Transcripts::nearly_equal);
    join([&](Stored game) { return mixed(game.identity, key(game, Field::event), year(game)); },
         [&](Stored a, Stored b) { return fits_by_moves(a, b) && are_told_by_moves(a, b); });
    join([](Stored game) { return game.identity; },
         [&](Stored a, Stored b) { return fits_by_moves(a, b) && are_told_by_moves(a, b) && !are_elsewhere(a, b); });
    if (years == Years::may_be_corrected)
      join([](Stored game) { return game.identity; },
           [&](Stored a, Stored b) { return a.identity != 0 && !has_players(a) && !has_players(b); });
    pair_corrected(Transcripts::alike);
    pair_unplayed();
    return std::move(pairs_);
  }

 private:
  /// The same players with nearly the same moves are likelier than strangers with the very same.
  enum class Transcripts : std::uint8_t { nearly_equal, alike };

  std::uint32_t key(const StoredGame& game, Field field) const { return texts_.key(game[field]); }
  int year(const StoredGame& game) const { return texts_.year(game[Field::date]); }
  static bool has_players(const StoredGame& game) { return game[Field::black] != 0 || game[Field::white] != 0; }
  bool shares_year(const StoredGame& a, const StoredGame& b) const {
    return year(a) == year(b) || year(a) == 0 || year(b) == 0;
  }

  bool shares_round(const StoredGame& a, const StoredGame& b) const {
    const Round first(a.record(texts_)[Field::round]);
    const Round second(b.record(texts_)[Field::round]);
    return !first.is_known() || !second.is_known() || first.key() == second.key();
  }

  /// Other players at another event, and on another day or in another round, played another game.
  bool are_elsewhere(const StoredGame& a, const StoredGame& b) const {
    const auto day = [this](const StoredGame& game) { return to_string(parse_date(game.record(texts_)[Field::date])); };
    return has_players(a) && has_players(b) && a[Field::event] != 0 && b[Field::event] != 0 &&
           (day(a) != day(b) || !shares_round(a, b));
  }

  static bool are_told_by_moves(const StoredGame& a, const StoredGame& b) {
    return a.move_count >= fewest_telling_moves || !has_players(a) || !has_players(b);
  }

  static std::uint64_t rest_of(const StoredGame& game) {
    std::uint64_t hash = mixed(game.result.black, game.result.white, game.result.margin.thousandths, game.result.winner,
                               game.result.ending, game.theoretical.score);
    if (game.details == &no_details) return hash;
    for (const std::string_view field : game.details->fields)
      hash = field.empty() ? hash : mixed(hash, KeyTable::hash_of(field));
    for (const Tag& tag : game.details->tags) hash = mixed(hash, KeyTable::hash_of(tag.value));
    return hash;
  }

  void link(std::uint32_t old_game, std::uint32_t new_game) {
    pairs_.new_of_old[old_game] = new_game;
    pairs_.old_of_new[new_game] = old_game;
  }

  void drop_paired() {
    std::erase_if(open_old_, [&](std::uint32_t game) { return pairs_.new_of_old[game] != none; });
    std::erase_if(open_new_, [&](std::uint32_t game) { return pairs_.old_of_new[game] != none; });
  }

  /// Gives each open new game the first open old one that has its key and fits.
  template <class KeyOf, class Fits>
  void join(KeyOf key_of, Fits fits) {
    if (open_old_.empty() || open_new_.empty()) return;
    struct Entry {
      std::uint32_t next;
      std::uint32_t check;
    };
    std::vector<std::uint32_t> heads(std::bit_ceil(open_old_.size()), none);
    std::vector<Entry> entries(open_old_.size());
    const auto head_for = [&](std::uint64_t hash) { return &heads[(hash ^ hash >> 40) & (heads.size() - 1)]; };
    for (std::size_t i = open_old_.size(); i-- > 0;) {
      const std::uint64_t hash = key_of(old_[open_old_[i]]);
      entries[i] = {std::exchange(*head_for(hash), static_cast<std::uint32_t>(i)),
                    static_cast<std::uint32_t>(hash >> 32)};
    }
    for (const std::uint32_t index : open_new_) {
      const StoredGame& game = new_[index];
      const std::uint64_t hash = key_of(game);
      int tried = 0;
      for (std::uint32_t* slot = head_for(hash); *slot != none && tried < most_tried; slot = &entries[*slot].next) {
        if (entries[*slot].check != hash >> 32) continue;
        const StoredGame& candidate = old_[open_old_[*slot]];
        ++tried;
        if (key_of(candidate) != hash || !fits(candidate, game)) continue;
        link(open_old_[*slot], index);
        *slot = entries[*slot].next;
        break;
      }
    }
    drop_paired();
  }

  /// What the paired games show of players who were renamed: by old key, the new one.
  std::map<std::uint32_t, std::uint32_t> renamings() const {
    std::map<std::uint32_t, std::uint32_t> renamed;
    for (std::size_t game = 0; game < old_.size(); ++game) {
      if (pairs_.new_of_old[game] == none) continue;
      for (const Field field : {Field::black, Field::white}) {
        const StoredGame& partner = new_[pairs_.new_of_old[game]];
        if (old_[game][field] != partner[field]) renamed.try_emplace(key(old_[game], field), key(partner, field));
      }
    }
    return renamed;
  }

  void pair_corrected(Transcripts demanded) {
    constexpr std::size_t most_near_moves = 4;
    if (open_old_.empty() || open_new_.empty()) return;
    const std::map<std::uint32_t, std::uint32_t> renamed = renamings();
    const auto now = [&](std::uint32_t player) { return renamed.contains(player) ? renamed.at(player) : player; };
    std::vector<std::pair<std::uint64_t, std::uint32_t>> by_players;
    for (const std::uint32_t index : open_old_) {
      const std::uint32_t black = key(old_[index], Field::black);
      const std::uint32_t white = key(old_[index], Field::white);
      if (!has_players(old_[index]) || old_[index].identity == 0) continue;
      by_players.emplace_back(mixed(black, 0, white), index);
      if (now(black) != black || now(white) != white) by_players.emplace_back(mixed(now(black), 0, now(white)), index);
    }
    std::ranges::sort(by_players, {}, [&](const auto& entry) {
      return std::tuple(entry.first, year(old_[entry.second]), entry.second);
    });
    std::vector<std::tuple<std::size_t, std::uint32_t, std::uint32_t>> candidates;
    for (const std::uint32_t index : open_new_) {
      const StoredGame& game = new_[index];
      int tried = 0;
      const std::uint64_t players = mixed(key(game, Field::black), 0, key(game, Field::white));
      for (auto entry = std::ranges::partition_point(by_players, [&](const auto& one) { return one.first < players; });
           entry != by_players.end() && entry->first == players; ++entry) {
        const std::uint32_t other = entry->second;
        if (!shares_year(old_[other], game)) continue;
        if (++tried > most_tried) break;
        const std::optional<std::size_t> size = correction_size(old_[other], game);
        if (size && shares_round(old_[other], game) && (demanded == Transcripts::alike || *size <= most_near_moves))
          candidates.emplace_back(*size, other, index);
      }
    }
    std::ranges::sort(candidates);
    for (const auto& [size, old_game, new_game] : candidates) {
      if (pairs_.new_of_old[old_game] == none && pairs_.old_of_new[new_game] == none) link(old_game, new_game);
    }
    drop_paired();
  }

  /// A result without moves is the game that has them, if the event, the round and the players all agree.
  void pair_unplayed() {
    const auto slot = [this](const StoredGame& game) {
      const Round round(game.record(texts_)[Field::round]);
      return mixed(key(game, Field::black), 0, key(game, Field::white), key(game, Field::event), year(game),
                   round.number().value_or(-1));
    };
    const auto is_unplayed = [](const Collection& games, const std::vector<std::uint32_t>& open) {
      return std::ranges::any_of(open, [&](std::uint32_t game) { return games[game].identity == 0; });
    };
    if (!is_unplayed(old_, open_old_) && !is_unplayed(new_, open_new_)) return;
    join(slot, [this](const StoredGame& a, const StoredGame& b) {
      return (a.identity == 0 || b.identity == 0) && has_players(a) && Round(a.record(texts_)[Field::round]).number();
    });
  }

  const Collection& old_;
  const Collection& new_;
  const TextPool& texts_;
  GamePairs pairs_;
  std::vector<std::uint32_t> open_old_;
  std::vector<std::uint32_t> open_new_;
};

}  // namespace

GamePairs pair_games(const Collection& old_games, const Collection& new_games, const TextPool& texts, Years years) {
  return Pairer(old_games, new_games, texts).run(years);
}

std::vector<Square> upright_moves(const StoredGame& game) {
  const Symmetry symmetry = normalizing_symmetry({.moves = game.moves(), .details = game.details});
  std::vector<Square> moves;
  moves.reserve(game.move_count);
  for (const Square move : game.moves()) {
    if (!move.is_pass()) moves.push_back(turned(move, symmetry, game.details->shape.size));
  }
  return moves;
}

}  // namespace flipbook

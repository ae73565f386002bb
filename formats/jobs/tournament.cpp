#include "formats/jobs/tournament.h"

#include <fmt/format.h>

#include <map>
#include <set>

#include "core/analysis/correction.h"
#include "core/record/date.h"
#include "core/replay/outcome.h"
#include "core/unicode.h"
#include "core/wording.h"

namespace flipbook::tournament_checks {
namespace {

using Entry = Tournament::Entry;
/// By the index of the game.
using Faults = std::multimap<std::size_t, Finding>;

std::string where(const Entry& entry) {
  return entry.place.line == 0 ? fmt::format("{} game {}", entry.source, entry.number)
                               : fmt::format("{}:{}", entry.source, entry.place.line);
}

/// The same for "Zoé Ash" and "ASH, Zoe".
std::string name_key(std::string_view name) {
  const std::string plain = folded(name);
  const auto is_in_word = [](char c) { return is_alphanumeric(c) || !is_ascii(c); };
  std::multiset<std::string_view> words;
  for (std::string_view rest = plain; take_while(rest, std::not_fn(is_in_word)), !rest.empty();)
    words.insert(take_while(rest, is_in_word));
  std::string key;
  for (const std::string_view word : words) key += fmt::format("{}{}", key.empty() ? "" : " ", word);
  return key;
}

/// The same for "6", "06" and "6.0". A stage such as "Final" may have several games, so it is no round.
std::string round_of(const Record& record) {
  const std::string_view round = record[Field::round];
  if (const auto number = parse_margin(round); number && number->is_whole()) return std::to_string(number->rounded());
  return std::string(!round.empty() && is_digit(round.back()) ? round : "");
}

std::vector<Square> image_of(const Entry& entry, Symmetry symmetry) {
  std::vector<Square> moves = entry.moves;
  for (Square& move : moves) move = turned(move, symmetry, entry.board_size);
  return moves;
}

std::string least_image(const Entry& entry) {
  std::string least;
  for (const Symmetry symmetry : all_symmetries) {
    std::string codes;
    for (const Square move : image_of(entry, symmetry)) codes += static_cast<char>(move.code());
    if (least.empty() || codes < least) least = std::move(codes);
  }
  return least;
}

/// The other game, turned to agree with this one at as many moves as it can; and that number.
std::pair<std::vector<Square>, std::size_t> best_image(const Entry& entry, const Entry& other) {
  std::pair<std::vector<Square>, std::size_t> best{other.moves, 0};
  for (const Symmetry symmetry : all_symmetries) {
    std::vector<Square> image = image_of(other, symmetry);
    std::size_t agreeing = 0;
    for (std::size_t i = 0; i < std::min(image.size(), entry.moves.size()); ++i)
      agreeing += image[i] == entry.moves[i] ? 1 : 0;
    if (agreeing > best.second) best = {std::move(image), agreeing};
  }
  return best;
}

class Comparison {
 public:
  explicit Comparison(const std::vector<Entry>& entries) : entries_(entries) {
    for (const Entry& entry : entries) names_.push_back({name_key(entry.players[0]), name_key(entry.players[1])});
  }

  Faults faults() {
    for (std::size_t i = 0; i < entries_.size(); ++i) {
      if (!find_other_entry(i)) find_other_game_in_round(i);
    }
    find_spellings();
    return std::move(faults_);
  }

 private:
  std::string round_key(std::size_t i) const { return entries_[i].event + '\n' + entries_[i].round; }
  std::string pair_key(std::size_t i) const {
    return std::min(names_[i][0], names_[i][1]) + '\n' + std::max(names_[i][0], names_[i][1]);
  }

  /// Whether the game was entered before, alike or not.
  bool find_other_entry(std::size_t i) {
    constexpr std::size_t fewest_telling_moves = 20;
    const Entry& entry = entries_[i];
    const auto [same, is_new] = by_moves_.try_emplace(least_image(entry), i);
    const bool has_same_players = pair_key(same->second) == pair_key(i);
    if (!is_new && (entry.moves.size() >= fewest_telling_moves || (has_same_players && !names_[i][0].empty()))) {
      const Entry& first = entries_[same->second];
      if (has_same_players && entry.score && first.score && entry.score != first.score) {
        add(i, Fault::sheets_differ, Severity::error,
            fmt::format("the other sheet of this game, at {}, has the same moves but the result {}", where(first),
                        to_string(*first.score)));
        return true;
      }
      add(i, Fault::duplicate_game, has_same_players ? Severity::error : Severity::warning,
          fmt::format("{} at {}{}{}", has_same_players ? "this game is also entered" : "the same moves are",
                      where(first), first.moves == entry.moves ? "" : ", turned",
                      has_same_players ? "" : fmt::format(", between {} and {}", first.players[0], first.players[1])));
      return has_same_players;
    }
    return !names_[i][0].empty() && !names_[i][1].empty() && find_differing_sheet(i);
  }

  /// Two players can meet again, so without a round their sheets are of one game only if most moves agree.
  bool find_differing_sheet(std::size_t i) {
    constexpr std::size_t most_compared = 16;
    const Entry& entry = entries_[i];
    std::vector<std::size_t>& earlier = by_pair_[round_key(i) + '\n' + pair_key(i)];
    for (const std::size_t other : std::span(earlier).last(std::min(earlier.size(), most_compared))) {
      const auto [moves, agreeing] = best_image(entry, entries_[other]);
      const bool is_same_pairing = !entry.round.empty() && names_[other] == names_[i];
      if (!is_same_pairing && 4 * agreeing < 3 * std::max<std::size_t>(std::min(moves.size(), entry.moves.size()), 40))
        continue;
      const auto [here, there] = std::mismatch(entry.moves.begin(), entry.moves.end(), moves.begin(), moves.end());
      const auto spelled = [](auto move, const std::vector<Square>& of) {
        return move == of.end() ? "no more moves" : move->is_mark() ? "no clear move" : to_string(*move);
      };
      const auto number = static_cast<int>(here - entry.moves.begin()) + 1;
      Finding& finding = add(
          i, Fault::sheets_differ, Severity::error,
          fmt::format("the other sheet of this game, at {}, differs from move {} on: it has {} where this one has {}",
                      where(entries_[other]), number, spelled(there, moves), spelled(here, entry.moves)));
      finding.move = number;
      if (here != entry.moves.end() && !here->is_mark()) finding.square = *here;
      return true;
    }
    earlier.push_back(i);
    return false;
  }

  void find_other_game_in_round(std::size_t i) {
    const Entry& entry = entries_[i];
    for (std::size_t side = 0; side < 2 && !entry.round.empty(); ++side) {
      if (names_[i].at(side).empty()) continue;
      const auto [first, is_new] = by_round_.try_emplace(round_key(i) + '\n' + names_[i].at(side), i);
      if (is_new) continue;
      add(i, Fault::twice_in_round, Severity::error,
          first->second == i ? entry.players.at(side) + " plays both colours"
                             : fmt::format("{} also plays in round {} at {}", entry.players.at(side), entry.round,
                                           where(entries_[first->second])));
    }
  }

  struct Spelling {
    std::string key;
    std::size_t first_game;
    std::size_t games = 0;
    /// Two names in one game are two players.
    std::set<std::size_t> occasions;
  };

  /// Names a slip apart share what is left when one letter is taken out, which spares comparing every pair.
  static std::set<std::string> near_forms(const std::string& key) {
    constexpr std::size_t shortest_with_slips = 4;
    std::set<std::string> forms{key};
    for (std::size_t i = 0; i < key.size() && key.size() >= shortest_with_slips && key.size() < 64; ++i) {
      if (!is_digit(key[i])) forms.insert(key.substr(0, i) + key.substr(i + 1));
    }
    return forms;
  }

  void find_spellings() {
    std::map<std::string, Spelling> spellings;
    for (std::size_t i = 0; i < entries_.size(); ++i) {
      for (std::size_t side = 0; side < 2; ++side) {
        if (names_[i].at(side).empty()) continue;
        Spelling& spelling =
            spellings.try_emplace(entries_[i].players.at(side), Spelling{names_[i].at(side), i, 0, {}}).first->second;
        ++spelling.games;
        spelling.occasions.insert(i);
      }
    }
    std::map<std::string, std::vector<decltype(spellings)::const_iterator>> by_form;
    for (auto name = spellings.cbegin(); name != spellings.cend(); ++name) {
      for (const std::string& form : near_forms(name->second.key)) by_form[form].push_back(name);
    }
    for (const auto& [name, spelling] : spellings) {
      const auto rank = [](const Spelling& of) { return std::pair(of.games, ~of.first_game); };
      const std::pair<const std::string, Spelling>* usual = nullptr;
      for (const std::string& form : near_forms(spelling.key)) {
        for (const auto& other : by_form[form]) {
          const bool is_more_usual = rank(other->second) > rank(usual != nullptr ? usual->second : spelling);
          if (is_more_usual && could_be_one_player(spelling, other->second)) usual = &*other;
        }
      }
      if (usual == nullptr) continue;
      add(spelling.first_game, Fault::name_spelling, Severity::warning,
          fmt::format("'{}' ({}) may be the same player as '{}' ({})", name, counted(spelling.games, "game"),
                      usual->first, counted(usual->second.games, "game")));
    }
  }

  static bool could_be_one_player(const Spelling& a, const Spelling& b) {
    const bool have_met = std::any_of(a.occasions.begin(), a.occasions.end(),
                                      [&](std::size_t game) { return b.occasions.contains(game); });
    return !have_met && edit_distance(a.key, b.key) <= 1;
  }

  Finding& add(std::size_t i, Fault fault, Severity severity, std::string message) {
    return faults_.emplace(i, Finding{fault, severity, std::move(message)})->second;
  }

  const std::vector<Entry>& entries_;
  std::vector<std::array<std::string, 2>> names_;
  std::map<std::string, std::size_t> by_moves_;
  std::map<std::string, std::vector<std::size_t>> by_pair_;
  std::map<std::string, std::size_t> by_round_;
  Faults faults_;
};

}  // namespace
}  // namespace flipbook::tournament_checks

namespace flipbook {

Tournament::Entry Tournament::entry_for(const Games& games, const Game& game) {
  const Record& record = game.record;
  Entry entry{games.source().name,
              record.number,
              games.place_of(record.text.data()),
              folded(record[Field::event]) + ' ' + std::to_string(parse_date(record[Field::date]).year),
              tournament_checks::round_of(record),
              {std::string(record[Field::black]), std::string(record[Field::white])},
              {},
              record.shape().size,
              recorded_outcome(record).score};
  thread_local Batch scratch;
  scratch.clear();
  RecordBuilder builder(scratch);
  const auto moves = record.details->sheet != nullptr ? with_unknown_moves(record, builder).moves : record.moves;
  std::copy_if(moves.begin(), moves.end(), std::back_inserter(entry.moves),
               [](Square move) { return !move.is_pass(); });
  return entry;
}

void Tournament::add(std::vector<Entry> entries) {
  std::move(entries.begin(), entries.end(), std::back_inserter(entries_));
}

void Tournament::check(const Report& report) const {
  for (const auto& [index, finding] : tournament_checks::Comparison(entries_).faults()) {
    const Entry& entry = entries_[index];
    report({{entry.source, entry.number, entry.place},
            players_of({.fields = {entry.players[0], entry.players[1]}}),
            finding});
  }
}

}  // namespace flipbook

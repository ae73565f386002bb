#include "core/tournament/finals.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <set>
#include <tuple>

#include "core/base/text.h"
#include "core/base/unicode.h"
#include "core/record/listed.h"

namespace flipbook {
namespace {

/// With more, the games are no knock-out.
constexpr std::size_t most_knock_out_matches = 128;
/// Games among players below these ranks are taken to be for other titles.
constexpr std::size_t leading_seeds = 4;
constexpr std::size_t most_possible_finals = 6;

/// What a heading rules out. One such as "Finals" or "Play-off" may stand above any match.
enum class StageLabel : std::uint8_t { open, before_final, third_place, other_title };

StageLabel stage_label(std::string_view plain) {
  const auto mentions = [&](std::initializer_list<std::string_view> parts) {
    return std::ranges::any_of(parts, [&](std::string_view part) { return contains(plain, part); });
  };
  if (mentions({"women",   "woman",  "female", "femin",  "femmin",     "ladies",    "girl",
                "junior",  "youth",  "jeune",  "child",  "kids",       "debutant",  "beginner",
                "veteran", "senior", " ans",   "under ", "division 2", "division 3"}))
    return StageLabel::other_title;
  const bool names_several = plain.starts_with("final") && mentions({"&", ",", " and ", " et "}) && !mentions({"4th"});
  if (names_several || mentions({"1/2", "(semi)", "and final", "& final"})) return StageLabel::open;
  if (mentions({"3/4", "3-4", "3rd", "third", "bronze", "iii e iv", "petite"})) return StageLabel::third_place;
  const bool is_early = mentions({"semi", "sem ", "demi", "quart", "1/4", "1/8", "iv di"}) ||
                        is_one_of(plain, {"sf", "qf", "round sf", "round sf1", "round sf2"});
  return is_early ? StageLabel::before_final : StageLabel::open;
}

bool names_the_final(std::string_view heading) {
  return heading != listed_tags::added_results_round &&
         is_one_of(folded(heading), {"f", "round f", "final", "finale", "finalissima", "grand final"});
}

/// Players are their seeds, from 0.
struct Duel {
  /// The better seed is first.
  std::array<std::size_t, 2> seeds;
  StageLabel label;
  std::string_view heading;
  bool is_called_final = false;
  bool is_pending = false;
  std::array<double, 2> points{};
  std::vector<const Pairing*> games;

  bool has(std::size_t seed) const { return seeds[0] == seed || seeds[1] == seed; }
  std::size_t other(std::size_t seed) const { return seeds[0] == seed ? seeds[1] : seeds[0]; }
  bool is_level() const { return points[0] == points[1]; }
  /// The better seed, if it is level.
  std::size_t leader() const { return seeds[points[1] > points[0] ? 1 : 0]; }
  bool is_lost_by(std::size_t seed) const { return has(seed) && !is_level() && leader() != seed; }
};

/// One way to read the matches, by the one that it takes for the final.
struct Bracket {
  const Duel* final;
  std::size_t champion;
  /// The matches by which the finalists came to it.
  std::vector<const Duel*> semi_finals;
  const Duel* third_place = nullptr;

  std::size_t loser_of(const Duel* semi_final) const {
    return semi_final->other(semi_final->has(champion) ? champion : final->other(champion));
  }
};

class FinalsReader {
 public:
  FinalsReader(const Event& event, std::span<const Seed> seeds, bool is_order_official)
      : event_(event), seeds_(seeds), is_order_official_(is_order_official) {}

  Finals read(std::span<const Pairing> pairings, std::string_view reading) {
    gather(pairings);
    if (duels_.empty()) return {};
    finals_.places.resize(seeds_.size());
    if (duels_.size() <= most_knock_out_matches) decide(reading);
    list_matches();
    return std::move(finals_);
  }

 private:
  void gather(std::span<const Pairing> pairings) {
    std::map<Player, std::size_t> seed_of;
    std::map<std::tuple<std::size_t, std::size_t, StageLabel>, std::size_t> indexes;
    for (const Pairing& pairing : pairings) {
      if (!event_.round(pairing).is_stage()) continue;
      for (std::size_t seed = seed_of.size(); seed < seeds_.size(); ++seed) seed_of[seeds_[seed].player] = seed;
      const auto black = seed_of.find(pairing[Colour::black]);
      const auto white = seed_of.find(pairing[Colour::white]);
      if (black == seed_of.end() || white == seed_of.end() || black == white) continue;
      const auto [better, worse] = std::minmax(black->second, white->second);
      const StageLabel label = stage_label(event_.round(pairing).key());
      const auto [entry, is_new] = indexes.try_emplace({better, worse, label}, duels_.size());
      if (is_new) duels_.push_back({{better, worse}, label, event_.round_text(pairing)});
      Duel& duel = duels_[entry->second];
      duel.is_called_final |= names_the_final(event_.round_text(pairing));
      duel.is_pending |= !pairing.has_result();
      duel.games.push_back(&pairing);
      for (const Colour colour : both_colours)
        duel.points.at(pairing[colour] == seeds_[better].player ? 0 : 1) += pairing.points(colour);
    }
    for (const Duel& duel : duels_) {
      if (duel.label != StageLabel::other_title) contested_.push_back(&duel);
    }
  }

  void decide(std::string_view reading) {
    std::vector<const Duel*> leading;
    std::ranges::copy_if(contested_, std::back_inserter(leading),
                         [&](const Duel* duel) { return duel->seeds[0] < leading_seeds || duel->is_called_final; });
    if (std::ranges::any_of(leading, &Duel::is_pending)) return;
    if (std::ranges::all_of(leading, [&](const Duel* duel) { return only_breaks_tie(*duel); }))
      return take_play_offs(leading);
    std::vector<Bracket> brackets = likely_brackets();
    if (brackets.size() == 1 && !brackets[0].final->is_level()) return take(brackets[0]);
    if (brackets.empty()) brackets = conceivable_brackets(leading);
    if (brackets.empty()) return;
    for (std::size_t i = 0, count = brackets.size(); i < count; ++i) {
      if (brackets[i].final->is_level())
        brackets.push_back(bracket_of(*brackets[i].final, brackets[i].final->seeds[1]));
    }
    std::vector<std::string> readings;
    readings.reserve(brackets.size() + 1);
    for (const Bracket& bracket : brackets) readings.push_back(sentence_of(bracket));
    readings.emplace_back("these games decide no places");
    for (std::size_t i = 0; i < readings.size(); ++i) {
      if (reading != readings[i] && reading != std::to_string(i + 1)) continue;
      return i < brackets.size() ? take(brackets[i]) : void(finals_.outcome = readings[i]);
    }
    finals_.readings = std::move(readings);
  }

  double points_of(std::size_t seed) const { return seeds_[seed].points; }
  std::string name_of(std::size_t seed) const { return std::string(event_.name(seeds_[seed].player)); }
  std::vector<const Duel*> duels_of(std::size_t seed) const {
    std::vector<const Duel*> own;
    std::ranges::copy_if(contested_, std::back_inserter(own), [&](const Duel* duel) { return duel->has(seed); });
    return own;
  }

  /// A lone match between neighbours below the leaders, who are level on points or play for third place.
  bool only_breaks_tie(const Duel& duel) const {
    const auto [better, worse] = duel.seeds;
    return !duel.is_called_final && duel.label != StageLabel::before_final && worse == better + 1 &&
           points_of(better) < points_of(0) && duels_of(better).size() == 1 && duels_of(worse).size() == 1 &&
           (points_of(better) == points_of(worse) || duel.label == StageLabel::third_place);
  }

  /// The brackets that the matches bear out, less those that the seeding and the list's order speak against.
  std::vector<Bracket> likely_brackets() const {
    const bool has_named_final = std::ranges::any_of(contested_, &Duel::is_called_final);
    std::vector<Bracket> brackets;
    for (const Duel* duel : contested_) {
      if (duel->label != StageLabel::open || (has_named_final && !duel->is_called_final)) continue;
      const auto stops_finalist = [&](const Duel* other) {
        return other != duel && std::ranges::any_of(duel->seeds, [&](std::size_t seed) {
                 return other->is_lost_by(seed) || (other->has(seed) && other->label == StageLabel::third_place);
               });
      };
      if (std::ranges::any_of(contested_, stops_finalist)) continue;
      if (Bracket bracket = bracket_of(*duel, duel->leader()); has_the_best(bracket))
        brackets.push_back(std::move(bracket));
    }
    if (std::ranges::any_of(brackets, keeps_best_two_apart)) std::erase_if(brackets, std::not_fn(keeps_best_two_apart));
    const std::vector<Bracket> all = brackets;
    std::erase_if(brackets, [&](const Bracket& worse) {
      return std::ranges::any_of(all, [&](const Bracket& better) {
        const int by_seeds = int{is_seeded_as_usual(better)} - int{is_seeded_as_usual(worse)};
        const int by_order = int{has_final_last(better)} - int{has_final_last(worse)};
        // One sign may settle the runner-up, but it takes both to settle the champion.
        return by_seeds + by_order >= (better.champion == worse.champion ? 1 : 2);
      });
    });
    return brackets;
  }

  std::vector<Bracket> conceivable_brackets(std::vector<const Duel*> duels) const {
    std::erase_if(duels, [](const Duel* duel) { return duel->label == StageLabel::third_place; });
    // Semi-finals alone are an event that is still going on.
    if (std::ranges::all_of(duels, [](const Duel* duel) { return duel->label == StageLabel::before_final; }) &&
        std::ranges::all_of(duels, [&](const Duel* duel) { return duels_of(duel->leader()).size() == 1; }))
      return {};
    std::ranges::stable_sort(duels, {}, [](const Duel* duel) {
      return std::tuple(!duel->is_called_final, duel->label, duel->seeds[0] + duel->seeds[1]);
    });
    std::vector<Bracket> brackets;
    for (const Duel* duel : std::span(duels).first(std::min(duels.size(), most_possible_finals))) {
      const auto has_same_players = [&](const Bracket& other) { return other.final->seeds == duel->seeds; };
      if (std::ranges::none_of(brackets, has_same_players)) brackets.push_back(bracket_of(*duel, duel->leader()));
    }
    return brackets;
  }

  Bracket bracket_of(const Duel& final, std::size_t champion) const {
    Bracket bracket{&final, champion};
    for (const std::size_t finalist : final.seeds) {
      std::vector<const Duel*> won = duels_of(finalist);
      std::erase_if(won, [&](const Duel* duel) {
        return duel->seeds == final.seeds || duel->is_lost_by(finalist) || duel->label == StageLabel::third_place;
      });
      // Whoever was beaten last had come furthest.
      const auto last = std::ranges::max_element(won, {}, [&](const Duel* duel) {
        const std::size_t beaten = duel->other(finalist);
        const std::vector<const Duel*> own = duels_of(beaten);
        return std::tuple(points_of(beaten) != points_of(finalist) || won.size() > 2 || own.size() > 1, own.size(),
                          duel);
      });
      if (last != won.end()) bracket.semi_finals.push_back(*last);
    }
    bracket.third_place = third_place_of(bracket);
    return bracket;
  }

  /// Between the beaten semi-finalists, or else between the best two who are left.
  const Duel* third_place_of(const Bracket& bracket) const {
    const auto is_for_third = [&](const Duel* duel) {
      if (bracket.final->has(duel->seeds[0]) || bracket.final->has(duel->seeds[1])) return false;
      if (duel->label != StageLabel::open) return duel->label == StageLabel::third_place;
      if (!std::ranges::all_of(bracket.semi_finals,
                               [&](const Duel* semi) { return duel->has(bracket.loser_of(semi)); }))
        return false;
      if (bracket.semi_finals.size() == 2) return true;
      for (std::size_t seed = 0; seed < duel->seeds[1]; ++seed) {
        if (!bracket.final->has(seed) && !duel->has(seed) && points_of(seed) > points_of(duel->seeds[1])) return false;
      }
      return true;
    };
    return std::ranges::count_if(contested_, is_for_third) == 1 ? *std::ranges::find_if(contested_, is_for_third)
                                                                : nullptr;
  }

  /// Whether everybody who ranks above a finalist was knocked out on the way to this final.
  bool has_the_best(const Bracket& bracket) const {
    std::set<std::size_t> reached(bracket.final->seeds.begin(), bracket.final->seeds.end());
    for (std::size_t before = 0; before != reached.size();) {
      before = reached.size();
      for (const Duel* duel : contested_) {
        for (const std::size_t seed : duel->seeds) {
          if (reached.contains(seed) && !duel->is_lost_by(seed)) reached.insert(duel->other(seed));
        }
      }
    }
    if (bracket.final->is_called_final && std::ranges::count_if(contested_, &Duel::is_called_final) == 1)
      return *reached.begin() < leading_seeds;
    const std::size_t worse = bracket.final->seeds[1];
    for (std::size_t seed = 0; seed < worse; ++seed) {
      if (reached.contains(seed)) continue;
      // Someone may stand aside, as a guest does, from a whole bracket that has the leader in it.
      if (reached.contains(0) && bracket.semi_finals.size() == 2 && duels_of(seed).empty()) continue;
      // Our tie-break may not be the event's, so a player on the same points may have just missed the cut.
      const bool plays_for_third = bracket.third_place != nullptr && bracket.third_place->has(seed);
      const bool may_rank_lower =
          !is_order_official_ && points_of(seed) == points_of(worse) &&
          (duels_of(seed).empty() || (plays_for_third && points_of(seed) > points_of(bracket.third_place->seeds[1])) ||
           bracket.final->is_called_final);
      if (!may_rank_lower) return false;
    }
    return true;
  }

  static bool keeps_best_two_apart(const Bracket& bracket) {
    return std::ranges::none_of(bracket.semi_finals, [](const Duel* semi) { return semi->seeds[1] == 1; });
  }
  /// Duels are kept in the order of their first games.
  static bool has_final_last(const Bracket& bracket) {
    return std::ranges::all_of(bracket.semi_finals, [&](const Duel* semi) { return semi < bracket.final; });
  }
  /// The best of four meets the worst, and a lone play-off breaks a tie.
  bool is_seeded_as_usual(const Bracket& bracket) const {
    const std::vector<const Duel*>& semis = bracket.semi_finals;
    if (semis.size() == 2)
      return (semis[0]->seeds[0] < semis[1]->seeds[0]) == (semis[0]->seeds[1] > semis[1]->seeds[1]);
    return semis.empty() || points_of(semis[0]->seeds[0]) == points_of(semis[0]->seeds[1]);
  }

  std::string sentence_of(const Bracket& bracket) const {
    return fmt::format("{} is the champion, {} {} in the final", name_of(bracket.champion),
                       bracket.final->is_level() ? "on a tie-break after drawing with" : "having beaten",
                       name_of(bracket.final->other(bracket.champion)));
  }

  void place(const Duel& duel, std::size_t winner, std::size_t place, bool is_shared) {
    finals_.places[winner] = place;
    finals_.places[duel.other(winner)] = is_shared ? place : place + 1;
  }

  void take_play_offs(const std::vector<const Duel*>& duels) {
    for (const Duel* duel : duels) {
      stages_[duel] = Stage::play_off;
      if (!duel->is_level()) place(*duel, duel->leader(), duel->seeds[0] + 1, false);
    }
  }

  void take(const Bracket& bracket) {
    constexpr std::size_t third = 3;
    finals_.champion = name_of(bracket.champion);
    finals_.outcome = sentence_of(bracket);
    for (const std::size_t finalist : bracket.final->seeds) {
      for (const Duel* duel : duels_of(finalist)) stages_[duel] = Stage::play_off;
    }
    if (bracket.semi_finals.size() == 2) {
      const std::array losers{bracket.loser_of(bracket.semi_finals[0]), bracket.loser_of(bracket.semi_finals[1])};
      for (const std::size_t loser : losers) {
        for (const Duel* duel : duels_of(loser)) {
          if (!duel->is_lost_by(loser)) stages_[duel] = Stage::play_off;
        }
      }
      for (const Duel* semi : bracket.semi_finals) stages_[semi] = Stage::semi_final;
      if (bracket.third_place == nullptr) {
        finals_.places[std::ranges::max(losers)] = third + 1;
        finals_.places[std::ranges::min(losers)] = third;
      }
    }
    if (const Duel* duel = bracket.third_place) {
      stages_[duel] = Stage::third_place;
      place(*duel, duel->leader(), third, duel->is_level());
    }
    stages_[bracket.final] = Stage::final;
    place(*bracket.final, bracket.champion, 1, false);
  }

  void list_matches() {
    constexpr std::array<std::string_view, 5> stage_names{"Final", "Third place", "Semi-final", "Play-off", "Other"};
    std::vector<const Duel*> order;
    for (const Duel& duel : duels_) {
      order.push_back(&duel);
      stages_.try_emplace(&duel, Stage::other);
    }
    std::ranges::stable_sort(order, {}, [&](const Duel* duel) { return stages_[duel]; });
    for (const Duel* duel : order) {
      const Stage stage = stages_[duel];
      const bool keeps_heading = stage >= Stage::play_off && duel->heading != listed_tags::added_results_round;
      const std::size_t first = duel->leader();
      FinalsMatch& match = finals_.matches.emplace_back(
          FinalsMatch{std::string(keeps_heading ? duel->heading : stage_names.at(static_cast<std::size_t>(stage))),
                      {name_of(first), name_of(duel->other(first))},
                      {std::ranges::max(duel->points), std::ranges::min(duel->points)}});
      for (const Pairing* game : duel->games)
        match.games.push_back(
            game_text(*game, (*game)[Colour::black] == seeds_[first].player ? Colour::black : Colour::white));
    }
  }

  static std::string game_text(const Pairing& game, Colour side) {
    if (game.discs) return to_string(side == Colour::black ? *game.discs : game.discs->reversed());
    return !game.winner ? "to play" : game.winner == Winner::draw ? "drawn" : game.points(side) == 1 ? "won" : "lost";
  }

  enum class Stage : std::uint8_t { final, third_place, semi_final, play_off, other };

  const Event& event_;
  std::span<const Seed> seeds_;
  bool is_order_official_;
  std::vector<Duel> duels_;
  /// Those that may be for the event's own title.
  std::vector<const Duel*> contested_;
  std::map<const Duel*, Stage> stages_;
  Finals finals_;
};

}  // namespace

Finals finals_of(const Event& event, std::span<const Pairing> pairings, std::span<const Seed> seeds,
                 bool is_order_official, std::string_view reading) {
  return FinalsReader(event, seeds, is_order_official).read(pairings, reading);
}

}  // namespace flipbook

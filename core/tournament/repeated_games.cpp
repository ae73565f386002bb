#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "core/base/key_map.h"
#include "core/tournament/event_checks.h"

namespace flipbook {
namespace {

std::vector<Square> image_of(const Pairing& pairing, Symmetry symmetry) {
  std::vector<Square> moves(pairing.moves.begin(), pairing.moves.end());
  for (Square& move : moves) move = turned(move, symmetry, pairing.board_size);
  return moves;
}

/// For each symmetry, the codes of the squares' images on the 8×8 board.
constexpr auto turned_codes = [] {
  std::array<std::array<std::uint8_t, 256>, all_symmetries.size()> codes{};
  for (const Symmetry symmetry : all_symmetries) {
    for (int code = 0; code < 256; ++code)
      codes.at(static_cast<std::size_t>(symmetry)).at(code) = turned(Square(code & 15, code >> 4), symmetry).code();
  }
  return codes;
}();

void spell_least_image(const Pairing& pairing, std::string& codes) {
  const std::span<const Square> moves = pairing.moves;
  const auto code = [moves, size = pairing.board_size](std::size_t ply, Symmetry symmetry) {
    return size == Shape{}.size ? turned_codes[static_cast<std::size_t>(symmetry)][moves[ply].code()]
                                : turned(moves[ply], symmetry, size).code();
  };
  const Symmetry least = *std::ranges::min_element(all_symmetries, [&](Symmetry a, Symmetry b) {
    std::size_t ply = 0;
    while (ply < moves.size() && code(ply, a) == code(ply, b)) ++ply;
    return ply < moves.size() && code(ply, a) < code(ply, b);
  });
  codes.resize(moves.size());
  char* const first = codes.data();
  for (std::size_t ply = 0; ply < moves.size(); ++ply) first[ply] = static_cast<char>(code(ply, least));
}

struct Image {
  std::vector<Square> moves;
  std::size_t agreeing = 0;
  std::size_t common_start = 0;
};

/// The other game, turned as this one is. Unless most moves then agree, only the opening can show how that is.
Image best_image(const Pairing& own, const Pairing& other) {
  std::vector<Image> images;
  for (const Symmetry symmetry : all_symmetries) {
    Image& image = images.emplace_back(Image{image_of(other, symmetry)});
    for (std::size_t i = 0; i < std::min(image.moves.size(), own.moves.size()); ++i) {
      image.agreeing += image.moves[i] == own.moves[i] ? 1 : 0;
      if (image.agreeing == i + 1) image.common_start = i + 1;
    }
  }
  const Image& closest = *std::ranges::max_element(images, {}, &Image::agreeing);
  return 2 * closest.agreeing > own.moves.size() ? closest
                                                 : *std::ranges::max_element(images, {}, &Image::common_start);
}

/// For each square's code, the least among its images on the 8×8 board.
constexpr auto least_codes = [] {
  std::array<std::uint8_t, 256> codes{};
  for (int index = 0; index < 64; ++index) {
    const Square square = Square::from_index(index);
    std::uint8_t& least = codes.at(square.code()) = square.code();
    for (const Symmetry symmetry : all_symmetries) least = std::min(least, turned(square, symmetry).code());
  }
  return codes;
}();

/// False only if no image of the other game has so many of this one's moves.
bool may_agree(const Pairing& own, const Pairing& other, std::size_t wanted) {
  const std::size_t length = std::min(own.moves.size(), other.moves.size());
  if (other.board_size != Shape{}.size) return length >= wanted;
  std::size_t most = length;
  // Games differ most at their end.
  for (std::size_t ply = length; ply-- > 0 && most >= wanted;)
    most -= least_codes[own.moves[ply].code()] != least_codes[other.moves[ply].code()] ? 1 : 0;
  return most >= wanted;
}

/// What a game is looked up by.
struct GameKeys {
  std::string moves;
  /// The occasion, the round and the players.
  std::array<std::uint32_t, 4> meeting{};

  std::string_view meeting_bytes() const { return {reinterpret_cast<const char*>(meeting.data()), sizeof meeting}; }
};

class Comparison {
 public:
  Comparison(const Event& event, std::vector<PairingFinding>& findings)
      : event_(event), findings_(findings), earlier_of_pair_(event.pairings().size()) {}

  void run() {
    const std::size_t before = findings_.size();
    std::vector<std::uint32_t> own_games;
    for (std::uint32_t i = 0, expected = 0; i < pairings_.size(); ++i) {
      while (expected < std::min(pairings_.size(), i + keys_.size())) expect(expected++);
      if (pairings_[i].moves.empty() || (!is_entered_twice(i) && !has_other_sheet(i))) own_games.push_back(i);
    }
    // Round by round, so that a player's latest game is all there is to remember.
    const auto round_of = [&](std::uint32_t i) { return round_of_occasion(pairings_[i]); };
    if (!std::ranges::is_sorted(own_games, {}, round_of)) std::ranges::stable_sort(own_games, {}, round_of);
    for (const std::uint32_t i : own_games) find_other_game_in_round(i);
    const auto own = std::span(findings_).subspan(before);
    if (!std::ranges::is_sorted(own, {}, &PairingFinding::pairing))
      std::ranges::stable_sort(own, {}, &PairingFinding::pairing);
  }

 private:
  static std::pair<Player, Player> pair_of(const Pairing& pairing) {
    return std::minmax(pairing.players[0], pairing.players[1]);
  }
  static std::uint64_t round_of_occasion(const Pairing& pairing) {
    return std::uint64_t{pairing.occasion} << 32 | pairing.round;
  }
  std::size_t index_of(const Pairing& pairing) const { return static_cast<std::size_t>(&pairing - pairings_.data()); }
  std::string where(const Pairing& pairing) const { return to_string(event_.origin(pairing)); }

  GameKeys& keys_of(std::uint32_t i) { return keys_[i % keys_.size()]; }

  /// Makes a game's keys, and starts to fetch the memory that looking for them will need.
  void expect(std::uint32_t i) {
    const Pairing& own = pairings_[i];
    if (own.moves.empty()) return;
    GameKeys& keys = keys_of(i);
    spell_least_image(own, keys.moves);
    const auto [one, other] = pair_of(own);
    keys.meeting = {own.occasion, event_.round(own).number() ? own.round + 1 : 0, static_cast<std::uint32_t>(one),
                    static_cast<std::uint32_t>(other)};
    by_moves_.prefetch(keys.moves);
    by_meeting_.prefetch(keys.meeting_bytes());
  }

  bool is_entered_twice(std::uint32_t i) {
    constexpr std::size_t fewest_telling_moves = 20;
    const Pairing& own = pairings_[i];
    const Pairing& first = pairings_[by_moves_.entry(keys_of(i).moves, i)];
    const bool has_same_players = pair_of(first) == pair_of(own);
    if (&first == &own ||
        (own.moves.size() < fewest_telling_moves && (!has_same_players || own.players[0] == Player::unknown)))
      return false;
    if (has_same_players && own.recorded && first.recorded && own.recorded != first.recorded) {
      findings_.push_back({i, Fault::sheets_differ, Severity::error,
                           fmt::format("the other sheet of this game, at {}, has the same moves but the result {}",
                                       where(first), to_string(*first.recorded))});
      findings_.back().other = index_of(first);
      return true;
    }
    findings_.push_back(
        {i, Fault::duplicate_game, has_same_players ? Severity::error : Severity::warning,
         fmt::format("{} at {}{}{}", has_same_players ? "this game is also entered" : "the same moves are",
                     where(first), std::ranges::equal(first.moves, own.moves) ? "" : ", turned",
                     has_same_players ? ""
                                      : fmt::format(", between {} and {}", event_.name(first, Colour::black),
                                                    event_.name(first, Colour::white)))});
    findings_.back().other = index_of(first);
    return has_same_players;
  }

  /// Two players can meet again, so without a round their sheets are of one game only if most moves agree.
  bool has_other_sheet(std::uint32_t i) {
    constexpr int most_compared = 16;
    constexpr std::size_t shortest_counted = 40;
    const Pairing& own = pairings_[i];
    if (pair_of(own).first == Player::unknown) return false;
    const bool has_round = event_.round(own).number().has_value();
    std::uint32_t& latest = by_meeting_.entry(keys_of(i).meeting_bytes(), i);
    std::uint32_t other = earlier_of_pair_[i] = latest;
    for (int compared = 0; other != i && compared < most_compared; ++compared) {
      const Pairing& earlier = pairings_[other];
      const bool is_same_pairing = has_round && earlier.players == own.players;
      const std::size_t counted_moves = std::max(std::min(earlier.moves.size(), own.moves.size()), shortest_counted);
      const std::size_t three_quarters = (3 * counted_moves + 3) / 4;
      if (is_same_pairing || may_agree(own, earlier, three_quarters)) {
        const Image image = best_image(own, earlier);
        if ((is_same_pairing || image.agreeing >= three_quarters) &&
            image.common_start < std::max(image.moves.size(), own.moves.size()))
          return report_difference(i, earlier, image), true;
      }
      if (other == earlier_of_pair_[other]) break;
      other = earlier_of_pair_[other];
    }
    latest = i;
    return false;
  }

  void report_difference(std::uint32_t i, const Pairing& other, const Image& image) {
    const std::size_t ply = image.common_start;
    const std::span<const Square> own = pairings_[i].moves;
    const auto spelled = [&](std::span<const Square> moves) {
      return ply >= moves.size() ? "no more moves" : moves[ply].is_mark() ? "no clear move" : to_string(moves[ply]);
    };
    findings_.push_back(
        {i, Fault::sheets_differ, Severity::error,
         fmt::format("the other sheet of this game, at {}, differs from move {} on: {}it has {} where this one has {}",
                     where(other), ply + 1, std::ranges::equal(image.moves, other.moves) ? "" : "turned the same way, ",
                     spelled(image.moves), spelled(own)),
         static_cast<int>(ply) + 1, ply < own.size() && !own[ply].is_mark() ? std::optional(own[ply]) : std::nullopt,
         index_of(other)});
  }

  void find_other_game_in_round(std::uint32_t i) {
    const Pairing& own = pairings_[i];
    if (own.players[0] == own.players[1] && own.players[0] != Player::unknown)
      return findings_.push_back({i, Fault::twice_in_round, Severity::error,
                                  fmt::format("{} plays both colours", event_.name(own, Colour::white))});
    for (const Colour colour : both_colours) {
      if (own[colour] == Player::unknown || !event_.round(own).number()) continue;
      auto& [round, first] = latest_rounds_[flipbook::index_of(own[colour])];
      if (std::exchange(round, round_of_occasion(own)) != round_of_occasion(own)) first = i;
      if (first == i) continue;
      findings_.push_back({i, Fault::twice_in_round, Severity::error,
                           fmt::format("{} also plays in round {} at {}", event_.name(own, colour),
                                       event_.round(own).key(), where(pairings_[first]))});
    }
  }

  const Event& event_;
  const std::vector<Pairing>& pairings_ = event_.pairings();
  std::vector<PairingFinding>& findings_;
  /// Of the next few games.
  std::array<GameKeys, 8> keys_;
  KeyMap<std::uint32_t> by_moves_;
  KeyMap<std::uint32_t> by_meeting_;
  /// By player, with the first game in that round.
  std::vector<std::pair<std::uint64_t, std::uint32_t>> latest_rounds_{event_.player_count(), {~std::uint64_t{0}, 0}};
  /// The game before with the same players in the same round, or the game itself.
  std::vector<std::uint32_t> earlier_of_pair_;
};

}  // namespace

void find_repeated_games(const Event& event, std::vector<PairingFinding>& findings) {
  Comparison(event, findings).run();
}

}  // namespace flipbook

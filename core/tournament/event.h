#pragma once

// The games of a tournament, or the lines of its results list, kept in little memory.

#include <map>
#include <memory>

#include "core/base/key_table.h"
#include "core/record/origin.h"
#include "core/record/round.h"
#include "core/replay/finding.h"

namespace flipbook {

/// One person, under all the spellings that `player_key` joins, or under one id.
enum class Player : std::uint32_t { unknown = 0 };

constexpr std::size_t index_of(Player player) { return static_cast<std::size_t>(player); }
constexpr std::size_t index_of(Colour colour) { return static_cast<std::size_t>(colour); }

/// A score in which the empty squares may have been shared.
struct Discs {
  float black = 0;
  float white = 0;

  static Discs of(Score score) { return {static_cast<float>(score.black), static_cast<float>(score.white)}; }
  float operator[](Colour colour) const { return colour == Colour::black ? black : white; }
  Discs reversed() const { return {white, black}; }
  friend bool operator==(Discs, Discs) = default;
};

/// "35-29".
std::string to_string(Discs discs);

/// A game, a forfeit or a bye. The numbers of its names, event, round and source are its `Event`'s.
struct Pairing {
  std::array<Player, 2> players{};
  std::array<std::uint32_t, 2> names{};
  std::uint32_t occasion = 0;
  std::uint32_t round = 0;
  std::uint32_t source = 0;
  std::uint32_t game = 0;
  std::uint32_t line = 0;
  std::uint32_t column = 0;
  /// Without passes; a sheet's doubtful numbers are unknown moves.
  std::span<const Square> moves;
  /// What counts: the board's if it was played out, and otherwise the record's.
  std::optional<Discs> discs;
  /// The record's, and the discs on a finished board without the empty squares.
  std::optional<Discs> recorded;
  std::optional<Discs> on_board;
  std::optional<Winner> winner;
  Ending ending = Ending::played_out;
  std::uint8_t board_size = 8;
  bool has_colours = true;
  bool is_listed = false;

  Player operator[](Colour colour) const { return players.at(index_of(colour)); }
  bool is_bye() const { return ending == Ending::bye; }
  bool is_double_forfeit() const { return !winner && discs == Discs{}; }
  bool has_result() const { return winner || is_double_forfeit(); }
  /// The score, if it is of whole discs and bears out the winner; and else the winner.
  Result result() const;
  /// 1, ½ or 0; only if it has a result.
  double points(Colour colour) const {
    if (!winner) return 0;
    return winner == Winner::draw ? 0.5 : (winner == Winner::black) == (colour == Colour::black) ? 1 : 0;
  }
};

/// What a results list says of a player besides the name.
struct Entrant {
  std::string id;
  bool is_new = false;
  std::string country;
  std::string rating;
  std::optional<double> points;
  std::optional<double> discs;
  std::optional<int> rank;
};

/// What a results list says of the whole event.
struct ListClaims {
  std::optional<double> brightwell;
  std::string program;
  std::optional<int> result_count;
  /// Several lists were added, or one twice.
  bool is_repeated = false;
};

/// An event's name and date. Rounds are counted within one.
struct Occasion {
  std::string event;
  std::string date;
  /// What `common_date` gives.
  std::string date_of_any_game;
};

/// A list of several days does not say on which a game was played, so this has only what its days share: "2026-03".
std::string common_date(const Record& line);

/// A finding about the pairing at this index.
struct PairingFinding {
  std::size_t pairing;
  Fault fault;
  Severity severity;
  std::string message;
  int move = 0;
  std::optional<Square> square;
  /// The earlier pairing that it repeats.
  std::optional<std::size_t> other;
};

class Event {
 public:
  Event();

  void add(const Game& game, const Origin& origin);
  /// Starts to fetch the memory that adding this record will need.
  void expect(const Record& record) const;
  void reserve(std::size_t pairings) { pairings_.reserve(pairings); }

  const std::vector<Pairing>& pairings() const { return pairings_; }
  /// With `Player::unknown`.
  std::size_t player_count() const { return first_names_.size(); }
  std::size_t name_count() const { return names_.size(); }
  std::string_view name(std::uint32_t number) const { return names_[number]; }
  std::string_view name(const Pairing& pairing, Colour colour) const {
    return names_[pairing.names.at(index_of(colour))];
  }
  /// The first spelling that came.
  std::string_view name(Player player) const { return names_[first_names_[index_of(player)]]; }
  const Entrant& entrant(Player player) const;
  const Round& round(const Pairing& pairing) const { return rounds_[pairing.round].first; }
  /// As it was first written.
  const std::string& round_text(const Pairing& pairing) const { return rounds_[pairing.round].second; }
  /// Whether its rounds start again, as on a second day.
  bool has_parts() const { return has_parts_; }
  const std::vector<Occasion>& occasions() const { return occasions_; }
  /// Records without an event's name or year belong to any.
  bool is_one_event() const;
  const ListClaims& claims() const { return claims_; }
  /// Whether these are all the results of one list, so that its ranking and totals are theirs.
  bool is_whole_list(std::span<const Pairing> pairings) const;
  Origin origin(const Pairing& pairing) const {
    return {sources_[pairing.source], pairing.game, {pairing.line, pairing.column}};
  }
  /// "Ash v Birch".
  std::string players_text(const Pairing& pairing) const;

 private:
  struct NumberedName {
    std::uint32_t number;
    std::string_view id;
    /// Its `player_key`, if neither an id nor an earlier game says whose name it is.
    std::string key;
  };

  NumberedName number_name(const Record& record, Colour colour);
  void add_player(const Record& record, Colour colour, const NumberedName& numbered, Pairing& pairing);
  void add_claims(const Record& record);
  std::uint32_t number_occasion(const Record& record);
  std::uint32_t number_round(const Record& record);
  /// Null if the player has one already.
  Entrant* new_entrant(Player player);
  std::span<const Square> keep_moves(const Record& record);

  std::vector<Pairing> pairings_;
  Arena arena_;
  /// What the last pairing's record said. Most have the occasion and the round of the one before.
  std::array<std::string, 2> last_occasion_;
  std::array<std::string, 2> last_round_;
  KeyTable name_numbers_;
  std::vector<std::string_view> names_;
  /// By a name's number, for names that come without an id.
  std::vector<Player> players_by_name_;
  KeyTable player_numbers_;
  std::vector<std::uint32_t> first_names_;
  /// By player, as far as the last that has one.
  std::vector<std::unique_ptr<Entrant>> entrants_;
  KeyTable occasion_numbers_;
  std::vector<Occasion> occasions_;
  KeyTable round_numbers_;
  std::vector<std::pair<Round, std::string>> rounds_;
  std::vector<std::string> sources_;
  ListClaims claims_;
  bool has_parts_ = false;
};

}  // namespace flipbook

#include "core/tournament/event.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/analysis/correction.h"
#include "core/base/per_thread.h"
#include "core/base/unicode.h"
#include "core/names/names.h"
#include "core/record/date.h"
#include "core/record/listed.h"
#include "core/replay/outcome.h"
#include "core/tournament/game_result.h"

namespace flipbook {
namespace {

std::optional<double> decimal_in(std::string_view text) {
  const std::optional<Margin> number = parse_margin(text);
  return number ? std::optional(number->thousandths / 1000.0) : std::nullopt;
}

std::optional<Discs> discs_with_halves(std::string_view text) {
  const auto black = decimal_in(take_until(text, '-'));
  const auto white = decimal_in(text);
  return black && white ? std::optional(Discs{static_cast<float>(*black), static_cast<float>(*white)}) : std::nullopt;
}

/// After a loss on time the winner gets the board's score, or the narrowest win if that is more.
Discs discs_after_time_loss(Score board, Winner winner) {
  const int half = (board.black + board.white) / 2;
  if (winner_by(board.margin()) == winner) return Discs::of(board);
  return Discs::of(winner == Winner::black ? Score{half + 1, half - 1} : Score{half - 1, half + 1});
}

bool has_bye_second(const Record& record) {
  return record.result.ending == Ending::bye && record[Field::black].empty() && !record[Field::white].empty();
}

Record with_bye_first(Record record) {
  std::swap(record.fields[0], record.fields[1]);
  if (record.result.black < record.result.white) record.result = reversed(record.result);
  return record;
}

void set_result(const Game& game, Pairing& pairing) {
  const auto& [record, verdict] = game;
  pairing.board_size = record.shape().size;
  pairing.has_colours = record.tag(listed_tags::colours) != "unknown";
  pairing.is_listed = record.details->is_listed;
  // A list's result counts even where the line comes with moves that give another.
  const bool is_official = record.details->is_listed && record.result.is_known();
  const Conclusion recorded = recorded_outcome(record);
  const Conclusion outcome = is_official ? recorded : outcome_of(record, verdict);
  pairing.winner = outcome.winner;
  pairing.ending = record.result.ending;
  if (recorded.score) pairing.recorded = Discs::of(*recorded.score);
  if (outcome.score) pairing.discs = Discs::of(*outcome.score);
  if (verdict.is_complete()) pairing.on_board = Discs::of(verdict.discs());
  if (!pairing.discs && (is_official || !verdict.is_complete()))
    pairing.discs = discs_with_halves(record.tag(listed_tags::discs));
  if (!pairing.discs && outcome.winner && verdict.is_complete() && pairing.ending == Ending::timed_out)
    pairing.discs = discs_after_time_loss(tournament_score(verdict.discs(), record.shape().squares()), *outcome.winner);
  if (pairing.is_bye()) pairing.winner = Winner::black;
}

/// Whether the texts are the last ones again. From now on they are the last.
bool repeats(std::array<std::string, 2>& last, std::string_view first, std::string_view second) {
  if (last[0] == first && last[1] == second) return true;
  last[0] = first;
  last[1] = second;
  return false;
}

}  // namespace

Pairing result_in_event(const Game& game) {
  if (has_bye_second(game.record)) return result_in_event({with_bye_first(game.record), game.verdict});
  Pairing pairing;
  set_result(game, pairing);
  return pairing;
}

std::string to_string(Discs discs) { return fmt::format("{}-{}", discs.black, discs.white); }

std::string common_date(const Record& line) {
  const Date first = parse_date(line[Field::date]);
  const Date last = parse_date(line.tag(listed_tags::last_day));
  if (last.year == 0 || to_string(first) == to_string(last)) return std::string(line[Field::date]);
  return to_string(Date{first.year, first.month == last.month ? first.month : 0});
}

Result Pairing::result() const {
  Result result = winner ? Result::of(*winner) : Result{};
  if (discs) {
    const Score score{static_cast<int>(discs->black), static_cast<int>(discs->white)};
    if (Discs::of(score) == discs && (!winner || winner_by(score.margin()) == winner)) result = Result::of(score);
  }
  result.ending = ending;
  return result;
}

Event::Event() : names_(1), players_by_name_(1), first_names_(1) {
  name_numbers_.add("");
  player_numbers_.add("");
}

void Event::add(const Game& game, const Origin& origin) {
  const Record& record = game.record;
  if (has_bye_second(record)) return add({with_bye_first(record), game.verdict}, origin);
  if (sources_.empty() || sources_.back() != origin.source) sources_.push_back(origin.source);
  // The players come last, so that the memory for finding them is fetched meanwhile.
  const std::array names{number_name(record, Colour::black), number_name(record, Colour::white)};
  Pairing pairing{.occasion = number_occasion(record),
                  .source = static_cast<std::uint32_t>(sources_.size() - 1),
                  .game = static_cast<std::uint32_t>(origin.game),
                  .line = static_cast<std::uint32_t>(origin.place.line),
                  .column = static_cast<std::uint32_t>(origin.place.column),
                  .moves = keep_moves(record)};
  pairing.round = number_round(record);
  set_result(game, pairing);
  for (const Colour colour : both_colours) add_player(record, colour, names.at(index_of(colour)), pairing);
  pairings_.push_back(pairing);
  add_claims(record);
}

void Event::expect(const Record& record) const {
  // Fewer names stay in the processor's cache.
  constexpr std::size_t many_names = 1 << 14;
  if (names_.size() < many_names) return;
  for (const Colour colour : both_colours) name_numbers_.prefetch(KeyTable::hash_of(record.player(colour)));
}

void Event::add_claims(const Record& record) {
  for (const auto& [name, value] : record.details->tags) {
    if (name == listed_tags::program) {
      claims_.program = first_bytes(value, cut_player_length);
    } else if (name == listed_tags::brightwell) {
      if (const auto constant = decimal_in(value); constant >= 0) claims_.brightwell = constant;
    } else if (name == listed_tags::result_count) {
      claims_.is_repeated = claims_.result_count.has_value();
      claims_.result_count = parse_integer(value);
    }
  }
}

bool Event::is_one_event() const {
  std::string name;
  int year = 0;
  for (const Occasion& occasion : occasions_) {
    const std::string own_name = folded(occasion.event);
    const int own_year = parse_date(occasion.date).year;
    if (name.empty()) name = own_name;
    if (year == 0) year = own_year;
    if ((!own_name.empty() && own_name != name) || (own_year != 0 && own_year != year)) return false;
  }
  return true;
}

bool Event::is_whole_list(std::span<const Pairing> pairings) const {
  const auto is_result = [](const Pairing& pairing) { return pairing.has_result() && !pairing.is_bye(); };
  return claims_.result_count && !claims_.is_repeated &&
         std::ranges::count_if(pairings, is_result) == *claims_.result_count;
}

std::uint32_t Event::number_round(const Record& record) {
  const std::string_view part = record.tag(listed_tags::part);
  if (repeats(last_round_, record[Field::round], part) && !pairings_.empty()) return pairings_.back().round;
  has_parts_ |= !part.empty();
  const Round round(record[Field::round]);
  const auto [number, is_new] = round_numbers_.add(round.key() + '\n' + std::string(first_bytes(part, 8)));
  if (is_new) rounds_.emplace_back(round, record[Field::round]);
  return number;
}

std::uint32_t Event::number_occasion(const Record& record) {
  if (repeats(last_occasion_, record[Field::event], record[Field::date]) && !pairings_.empty())
    return pairings_.back().occasion;
  const auto [number, is_new] =
      occasion_numbers_.add(fmt::format("{} {}", folded(record[Field::event]), parse_date(record[Field::date]).year));
  if (is_new)
    occasions_.push_back({std::string(record[Field::event]), std::string(record[Field::date]), common_date(record)});
  return number;
}

std::span<const Square> Event::keep_moves(const Record& record) {
  if (record.moves.empty() && record.details->sheet == nullptr) return {};
  std::span<const Square> moves = record.moves;
  if (record.details->sheet != nullptr) {
    FLIPBOOK_PER_THREAD(scratch, Batch);
    scratch.clear();
    RecordBuilder builder(scratch);
    moves = with_unknown_moves(record, builder).moves;
  }
  Square* kept = arena_.allocate<Square>(moves.size());
  return {kept, std::copy_if(moves.begin(), moves.end(), kept, [](Square move) { return !move.is_pass(); })};
}

Event::NumberedName Event::number_name(const Record& record, Colour colour) {
  const auto [number, is_new] = name_numbers_.add(record.player(colour));
  if (is_new) {
    names_.push_back(arena_.keep(record.player(colour)));
    players_by_name_.push_back(Player::unknown);
  }
  NumberedName name{number, first_bytes(record.tag(listed_tags::id[colour]), cut_player_length)};
  if (name.id.empty() && players_by_name_[number] == Player::unknown) {
    name.key = player_key(names_[number]);
    player_numbers_.prefetch(KeyTable::hash_of(name.key));
  }
  return name;
}

void Event::add_player(const Record& record, Colour colour, const NumberedName& numbered, Pairing& pairing) {
  const std::uint32_t name = numbered.number;
  const std::string_view id = numbered.id;
  const auto number_player = [&](const std::string& key) {
    const auto [number, is_new] = player_numbers_.add(key);
    if (is_new) first_names_.push_back(name);
    return static_cast<Player>(number);
  };
  pairing.names.at(index_of(colour)) = name;
  Player& player = pairing.players.at(index_of(colour));
  const std::string_view rating = record[colour == Colour::black ? Field::black_rating : Field::white_rating];
  if (id.empty()) {
    if (players_by_name_[name] == Player::unknown) players_by_name_[name] = number_player(numbered.key);
    player = players_by_name_[name];
    if (!record.details->is_listed || name == 0 || rating.empty()) return;
    if (Entrant* stated = new_entrant(player)) stated->rating = rating;
    return;
  }
  // A list may have two players of one name, and a bye that gives only the name.
  player = players_by_name_[name];
  if (const std::string& known = entrant(player).id; !known.empty() && known == trim(id, "+")) return;
  player = number_player(std::string(1, '\n').append(trim(id, "+")));
  if (name != 0) players_by_name_[name] = player;
  Entrant* stated = new_entrant(player);
  if (stated == nullptr) return;
  std::string_view total = record.tag(listed_tags::total[colour]);
  const std::optional<double> points = decimal_in(take_until(total, ' '));
  *stated = {std::string(trim(id, "+")),
             id.starts_with('+'),
             std::string(record.tag(listed_tags::country[colour])),
             std::string(rating),
             points,
             decimal_in(total),
             parse_integer(record.tag(listed_tags::rank[colour]))};
}

const Entrant& Event::entrant(Player player) const {
  static const Entrant nobody;
  return index_of(player) < entrants_.size() && entrants_[index_of(player)] ? *entrants_[index_of(player)] : nobody;
}

Entrant* Event::new_entrant(Player player) {
  if (index_of(player) >= entrants_.size()) entrants_.resize(index_of(player) + 1);
  std::unique_ptr<Entrant>& entrant = entrants_[index_of(player)];
  return entrant ? nullptr : (entrant = std::make_unique<Entrant>()).get();
}

std::string Event::players_text(const Pairing& pairing) const {
  return players_of({.fields = {name(pairing, Colour::black), name(pairing, Colour::white)}});
}

}  // namespace flipbook

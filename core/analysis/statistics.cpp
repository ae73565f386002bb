#include "core/analysis/statistics.h"

#include <algorithm>
#include <map>
#include <utility>

#include "core/names/names.h"
#include "core/record/date.h"
#include "core/replay/outcome.h"

namespace flipbook {
namespace {

using Row = std::span<std::int64_t>;

namespace group {
enum : std::size_t {
  games,
  first_status,
  moves = first_status + 5,
  passes,
  first_winner,
  wipeouts = first_winner + 3,
  with_empties,
  scored,
  black_score,
  white_score
};
constexpr auto names = std::to_array<std::string_view>(
    {"games", "ok", "unfinished", "mismatch", "illegal", "malformed", "moves", "passes", "black_wins", "white_wins",
     "draws", "wipeouts", "ended_with_empties", "scored", "black_score", "white_score"});
}  // namespace group

/// From one side's point of view. A player has these twice, for Black and for White.
namespace side {
enum : std::size_t { games, wins, losses, draws, discs, count, scored = count, move_total = count, by_black };
constexpr auto player_names =
    std::to_array<std::string_view>({"black_games", "black_wins", "black_losses", "black_draws", "black_discs",
                                     "white_games", "white_wins", "white_losses", "white_draws", "white_discs"});
constexpr auto move_names = std::to_array<std::string_view>({"games", "wins", "losses", "draws", "discs", "scored"});
constexpr auto square_names =
    std::to_array<std::string_view>({"games", "wins", "losses", "draws", "discs", "move_total", "by_black"});
}  // namespace side

constexpr auto followed_names =
    std::to_array<std::string_view>({"as_black_games", "as_black_wins", "as_black_losses", "as_black_draws",
                                     "as_white_games", "as_white_wins", "as_white_losses", "as_white_draws"});

template <std::size_t count>
constexpr auto with_followed_names(const std::array<std::string_view, count>& own) {
  std::array<std::string_view, count + followed_names.size()> all;
  std::ranges::copy(followed_names, std::ranges::copy(own, all.begin()).out);
  return all;
}

constexpr auto opening_names = with_followed_names(group::names);
constexpr auto tree_names = with_followed_names(side::move_names);

inline void count_game(Row row, const Game& game, const Conclusion& conclusion) {
  const Verdict& verdict = game.verdict;
  ++row[group::games];
  ++row[group::first_status + static_cast<std::size_t>(verdict.status)];
  row[group::moves] += verdict.moves;
  row[group::passes] += verdict.passes;
  if (conclusion.winner) ++row[group::first_winner + static_cast<std::size_t>(*conclusion.winner)];
  if (verdict.is_complete()) {
    row[group::wipeouts] += std::min(verdict.black_discs, verdict.white_discs) == 0 ? 1 : 0;
    row[group::with_empties] += verdict.black_discs + verdict.white_discs < game.record.shape().squares() ? 1 : 0;
  }
  if (conclusion.score) {
    ++row[group::scored];
    row[group::black_score] += conclusion.score->black;
    row[group::white_score] += conclusion.score->white;
  }
}

inline void count_side(Row row, Colour colour, const Conclusion& conclusion, std::int64_t games = 1) {
  constexpr std::size_t counter_by_winner[2][3] = {{side::wins, side::losses, side::draws},
                                                   {side::losses, side::wins, side::draws}};
  row[side::games] += games;
  if (conclusion.winner)
    row[counter_by_winner[static_cast<std::size_t>(colour)][static_cast<std::size_t>(*conclusion.winner)]] += games;
  if (conclusion.score)
    row[side::discs] += games * (colour == Colour::black ? conclusion.score->black : conclusion.score->white);
}

TreeCounter::Ends ends_of(const Game& game, const Conclusion& conclusion, const HasColour& has_colour) {
  return {conclusion,
          {has_colour && has_colour(game.record, Colour::black), has_colour && has_colour(game.record, Colour::white)},
          1};
}

void count_followed(Row row, const TreeCounter::Ends& ends) {
  for (const Colour colour : both_colours) {
    const std::size_t from_end = colour == Colour::black ? followed_names.size() : followed_names.size() / 2;
    if (ends.is_followed[static_cast<std::size_t>(colour)])
      count_side(row.last(from_end), colour, {.winner = ends.conclusion.winner}, ends.games);
  }
}

void count_squares(Counts& counts, const Game& game, const Conclusion& conclusion) {
  constexpr std::array<std::pair<Bitboard, std::string_view>, 3> kinds{
      {{corner_squares, "first corner"}, {x_squares, "first X-square"}, {c_squares, "first C-square"}}};
  if (game.record.shape() != Shape{}) return;
  Bitboard played = 0;
  for_each_turn(game, [&](const Turn& turn) {
    if (turn.move.is_pass() || turn.placed >= game.verdict.moves) return;
    const auto count = [&](Row row) {
      count_side(row, turn.colour, conclusion);
      row[side::move_total] += turn.placed + 1;
      row[side::by_black] += turn.colour == Colour::black ? 1 : 0;
    };
    count(counts.row(static_cast<std::size_t>(turn.move.index()), [&] { return to_string(turn.move); }));
    for (std::size_t i = 0; i < kinds.size(); ++i) {
      if ((kinds[i].first & bit(turn.move)) != 0 && (kinds[i].first & played) == 0)
        count(counts.row(64 + i, [&] { return kinds[i].second; }));
    }
    played |= bit(turn.move);
  });
}

void count_move(Counts& counts, const TreeCounter& tree, const Game& game, const Conclusion& end,
                const HasColour& has_colour) {
  if (game.record.shape() != Shape{}) return;
  int moves_before =
      (game.record.is_standard() ? 60 : game.record.start_position().empties()) - tree.position().empties();
  for_each_position(game, [&](Position position, Colour mover, Square move) {
    if (moves_before-- > 0) return true;
    if (mover == tree.to_move() && std::ranges::count(tree.images(), position) > 0)
      tree.count(counts, position, move, ends_of(game, end, has_colour));
    return false;
  });
}

Row numbered_row(Counts& counts, int number, int least) {
  return counts.row(static_cast<std::size_t>(number - least), [&] { return std::to_string(number); });
}

}  // namespace

std::span<const std::string_view> counter_names(Grouping grouping) {
  switch (grouping) {
    case Grouping::player: return side::player_names;
    case Grouping::square: return side::square_names;
    case Grouping::move: return tree_names;
    case Grouping::opening: return opening_names;
    default: return group::names;
  }
}

std::size_t own_counter_count(Grouping grouping) {
  return counter_names(grouping).size() - (can_follow_player(grouping) ? followed_names.size() : 0);
}

TreeCounter::TreeCounter(Position position, Colour to_move) : to_move_(to_move) {
  for (std::size_t i = 0; i < images_.size(); ++i) images_[i] = turned(position, inverse(all_symmetries[i]));
}

void TreeCounter::count(Counts& counts, Position image, Square move, const Ends& ends) const {
  // In a symmetric position, moves that mirror each other are one move.
  const auto order = [](Square square) { return std::pair(square.column(), square.row()); };
  std::optional<Square> shown;
  for (std::size_t i = 0; i < images_.size(); ++i) {
    const Square own = turned(move, all_symmetries[i]);
    if (images_[i] == image && (!shown || order(own) > order(*shown))) shown = own;
  }
  if (!shown) return;
  const Row row = counts.row(to_string(*shown));
  count_side(row, to_move_, ends.conclusion, ends.games);
  row[side::scored] += ends.conclusion.score ? ends.games : 0;
  count_followed(row, ends);
}

void Counts::add(const Counts& other) {
  for (const auto& [key, values] : other.rows()) {
    const std::span<std::int64_t> sums = row(key);
    std::transform(values.begin(), values.end(), sums.begin(), sums.begin(), std::plus{});
  }
}

std::vector<Counts::Row> Counts::rows() const {
  std::vector<Row> rows;
  for (const std::string_view key : keys_.keys())
    rows.push_back({key, std::span(values_).subspan(rows.size() * width_, width_)});
  return rows;
}

Statistics::Statistics(std::vector<Grouping> groupings, const Openings* openings, const Board* tree)
    : groupings_(std::move(groupings)), openings_(openings), tree_(tree) {
  for (std::size_t i = 0; i < grouping_names.size(); ++i) counts_.emplace_back(static_cast<Grouping>(i));
}

void Statistics::add(std::span<const Record> records, std::span<const Verdict> verdicts) {
  for (const Grouping grouping : groupings_) {
    Counts& counts = (*this)[grouping];
    // A forfeit or a bye counts for its players, but is no play.
    const auto for_each = [&](auto count) {
      for (std::size_t i = 0; i < records.size(); ++i) {
        if (records[i].is_played() || grouping == Grouping::player)
          count(Game{records[i], verdicts[i]}, outcome_of(records[i], verdicts[i]));
      }
    };
    const auto count_by = [&](auto row_of) {
      for_each([&](const Game& game, const Conclusion& end) { count_game(row_of(game, end), game, end); });
    };
    switch (grouping) {
      case Grouping::summary: count_by([row = counts.row("")](const Game&, const Conclusion&) { return row; }); break;
      case Grouping::event:
        count_by([&](const Game& game, const Conclusion&) { return counts.row(game.record[Field::event]); });
        break;
      case Grouping::opening:
        count_by([&](const Game& game, const Conclusion& end) {
          const Row row = counts.row(openings_->name_of(game));
          count_followed(row, ends_of(game, end, has_colour_));
          return row;
        });
        break;
      case Grouping::length:
        count_by([&](const Game& game, const Conclusion&) { return numbered_row(counts, game.verdict.moves, 0); });
        break;
      case Grouping::year:
        count_by([&](const Game& game, const Conclusion&) {
          const int year = parse_date(game.record[Field::date]).year;
          return year == 0 ? counts.row("") : numbered_row(counts, year, 0);
        });
        break;
      case Grouping::margin:
        count_by([&](const Game&, const Conclusion& end) {
          return end.score ? numbered_row(counts, end.score->margin(), -1000) : counts.row("");
        });
        break;
      case Grouping::player:
        for_each([&](const Game& game, const Conclusion& end) {
          count_side(counts.row(game.record[Field::black]), Colour::black, end);
          if (game.record.result.ending != Ending::bye)
            count_side(counts.row(game.record[Field::white]).subspan(side::count), Colour::white, end);
        });
        break;
      case Grouping::square:
        for_each([&](const Game& game, const Conclusion& end) { count_squares(counts, game, end); });
        break;
      case Grouping::move:
        for_each([&, tree = TreeCounter(tree_->position(), tree_->to_move())](const Game& game, const Conclusion& end) {
          count_move(counts, tree, game, end, has_colour_);
        });
        break;
    }
  }
}

void Statistics::join_spellings() {
  using side::count;
  using side::games;
  const Counts spelled = std::exchange((*this)[Grouping::player], Counts(Grouping::player));
  std::vector<Counts::Row> rows = spelled.rows();
  const auto rank = [](const Counts::Row& row) {
    return std::pair(-(row.values[games] + row.values[count + games]), row.key);
  };
  std::ranges::sort(rows, {}, rank);
  std::map<std::string, std::string_view> usual;
  for (const auto& [name, values] : rows) {
    const std::span<std::int64_t> sums =
        (*this)[Grouping::player].row(usual.try_emplace(player_key(name), name).first->second);
    std::transform(values.begin(), values.end(), sums.begin(), sums.begin(), std::plus{});
  }
}

void Statistics::add(const Statistics& other) {
  for (std::size_t i = 0; i < counts_.size(); ++i) counts_[i].add(other.counts_[i]);
}

}  // namespace flipbook

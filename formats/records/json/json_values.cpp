#include "formats/records/json/json_values.h"

#include <fmt/format.h>

#include "formats/encoding/escape.h"
#include "formats/records/syntax/move_list.h"
#include "formats/records/syntax/move_value.h"
#include "formats/records/syntax/numbered_notes.h"
#include "formats/records/syntax/numbered_squares.h"

namespace flipbook::jsonl_records {
namespace {

std::optional<int> whole_number_of(dom::element value) {
  constexpr double largest = 1e6;
  double number = 0;
  if (value.get(number) != simdjson::SUCCESS || number < -largest || number > largest) return std::nullopt;
  return static_cast<int>(number) == number ? std::optional(static_cast<int>(number)) : std::nullopt;
}

/// The two elements of an array that has no others.
std::optional<std::array<dom::element, 2>> pair_of(dom::element value) {
  dom::array array;
  if (value.get(array) != simdjson::SUCCESS || array.size() != 2) return std::nullopt;
  return std::array{array.at(0).value_unsafe(), array.at(1).value_unsafe()};
}

/// Reads the entries of an array of moves. Numbers wait for the end, since the first one says what they all mean.
class MoveArrayReader {
 public:
  MoveArrayReader(std::optional<Numbering> numbering, RecordBuilder& builder)
      : numbering_(numbering), builder_(builder) {}

  void read(dom::array entries) {
    for (const dom::element entry : entries) {
      ++entries_;
      read_entry(member_of(entry, {"move", "m", "square", "position", "pos", "action", "coord"}).value_or(entry));
      if (builder_.failed()) return;
    }
    if (!numbers_.empty() && builder_.move_count() > 0)
      return builder_.fail(Fault::syntax, nullptr, "the moves mix numbers and squares");
    read_numbered_moves(numbers_, numbering_, builder_);
    if (entries_ > 0 && builder_.move_count() == 0) builder_.fail(Fault::syntax, nullptr, "the moves are all padding");
  }

 private:
  void read_entry(dom::element entry) {
    if (const auto number = whole_number_of(entry)) return numbers_.push_back(*number);
    if (entry.is_null()) return;
    if (std::string_view text; entry.get(text) == simdjson::SUCCESS) {
      if (const auto number = parse_whole_number(text)) return numbers_.push_back(*number);
      if (!is_one_of(text, {"pass", "pa", "ps", "-", "--"})) return read_move_value(builder_.keep(text), builder_);
      if (numbers_.empty()) builder_.add_move(Square::pass());
      return;
    }
    const auto pair = pair_of(entry);
    const auto row = pair ? (*pair)[0] : member_of(entry, {"row", "r", "y"});
    const auto column = pair ? (*pair)[1] : member_of(entry, {"col", "column", "c", "x"});
    const auto row_number = row ? whole_number_of(*row) : std::nullopt;
    const auto column_number = column ? whole_number_of(*column) : std::nullopt;
    if (row_number && column_number) return add_place(*row_number, *column_number);
    builder_.fail(Fault::syntax, nullptr,
                  fmt::format("entry {} of the moves, {}, is not a square, its number, or its row and column", entries_,
                              quoted_briefly(simdjson::minify(entry))));
  }

  void add_place(int row, int column) {
    // A pass or padding. The rules put back the passes that are due.
    if (row < 0 && column < 0) return;
    // No first move counted from 1 is also one counted from 0.
    if (builder_.move_count() == 0 && !builder_.has_start() && builder_.shape() == Shape{}) {
      const Square from_one = Square::at(column - 1, row - 1);
      origin_ = from_one.within(8) && is_opening_move(from_one) ? 1 : 0;
    }
    builder_.add_move(Square::at(column - origin_, row - origin_));
  }

  std::optional<Numbering> numbering_;
  RecordBuilder& builder_;
  std::vector<int> numbers_;
  std::size_t entries_ = 0;
  int origin_ = 0;
};

/// Black's and White's, from an array of two or from an object.
std::optional<std::array<dom::element, 2>> sides_of(dom::element value) {
  const auto black = member_of(value, {"black", "Black", "BLACK", "b", "B", "X", "black_score", "black_discs"});
  const auto white = member_of(value, {"white", "White", "WHITE", "w", "W", "O", "white_score", "white_discs"});
  return black && white ? std::array{*black, *white} : pair_of(value);
}

void read_discs(Colour side, dom::element count, ResultClaims& claims, RecordBuilder& builder) {
  const std::string_view text = text_of(count, builder);
  if (!text.empty() && !parse_margin(text))
    return builder.fail(Fault::syntax, nullptr, quoted_briefly(text) + " is not a number of discs");
  claims.read_count(side, text, nullptr, builder);
}

}  // namespace

std::string_view text_of(dom::element value, RecordBuilder& builder) {
  std::string_view text;
  if (value.get(text) == simdjson::SUCCESS) return builder.keep(text);
  if (std::int64_t number = 0; value.get(number) == simdjson::SUCCESS) return builder.keep(std::to_string(number));
  if (std::uint64_t number = 0; value.get(number) == simdjson::SUCCESS) return builder.keep(std::to_string(number));
  if (double number = 0; value.is_double() && value.get(number) == simdjson::SUCCESS)
    return builder.keep(fmt::format("{}", number));
  return value.is_null() ? text : builder.keep(simdjson::minify(value));
}

std::optional<dom::element> member_of(dom::element value, std::initializer_list<std::string_view> keys) {
  if (!value.is_object()) return std::nullopt;
  for (const std::string_view key : keys) {
    if (dom::element member; value[key].get(member) == simdjson::SUCCESS) return member;
  }
  return std::nullopt;
}

std::string_view text_at(dom::element value, std::initializer_list<std::string_view> keys, RecordBuilder& builder) {
  const auto member = member_of(value, keys);
  return member ? text_of(*member, builder) : std::string_view{};
}

void read_any_moves(dom::element moves, std::string_view record_text, std::optional<Numbering> numbering,
                    RecordBuilder& builder) {
  if (moves.is_string())
    return read_move_value(within_record(text_of(moves, builder), record_text, builder), builder, numbering);
  if (dom::array entries; moves.get(entries) == simdjson::SUCCESS)
    return MoveArrayReader(numbering, builder).read(entries);
  builder.fail(Fault::syntax, nullptr, quoted_briefly(simdjson::minify(moves)) + " holds no moves such as f5d6c3");
}

void read_player(Colour side, dom::element player, ResultClaims& claims, RecordBuilder& builder) {
  const Field name = side == Colour::black ? Field::black : Field::white;
  dom::object members;
  if (player.get(members) != simdjson::SUCCESS) return builder.set(name, text_of(player, builder));
  builder.set(name, text_at(player, {"name", "username", "player", "id"}, builder));
  for (const auto [key, value] : members) {
    if (is_one_of(key, {"rating", "elo", "oldR"})) {
      builder.set(side == Colour::black ? Field::black_rating : Field::white_rating, text_of(value, builder));
    } else if (is_one_of(key, {"score", "discs", "disks", "count"})) {
      read_discs(side, value, claims, builder);
    } else if (!is_one_of(key, {"name", "color", "colour", "side"})) {
      builder.add_tag(builder.keep(fmt::format("{}_{}", name_of(name), key)), text_of(value, builder));
    }
  }
}

void read_players(dom::element players, ResultClaims& claims, RecordBuilder& builder) {
  const auto sides = sides_of(players);
  if (!sides) {
    builder.warn(Fault::bad_value, nullptr, "the players are not two, as Black and White");
    return builder.add_tag("players", text_of(players, builder));
  }
  const bool is_white_first =
      is_one_of(text_at((*sides)[0], {"color", "colour", "side"}, builder), {"white", "w", "o"});
  read_player(Colour::black, sides->at(is_white_first ? 1 : 0), claims, builder);
  read_player(Colour::white, sides->at(is_white_first ? 0 : 1), claims, builder);
}

bool read_ratings(std::string_view key, dom::element ratings, RecordBuilder& builder) {
  // The largest board has fewer squares.
  constexpr int lowest_plain_rating = 200;
  const auto sides = sides_of(ratings);
  if (!sides) return false;
  const auto is_rating = [](dom::element value) {
    double number = 0;
    return value.get(number) == simdjson::SUCCESS && number >= lowest_plain_rating;
  };
  if (!is_one_of(key, {"elos", "ratings"}) && (key != "scores" || !std::ranges::any_of(*sides, is_rating)))
    return false;
  builder.set(Field::black_rating, text_of((*sides)[0], builder));
  builder.set(Field::white_rating, text_of((*sides)[1], builder));
  return true;
}

void read_scores(std::string_view key, dom::element scores, ResultClaims& claims, RecordBuilder& builder) {
  const auto winner = member_of(scores, {"winner"});
  if (winner) claims.read_winner(text_of(*winner, builder));
  const auto ending = parse_ending(text_at(scores, {"ending", "reason", "termination"}, builder));
  if (ending && *ending != Ending::played_out) builder.result().ending = *ending;
  const auto inner = member_of(scores, {"score", "scores", "discs"});
  if (const auto sides = sides_of(inner.value_or(scores))) {
    read_discs(Colour::black, (*sides)[0], claims, builder);
    read_discs(Colour::white, (*sides)[1], claims, builder);
  } else if (!winner || inner) {
    builder.fail(Fault::syntax, nullptr, quoted_briefly(key) + " holds no score such as [35, 29]");
  }
}

}  // namespace flipbook::jsonl_records

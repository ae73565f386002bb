// The games that Othello Quest, Egaroucid and eOthello save.

#include <fmt/format.h>

#include "core/replay/replay.h"
#include "formats/encoding/escape.h"
#include "formats/records/json/json_values.h"
#include "formats/records/syntax/move_value.h"
#include "formats/records/syntax/vocabulary.h"

namespace flipbook::jsonl_records {
namespace {

/// Adds the moves, and returns what the last entry says of the game's end.
std::string_view read_quest_moves(dom::array entries, RecordBuilder& builder) {
  std::string_view end;
  for (const dom::element entry : entries) {
    const std::string_view move = text_at(entry, {"m"}, builder);
    if (const std::string_view said = text_at(entry, {"s"}, builder); !said.empty()) end = said;
    if (!entry.is_object() || (move.empty() && end.empty()))
      builder.fail(Fault::syntax, nullptr, quoted_briefly(simdjson::minify(entry)) + " is not a move");
    if (move.empty()) continue;
    move == "-" ? builder.add_move(Square::pass()) : read_move_value(move, builder);
    if (builder.failed()) break;
    if (const auto milliseconds = parse_integer<unsigned>(text_at(entry, {"t"}, builder)))
      builder.last_note().seconds = builder.keep(fmt::format("{}.{:03}", *milliseconds / 1000, *milliseconds % 1000));
  }
  return end;
}

/// A result for the side to move, with that side taken to be Black.
std::optional<Result> parse_quest_end(std::string_view end) {
  const std::string_view kind = take_until(end, ':');
  if (kind.empty()) return Result{};
  if (kind == "SCORE") {
    const auto margin = parse_margin(end);
    return margin ? std::optional(Result::of(*margin)) : std::nullopt;
  }
  if (!is_one_of(kind, {"WIN", "LOSE", "DRAW"})) return std::nullopt;
  Result result = Result::of(kind == "WIN" ? Winner::black : kind == "LOSE" ? Winner::white : Winner::draw);
  result.ending = kind == "DRAW"                          ? Ending::agreed
                  : end == "RESIGN"                       ? Ending::resigned
                  : is_one_of(end, {"TIMEUP", "TIMEOUT"}) ? Ending::timed_out
                                                          : Ending::forfeited;
  return result;
}

/// Quest names a winner by whose turn it is, and we do not know whose lead its score is. The board settles both.
void settle_quest_result(Record& record) {
  Verdict verdict;
  replay({&record, 1}, {&verdict, 1});
  Result& result = record.result;
  if (result.form == Result::Form::margin && verdict.over && result.margin == Margin::of(-verdict.discs().margin()))
    result.margin = Margin::of(verdict.discs().margin());
  const bool has_just_passed = !record.moves.empty() && record.moves.back().is_pass();
  const bool is_white_to_move = (verdict.moves + verdict.passes + (has_just_passed ? 1 : 0)) % 2 != 0;
  if (result.form == Result::Form::winner && result.winner != Winner::draw && is_white_to_move)
    result.winner = result.winner == Winner::black ? Winner::white : Winner::black;
}

/// One of Egaroucid's positions.
struct SavedPosition {
  Board board;
  /// The move that led to it.
  std::optional<Square> move;
};

std::optional<SavedPosition> parse_saved_position(dom::element saved, RecordBuilder& builder) {
  const auto mover = parse_integer<Bitboard>(text_at(saved, {"board_player"}, builder));
  const auto other = parse_integer<Bitboard>(text_at(saved, {"board_opponent"}, builder));
  const auto player = parse_integer(text_at(saved, {"player"}, builder));
  const int policy = parse_integer(text_at(saved, {"policy"}, builder)).value_or(-1);
  if (!mover || !other || !player || (*mover & *other) != 0) return std::nullopt;
  // Egaroucid counts the squares from h8.
  const Board from_h8({*mover, *other}, *player == 1 ? Colour::white : Colour::black);
  SavedPosition position{from_h8, std::nullopt};
  for (int index = 0; index < 64; ++index)
    position.board.set(Square::from_index(index), from_h8.at(Square::from_index(63 - index)));
  if (policy >= 0 && policy < 64) position.move = Square::from_index(63 - policy);
  return position;
}

/// `saved` is by the number of discs.
void read_saved_positions(std::span<const std::optional<dom::element>> saved, RecordBuilder& builder) {
  std::optional<Board> before;
  for (std::size_t discs = 0; discs < saved.size(); ++discs) {
    const std::optional<dom::element>& entry = saved[discs];
    if (!entry) continue;
    const auto refuse = [&](std::string_view why) {
      builder.fail(Fault::syntax, nullptr, fmt::format("the position \"{}\" {}", discs, why));
    };
    const auto position = parse_saved_position(*entry, builder);
    if (!position) return refuse("has no board");
    if (!before) {
      builder.set_start(position->board);
    } else {
      if (!position->move) return refuse("has no move that led to it");
      if (!before->can_move(before->to_move())) before->pass();
      builder.add_move(*position->move);
      // The replay explains an illegal move.
      if (before->is_legal(*position->move, before->to_move())) {
        before->play(*position->move);
        // After the last move, "player" need not be the side that "board_player" belongs to.
        const Position played = before->position();
        const Position stated = position->board.position();
        if (played != stated && played != stated.passed()) return refuse("does not follow from the one before it");
      }
    }
    before = position->board;
  }
}

}  // namespace

bool read_quest_game(dom::element game, std::string_view text, RecordBuilder& builder) {
  // A script that fetches games wraps each in its own object, as under "detail".
  if (!member_of(game, {"position"})) {
    const dom::object wrapper = game.get_object().value_unsafe();
    const auto is_game = [](const dom::key_value_pair& member) {
      return member_of(member.value, {"position"}).has_value();
    };
    int games = 0;
    for (const dom::key_value_pair member : wrapper) {
      if (is_game(member) && ++games == 1) game = member.value;
    }
    if (games != 1) return false;
  }
  const auto position = member_of(game, {"position"});
  dom::array entries;
  if (!position || (*position)["moves"].get(entries) != simdjson::SUCCESS) return false;
  const std::string_view type = text_at(game, {"gtype"}, builder);
  if (!type.empty() && !starts_ignoring_case(trim(type), "reversi")) refuse_other_game(type, nullptr, builder);
  if (const auto shape = Shape::square(parse_integer(text_at(*position, {"size"}, builder)).value_or(0)))
    builder.set_shape(*shape);
  ResultClaims claims;
  if (const auto players = member_of(game, {"players"})) read_players(*players, claims, builder);
  builder.set(Field::date, text_at(game, {"created"}, builder));
  if (const auto milliseconds = parse_integer<unsigned>(text_at(game, {"tcb"}, builder))) {
    const std::string_view clock =
        builder.keep(fmt::format("{:02}:{:02}", *milliseconds / 60'000, *milliseconds / 1000 % 60));
    builder.set(Field::black_clock, clock);
    builder.set(Field::white_clock, clock);
  }
  if (const std::string_view id = text_at(game, {"id"}, builder); !id.empty()) builder.add_tag("id", id);
  read_move_value(text_at(*position, {"startPos"}, builder), builder);
  const std::string_view end = read_quest_moves(entries, builder);
  const auto result = parse_quest_end(end);
  if (!result)
    builder.fail(Fault::syntax, nullptr, quoted_briefly(end) + " is not a result such as SCORE:6 or LOSE:RESIGN");
  builder.result() = result.value_or(Result{});
  settle_quest_result(builder.finish(text));
  return true;
}

void settle_eothello_board(RecordBuilder& builder) {
  const auto verdict_on = [&](Shape shape) {
    Details details;
    details.shape = shape;
    const Record record{.moves = builder.moves(), .details = &details};
    return replay_one(record);
  };
  if (verdict_on({}).is_sound()) return;
  // A game on the octagon is legal on the whole board too, as long as no corner could be taken.
  constexpr int large = 10;
  const Verdict on_octagon = verdict_on(Shape::octagon());
  const bool is_octagon = on_octagon.is_sound() && on_octagon.over;
  if (!is_octagon && !verdict_on(Shape::square(large).value_or(Shape{})).is_sound()) return;
  const bool is_anti = !builder.get(Field::variant).empty();
  builder.set(Field::variant, is_octagon ? (is_anti ? "88a" : "88") : (is_anti ? "10a" : "10"));
}

bool read_egaroucid_game(dom::element game, std::string_view text, RecordBuilder& builder) {
  std::array<std::optional<dom::element>, 65> saved;
  bool has_board = false;
  const dom::object members = game.get_object().value_unsafe();
  for (const auto [key, value] : members) {
    const auto discs = parse_integer<std::size_t>(key);
    if (!discs || *discs >= saved.size()) continue;
    saved.at(*discs) = value;
    has_board |= member_of(value, {"board_player"}).has_value();
  }
  if (!has_board) return false;
  builder.set(Field::black, text_at(game, {"black_player"}, builder));
  builder.set(Field::white, text_at(game, {"white_player"}, builder));
  builder.set(Field::date, text_at(game, {"date"}, builder));
  builder.set(Field::comment, text_at(game, {"memo"}, builder));
  read_saved_positions(saved, builder);
  ResultClaims claims;
  for (const Colour side : {Colour::black, Colour::white}) {
    const std::string_view discs = text_at(game, {side == Colour::black ? "black_discs" : "white_discs"}, builder);
    // An unfinished game has -1.
    if (discs != "-1") claims.read_count(side, discs, nullptr, builder);
  }
  claims.apply(builder);
  builder.finish(text);
  return true;
}

}  // namespace flipbook::jsonl_records

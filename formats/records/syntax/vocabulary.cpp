#include "formats/records/syntax/vocabulary.h"

#include "core/base/text.h"
#include "core/base/unicode.h"
#include "core/record/date.h"
#include "core/replay/outcome.h"
#include "formats/encoding/escape.h"
#include "formats/records/syntax/narrow_text.h"

namespace flipbook {
namespace {

bool is_listed(std::string_view word, std::string_view words) {
  while (!words.empty()) {
    if (take_until(words, ' ') == word) return true;
  }
  return false;
}

bool follows_from_board(const Game& game) {
  return game.verdict.status == Status::ok && game.record.result.ending == Ending::played_out;
}

Score board_score(const Game& game) { return tournament_score(game.verdict.discs(), game.record.shape().squares()); }

/// A number up to `most`, alone or as the first of a pair such as "34-30".
std::optional<std::uint8_t> parse_count(std::string_view text, int most) {
  const auto number = parse_integer(take_until(text, '-'));
  if (!number || *number < 0 || *number > most) return std::nullopt;
  return static_cast<std::uint8_t>(*number);
}

}  // namespace

bool Vocabulary::knows(std::string_view name) const {
  return field_named(name) || is_named(name, theoretical) || is_named(name, theoretical_empties) ||
         is_named(name, exact_result) || is_named(name, listed) || is_listed(name, reserved);
}

void Vocabulary::read(std::string_view name, std::string_view value, const char* place, RecordBuilder& builder) const {
  if (const auto field = field_named(name)) {
    const std::string_view earlier = builder.get(*field);
    builder.set(*field, value);
    if (earlier.empty() || earlier == builder.get(*field)) return;
    return builder.warn(Fault::ignored_text, place,
                        std::string(name) + " is given twice; " + quoted_briefly(earlier) + " is dropped");
  }
  if (is_named(name, exact_result)) return read_result(value, place, builder);
  if (is_named(name, listed) && !name.empty() && value == "true") return builder.set_listed();
  if (is_named(name, theoretical) || is_named(name, theoretical_empties)) {
    if (is_one_of(value, {"", "?"})) return;
    if (const auto count = parse_count(value, is_named(name, theoretical) ? Shape::largest * Shape::largest : 255)) {
      (is_named(name, theoretical) ? builder.theoretical().score : builder.theoretical().empties) = *count;
      return;
    }
    builder.warn(Fault::bad_value, place, quoted_briefly(value) + " is not a number of discs");
  }
  builder.add_tag(name, value);
}

void read_result(std::string_view text, const char* place, RecordBuilder& builder) {
  auto result = parse_result(text);
  if (!result) result = parse_result(NarrowText(text).text());
  if (!result) {
    builder.warn(Fault::bad_value, place, quoted_briefly(text) + " is not a result such as 35-29");
    return builder.add_tag("unread_result", text);
  }
  if (result->ending == Ending::played_out) result->ending = builder.result().ending;
  builder.result() = *result;
}

void read_start(std::string_view text, const char* place, RecordBuilder& builder) {
  const auto board = Board::parse(text);
  if (!board)
    return builder.fail(Fault::syntax, place, "the start position is not a board's squares and the side to move");
  builder.set_start(*board);
}

std::string date_text(const Record& record, char separator) {
  const Date date = parse_date(record[Field::date]);
  std::string text = date.says_more ? std::string(record[Field::date]) : to_string(date);
  if (!date.says_more) std::replace(text.begin(), text.end(), '-', separator);
  return text;
}

Result result_as_score(const Game& game) {
  const Result& recorded = game.record.result;
  if (recorded.form == Result::Form::score) return recorded;
  if (follows_from_board(game)) return Result::of(board_score(game));
  const Conclusion outcome = recorded_outcome(game.record);
  Result result = outcome.score ? Result::of(*outcome.score) : outcome.winner ? Result::of(*outcome.winner) : Result{};
  result.ending = recorded.ending;
  return result;
}

Result result_as_margin(const Game& game) {
  const Record& record = game.record;
  Result result = record.result;
  if (follows_from_board(game)) {
    // The server rounds a margin with komi to two decimals.
    const int exact = margin_of(board_score(game), *record.details).thousandths;
    const bool is_stated = result.form == Result::Form::margin && std::abs(result.margin.thousandths - exact) <= 5;
    return Result::of(is_stated ? result.margin : Margin{(exact + (exact < 0 ? -5 : 5)) / 10 * 10});
  }
  if (result.form == Result::Form::score)
    result = result.is_double_forfeit() ? Result{} : Result::of(margin_of(result.score(), *record.details));
  result.ending = record.result.ending;
  return result;
}

bool states_result(const Game& game, const Result& written) {
  if (follows_from_board(game)) return true;
  const Result& recorded = game.record.result;
  if (written.ending != recorded.ending) return false;
  if (written.form == recorded.form) return to_string(written) == to_string(recorded);
  // A margin and a score are the same thing only where the score fills the board.
  const auto [score, margin] =
      written.form == Result::Form::score ? std::pair(written, recorded) : std::pair(recorded, written);
  return score.form == Result::Form::score && margin.form == Result::Form::margin &&
         score.black + score.white == game.record.shape().squares() &&
         margin_of(score.score(), *game.record.details) == margin.margin;
}

void refuse_other_game(std::string_view game, const char* place, RecordBuilder& builder) {
  builder.fail(Fault::other_game, place, "this is a record of " + std::string(game.substr(0, 40)) + ", not of Othello");
}

}  // namespace flipbook

#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "core/rules/score.h"

namespace flipbook {

enum class Ending : std::uint8_t {
  played_out,
  resigned,
  timed_out,
  agreed,
  forfeited,
  /// The player without an opponent is Black.
  bye,
  /// The discs were level, and the result names the player who held the right to win a draw.
  tie_break,
};

/// Which count a recorded result has to match.
enum class Scoring : std::uint8_t { either, discs, tournament };

/// A number of discs in thousandths, since komi makes margins fractional.
struct Margin {
  std::int32_t thousandths = 0;

  static constexpr Margin of(int discs) { return {discs * 1000}; }
  constexpr bool is_whole() const { return thousandths % 1000 == 0; }
  constexpr int rounded() const { return (thousandths + (thousandths < 0 ? -500 : 500)) / 1000; }
  friend constexpr bool operator==(Margin, Margin) = default;
};

/// A result as a record states it.
struct Result {
  enum class Form : std::uint8_t { none, winner, margin, score };

  Form form = Form::none;
  Scoring scoring = Scoring::either;
  Ending ending = Ending::played_out;
  Winner winner = Winner::draw;
  std::int16_t black = 0;
  std::int16_t white = 0;
  /// Black's lead as the variant counts it: less the komi, and with the sign changed in an anti game.
  Margin margin;

  static constexpr Result of(Winner winner) { return {.form = Form::winner, .winner = winner}; }
  static constexpr Result of(Margin margin, Scoring scoring = Scoring::either) {
    return {.form = Form::margin, .scoring = scoring, .margin = margin};
  }
  static constexpr Result of(Score score, Scoring scoring = Scoring::either) {
    return {.form = Form::score,
            .scoring = scoring,
            .black = static_cast<std::int16_t>(score.black),
            .white = static_cast<std::int16_t>(score.white)};
  }

  constexpr bool is_known() const { return form != Form::none; }
  /// 0-0: neither player came, so neither has a point or a disc.
  constexpr bool is_double_forfeit() const { return form == Form::score && black == 0 && white == 0; }
  constexpr Score score() const { return {black, white}; }
  friend constexpr bool operator==(const Result&, const Result&) = default;
};

/// The same outcome with the colours exchanged.
constexpr Winner reversed(Winner winner) {
  return winner == Winner::draw ? winner : winner == Winner::black ? Winner::white : Winner::black;
}
constexpr Result reversed(Result result) {
  return {result.form,
          result.scoring,
          result.ending,
          reversed(result.winner),
          result.white,
          result.black,
          Margin{-result.margin.thousandths}};
}

/// Black's tournament score under perfect play from where `empties` squares are empty.
struct Theoretical {
  static constexpr std::uint8_t unknown = 255;

  std::uint8_t score = unknown;
  /// 0 if the record does not say.
  std::uint8_t empties = 0;

  constexpr bool is_known() const { return score != unknown; }
  friend constexpr bool operator==(Theoretical, Theoretical) = default;
};

std::string_view to_string(Winner winner);
std::string_view to_string(Ending ending);
std::string_view to_string(Scoring scoring);
/// "+6" or "-22.87".
std::string to_string(Margin margin);
/// "35-29".
std::string to_string(Score score);
/// A score, a margin or a winner; empty if there is none. The ending is not included.
std::string to_string(const Result& result);
/// "35-29", "+64 resigned", "? timeout": all of a result, as `parse_result` reads it.
std::string result_text(const Result& result);

std::optional<Margin> parse_margin(std::string_view text);
/// Reads "resigned", "timeout", "agreed" and their usual spellings.
std::optional<Ending> parse_ending(std::string_view text);
/// Reads a result as people write it: 35-29, 35:29, 1-0, ½-½, +6, B+6, W+R, black, draw; `*`, `?` or nothing if
/// unknown.
std::optional<Result> parse_result(std::string_view text);

}  // namespace flipbook

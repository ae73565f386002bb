#include "core/analysis/repair/result_slip.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>

namespace flipbook::repair {
namespace {

using ResultKind = WrittenResult::Kind;

/// Nothing on a sheet tells a reversed score from reversed names, so they cost the same.
constexpr Cost reversed_result = 35;
/// A loss on time that nobody marked: with the score that rules give it, with the board's reversed, or with another.
constexpr Cost time_loss_by_rule = 42;
constexpr Cost time_loss_reversed = 55;
constexpr Cost time_loss_otherwise = 80;
/// Of the flag falling at one given move.
constexpr Cost early_stop = 25;

/// By how many discs the count is out.
Cost miscount_cost(std::int64_t discs) { return discs <= 1 ? 38 : discs == 2 ? 44 : discs <= 4 ? 55 : 80; }

/// An official result is that of the real board, on which a disc that was flipped wrongly stays so. About one published
/// transcript in nine differs from its list, half of them by one disc.
Cost table_slip_cost(std::int64_t discs) { return discs <= 1 ? 34 : discs == 2 ? 42 : discs <= 4 ? 50 : 62; }

/// How many discs must change hands to make one result the other, when `sign` is 1, or its reverse, when it is -1.
std::int64_t discs_apart(const WrittenResult& written, const WrittenResult& actual, int sign) {
  const auto gap = [](std::int64_t one, std::int64_t other) { return std::abs(one - other); };
  if (written.kind == ResultKind::margin) return (gap(written.margin, sign * actual.margin) + 1) / 2;
  if (written.kind == ResultKind::winner) return written.winner == winner_by(sign * actual.margin) ? 0 : 2;
  const Score pair = sign > 0 ? actual.pair : Score{actual.pair.white, actual.pair.black};
  return std::max(gap(written.pair.black, pair.black), gap(written.pair.white, pair.white));
}

int lead_of(const WrittenResult& result) {
  if (result.kind == ResultKind::winner)
    return result.winner == Winner::draw ? 0 : result.winner == Winner::black ? 2 : -2;
  // A caller's numbers may be anything.
  constexpr std::int64_t largest = 1000;
  const std::int64_t lead =
      result.kind == ResultKind::margin ? result.margin : std::int64_t{result.pair.black} - result.pair.white;
  return static_cast<int>(std::clamp(lead, -largest, largest));
}

/// A win on time is scored 64-0, or 33-31 if the board gives the winner less.
bool is_scored_by_rule(const WrittenResult& written, bool is_boards_winner) {
  const int lead = std::abs(lead_of(written));
  return lead == 64 || (lead == 2 && !is_boards_winner);
}

std::string result_words(const WrittenResult& result) {
  if (result.kind == ResultKind::margin) return fmt::format("{:+}", result.margin);
  if (result.kind != ResultKind::winner) return fmt::format("{}-{}", result.pair.black, result.pair.white);
  return result.winner == Winner::draw    ? "a draw"
         : result.winner == Winner::black ? "a win for Black"
                                          : "a win for White";
}

}  // namespace

std::vector<ResultSlip> result_slips(const WrittenResult& written, Score discs) {
  if (written.kind == ResultKind::none) return {};
  const Score score = tournament_score(discs);
  const auto as_written = [&](Score pair) {
    return WrittenResult{written.kind, pair, pair.margin(), winner_by(pair.margin())};
  };
  const auto nearest = [&](int sign) {
    const WrittenResult one = as_written(written.kind == ResultKind::discs ? discs : score);
    const WrittenResult other = as_written(written.kind == ResultKind::score ? score : discs);
    return discs_apart(written, one, sign) <= discs_apart(written, other, sign) ? one : other;
  };
  const std::int64_t apart = discs_apart(written, nearest(1), 1);
  if (apart == 0) return {};
  const std::int64_t apart_reversed = discs_apart(written, nearest(-1), -1);
  const bool is_reversed = apart_reversed == 0;
  const int lead = lead_of(written);
  const bool is_disputed = winner_by(lead) != winner_by(discs.margin());

  std::vector<ResultSlip> slips;
  if (!is_reversed)
    slips.push_back({ResultReading::miscounted, nearest(1),
                     written.is_official ? table_slip_cost(apart) : miscount_cost(apart), true, is_disputed});
  if (is_disputed && lead != 0 && discs.margin() != 0) {
    const Cost cost = reversed_result + (is_reversed ? 0 : miscount_cost(apart_reversed));
    for (const ResultReading reading : {ResultReading::score_reversed, ResultReading::players_swapped})
      slips.push_back({reading, nearest(-1), cost, is_reversed, true});
  }
  if (const bool is_by_rule = is_time_score(written, discs) && lead != score.margin();
      lead != 0 && (is_disputed || is_by_rule)) {
    const Cost cost = is_by_rule ? time_loss_by_rule : is_reversed ? time_loss_reversed : time_loss_otherwise;
    slips.push_back({ResultReading::loss_on_time, written, cost, true, is_disputed});
  }
  std::ranges::stable_sort(slips, {}, &ResultSlip::cost);
  return slips;
}

bool is_time_score(const WrittenResult& written, Score discs) {
  return is_scored_by_rule(written, winner_by(lead_of(written)) == winner_by(discs.margin()));
}

std::optional<ResultSlip> unmarked_stop(const WrittenResult& written) {
  if (written.kind == ResultKind::none || lead_of(written) == 0) return std::nullopt;
  return ResultSlip{ResultReading::loss_on_time, written,
                    early_stop + (is_scored_by_rule(written, false) ? time_loss_by_rule : time_loss_otherwise)};
}

std::string describe(const ResultSlip& slip, const WrittenResult& written) {
  const std::string_view subject = written.is_official ? "the listed result" : "the result";
  const std::string change = fmt::format("it is {}, not {}", result_words(slip.corrected), result_words(written));
  const std::string_view also = slip.is_exact ? "" : " and miscounted";
  switch (slip.reading) {
    case ResultReading::score_reversed: return fmt::format("{} is the wrong way round{}: {}", subject, also, change);
    case ResultReading::players_swapped:
      return fmt::format("the players are swapped{}: the winner played {}, and the game is {}",
                         slip.is_exact ? "" : ", and the result miscounted", lead_of(written) > 0 ? "White" : "Black",
                         result_words(slip.corrected));
    case ResultReading::loss_on_time:
      return fmt::format("{} lost on time, so {} stands", lead_of(written) > 0 ? "White" : "Black",
                         result_words(written));
    default:
      return written.is_official
                 ? fmt::format("a disc was flipped or counted wrongly at the table: the moves give {}, not {}",
                               result_words(slip.corrected), result_words(written))
                 : fmt::format("the result is miscounted: {}", change);
  }
}

}  // namespace flipbook::repair

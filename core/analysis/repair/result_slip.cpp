#include "core/analysis/repair/result_slip.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>

namespace flipbook::repair {
namespace {

using ResultKind = WrittenResult::Kind;

constexpr Cost reversed_result = 30;

/// By how many discs the count is out.
Cost miscount_cost(std::int64_t discs) { return discs <= 1 ? 38 : discs == 2 ? 44 : discs <= 4 ? 55 : 80; }

/// How many discs must change hands to make one result the other, when `sign` is 1, or its reverse, when it is -1.
std::int64_t discs_apart(const WrittenResult& written, const WrittenResult& actual, int sign) {
  const auto gap = [](std::int64_t one, std::int64_t other) { return std::abs(one - other); };
  if (written.kind == ResultKind::margin) return (gap(written.margin, sign * actual.margin) + 1) / 2;
  if (written.kind == ResultKind::winner) return written.winner == winner_by(sign * actual.margin) ? 0 : 2;
  const Score pair = sign > 0 ? actual.pair : Score{actual.pair.white, actual.pair.black};
  return std::max(gap(written.pair.black, pair.black), gap(written.pair.white, pair.white));
}

std::string result_words(const WrittenResult& result) {
  if (result.kind == ResultKind::margin) return fmt::format("{:+}", result.margin);
  if (result.kind != ResultKind::winner) return fmt::format("{}-{}", result.pair.black, result.pair.white);
  return result.winner == Winner::draw    ? "a draw"
         : result.winner == Winner::black ? "a win for Black"
                                          : "a win for White";
}

}  // namespace

std::optional<ResultSlip> result_slip(const WrittenResult& written, Score discs) {
  if (written.kind == ResultKind::none) return std::nullopt;
  const Score score = tournament_score(discs);
  std::optional<ResultSlip> best;
  for (const Score pair :
       {written.kind == ResultKind::discs ? discs : score, written.kind == ResultKind::score ? score : discs}) {
    const WrittenResult actual{written.kind, pair, pair.margin(), winner_by(pair.margin())};
    const std::int64_t apart = discs_apart(written, actual, 1);
    if (apart == 0) return std::nullopt;
    const bool reversed = discs_apart(written, actual, -1) == 0;
    const Cost cost = reversed ? reversed_result : miscount_cost(apart);
    if (!best || cost < best->cost) best = ResultSlip{actual, reversed, cost};
  }
  return best;
}

std::string describe(const ResultSlip& slip, const WrittenResult& written) {
  return fmt::format("the result is {}: it is {}, not {}", slip.reversed ? "the wrong way round" : "miscounted",
                     result_words(slip.corrected), result_words(written));
}

}  // namespace flipbook::repair

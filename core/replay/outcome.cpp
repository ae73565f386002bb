#include "core/replay/outcome.h"

#include <cstdlib>

#include "core/record/listed.h"

namespace flipbook {
namespace {

/// A margin with komi is recorded to two decimals.
constexpr int rounding_thousandths = 5;

bool states_score(const Record& record, Score score) {
  const Result& result = record.result;
  const Margin margin = margin_of(score, *record.details);
  switch (result.form) {
    case Result::Form::score: return result.score() == score;
    case Result::Form::margin: return std::abs(result.margin.thousandths - margin.thousandths) <= rounding_thousandths;
    case Result::Form::winner: return result.winner == winner_by(margin.thousandths);
    default: return true;
  }
}

std::optional<Score> score_with_margin(Margin margin, const Record& record) {
  const int squares = record.shape().squares();
  // The server gives a resigned game the whole board, whatever the komi.
  const Margin raw = margin.is_whole() && std::abs(margin.rounded()) == squares
                         ? margin
                         : Margin{margin.thousandths + record.details->komi.thousandths};
  const int lead = record.details->anti ? -raw.rounded() : raw.rounded();
  if (std::abs(lead) > squares || (squares + lead) % 2 != 0) return std::nullopt;
  if (std::abs(raw.thousandths - Margin::of(raw.rounded()).thousandths) > rounding_thousandths) return std::nullopt;
  return Score{(squares + lead) / 2, (squares - lead) / 2};
}

/// A list's score stands as it is written, and its word on the winner outweighs it.
Conclusion official_outcome(const Record& record) {
  const std::string_view stated = record.tag(listed_tags::winner);
  const std::optional<Result> winner = stated.empty() ? std::nullopt : parse_result(stated);
  const bool is_stated = winner && winner->form == Result::Form::winner;
  return {record.result.score(), is_stated ? winner->winner : winner_by(record.result.score().margin())};
}

}  // namespace

bool result_agrees(const Record& record, Score discs, Scoring scoring) {
  if (record.result.scoring != Scoring::either) scoring = record.result.scoring;
  return (scoring != Scoring::discs && states_score(record, tournament_score(discs, record.shape().squares()))) ||
         (scoring != Scoring::tournament && states_score(record, discs));
}

Conclusion recorded_outcome(const Record& record) {
  const Result& result = record.result;
  if (result.ending == Ending::tie_break && result.form == Result::Form::winner) {
    const int half = record.shape().squares() / 2;
    return {Score{half, half}, result.winner};
  }
  switch (result.form) {
    case Result::Form::score: {
      const int squares = record.shape().squares();
      if (result.is_double_forfeit() && record.tag(listed_tags::winner).empty()) return {Score{}, std::nullopt};
      const bool is_official = (record.details->is_listed && result.scoring == Scoring::tournament) ||
                               (record.moves.empty() &&
                                (!record.tag(listed_tags::winner).empty() || !record.tag(listed_tags::discs).empty()));
      if (is_official) return official_outcome(record);
      const bool fits = result.black + result.white <= squares;
      return {fits ? tournament_score(result.score(), squares) : result.score(),
              winner_by(margin_of(result.score(), *record.details).thousandths)};
    }
    case Result::Form::margin: return {score_with_margin(result.margin, record), winner_by(result.margin.thousandths)};
    case Result::Form::winner: return {std::nullopt, result.winner};
    default: return {};
  }
}

}  // namespace flipbook

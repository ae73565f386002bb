#include "formats/records/syntax/result_claims.h"

#include "core/base/unicode.h"
#include "formats/encoding/escape.h"

namespace flipbook {
namespace {

constexpr std::string_view count_tag(Colour side) { return side == Colour::black ? "black_count" : "white_count"; }

/// None unless the words mean exactly one side.
std::optional<Winner> side_meant_by(std::string_view words, const RecordBuilder& builder) {
  if (words.empty()) return std::nullopt;
  if (words == builder.get(Field::black) && words != builder.get(Field::white)) return Winner::black;
  if (words == builder.get(Field::white) && words != builder.get(Field::black)) return Winner::white;
  if (const auto result = parse_result(words); result && result->is_known()) return leader_of(*result);
  const auto padded = [](std::string_view name) {
    std::string text = ' ' + folded(name) + ' ';
    std::erase(text, ',');
    return text;
  };
  const bool is_black = contains(padded(builder.get(Field::black)), padded(words));
  const bool is_white = contains(padded(builder.get(Field::white)), padded(words));
  if (is_black == is_white) return std::nullopt;
  return is_black ? Winner::black : Winner::white;
}

/// Whether two statements of a result can both be true.
bool are_compatible(const Result& weaker, const Result& stronger, int squares) {
  if (weaker.form == Result::Form::winner) return weaker.winner == leader_of(stronger);
  if (stronger.form == Result::Form::margin) return weaker.margin == stronger.margin;
  const Score official = tournament_score(stronger.score(), squares);
  if (weaker.form == Result::Form::score) return tournament_score(weaker.score(), squares) == official;
  return weaker.margin == Margin::of(official.margin()) || weaker.margin == Margin::of(stronger.score().margin());
}

}  // namespace

Winner leader_of(const Result& result) {
  return result.form == Result::Form::score    ? winner_by(result.score().margin())
         : result.form == Result::Form::margin ? winner_by(result.margin.thousandths)
                                               : result.winner;
}

void add_result(Result claim, bool may_be_turned, const char* place, RecordBuilder& builder) {
  Result& result = builder.result();
  Ending ending = std::max(result.ending, claim.ending);
  const auto [weaker, stronger] = claim.form <= result.form ? std::pair(claim, result) : std::pair(result, claim);
  const bool is_winner_against_score = weaker.form == Result::Form::winner && stronger.form == Result::Form::score;
  const int squares = builder.shape().squares();
  // In a variant, the winner need not be the side with more discs.
  const bool is_variant = !builder.get(Field::variant).empty() || !builder.get(Field::komi).empty();
  // Without moves, or with every disc, a score is what the rules award and not what lay on the board.
  const bool is_awarded = builder.move_count() == 0 || std::max(stronger.black, stronger.white) == squares;
  if (!weaker.is_known() || are_compatible(weaker, stronger, squares) || (is_variant && is_winner_against_score)) {
    result = stronger;
  } else if (is_winner_against_score && stronger.black == stronger.white && 2 * stronger.black == squares) {
    result = weaker;
    if (ending == Ending::played_out) ending = Ending::tie_break;
  } else if (is_winner_against_score && ending != Ending::played_out && !is_awarded) {
    // The discs on the board do not decide a game that was given up.
    builder.add_game_comment(builder.keep(to_string(stronger)));
    result = weaker;
  } else if (may_be_turned && result.form > Result::Form::winner && claim.form == Result::Form::winner &&
             claim.winner == Winner::white && leader_of(result) == Winner::black) {
    std::swap(result.black, result.white);
    result.margin.thousandths *= -1;
  } else {
    builder.warn(Fault::ignored_text, place,
                 (claim.form == Result::Form::winner ? "the winner is given as " : "the result is also given as ") +
                     to_string(claim) + ", but the result is " + to_string(result));
  }
  result.ending = ending;
}

void add_counts(Score counts, RecordBuilder& builder) {
  // No game ends with one disc or two on the board, so 1 and 0, or 1 each, are points.
  add_result(counts.black + counts.white == 1 || counts == Score{1, 1} ? Result::of(winner_by(counts.margin()))
                                                                       : Result::of(counts),
             false, nullptr, builder);
}

void ResultClaims::read_winner(std::string_view text) {
  winner = text == "1" ? "black" : text == "-1" || text == "2" ? "white" : text;
}

void ResultClaims::read_count(Colour side, std::string_view text, const char* place, RecordBuilder& builder) {
  // A spreadsheet may save 35 as 35.0.
  if (const auto count = parse_margin(text);
      count && count->is_whole() && count->rounded() >= 0 && count->rounded() < 1000) {
    counts.at(static_cast<std::size_t>(side)) = count->rounded();
  } else if (is_one_of(text, {"0.5", "0,5", "½", "1/2"})) {
    winner = "draw";
  } else if (parse_result(text) != Result{}) {
    builder.warn(Fault::bad_value, place, quoted_briefly(text) + " is not a number of discs");
    builder.add_tag(count_tag(side), text);
  }
}

void ResultClaims::apply(RecordBuilder& builder) const {
  if (counts[0].has_value() != counts[1].has_value()) {
    builder.add_tag(count_tag(counts[0] ? Colour::black : Colour::white),
                    builder.keep(std::to_string(counts[0].value_or(0) + counts[1].value_or(0))));
  }
  if (counts[0] && counts[1]) add_counts({*counts[0], *counts[1]}, builder);
  const std::string_view named = winner.empty() ? loser : winner;
  if (named.empty()) return;
  if (const auto side = side_meant_by(named, builder)) {
    const Result written = builder.result();
    add_result(Result::of(winner.empty() ? reversed(*side) : *side), !counts[0], nullptr, builder);
    const Result& read = builder.result();
    if (builder.move_count() == 0 && read.form == Result::Form::score && read.black != written.black) {
      builder.warn(Fault::unread_result, nullptr,
                   "White is said to have won, so " + to_string(written) + " is taken as " + to_string(read) +
                       "; no moves show whether that was meant");
    }
    return;
  }
  if (parse_result(named) == Result{}) return;
  builder.warn(Fault::unread_result, nullptr,
               quoted_briefly(named) + " is said to have " + (winner.empty() ? "lost" : "won") +
                   ", but not with which colour; name Black first, as in Ash 35-29 Birch");
  builder.add_tag(winner.empty() ? "loser" : "winner", named);
}

}  // namespace flipbook

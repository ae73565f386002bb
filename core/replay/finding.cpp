#include "core/replay/finding.h"

#include <fmt/format.h>

#include "core/replay/outcome.h"
#include "core/replay/replay.h"

namespace flipbook {
namespace {

std::string why_occupied(const Record& record, std::size_t ply) {
  int number = 0;
  for (const Square earlier : record.moves.first(ply)) {
    number += earlier.is_pass() ? 0 : 1;
    if (earlier == record.moves[ply]) return fmt::format("it was played at move {}", number);
  }
  return "it has had a disc since the start";
}

std::string explain_move(const Record& record, const Verdict& verdict, const Board& board) {
  const Square move = record.moves[verdict.fault_ply];
  const std::string_view side = title(board.to_move());
  const std::string_view other = title(opponent(board.to_move()));
  const std::string square = move.is_mark() ? "move" : to_string(move);
  const std::string legal = listed(board.legal_moves(board.to_move()));
  switch (verdict.fault) {
    case Fault::occupied:
      return fmt::format("{}'s {} is already taken: {}", side, square, why_occupied(record, verdict.fault_ply));
    case Fault::no_flip: return fmt::format("{}'s {} flips nothing", side, square);
    case Fault::off_board: return fmt::format("{}'s {} is not on the board", side, square);
    case Fault::needless_pass: return fmt::format("{} passes, but can play {}", side, legal);
    case Fault::unknown_move: return fmt::format("{}'s move is not known", side);
    case Fault::after_end:
      return fmt::format("{} comes after the end: the game was over at {}", move.is_mark() ? "a move" : square,
                         to_string(verdict.discs()));
    default:
      if (move.is_pass()) return fmt::format("{} plays, but it is {}'s turn", other, side);
      return fmt::format("{} plays {}, but has no legal move and must pass", side, square);
  }
}

std::string explain_mismatch(const Record& record, const Verdict& verdict, Scoring scoring) {
  const Score discs = verdict.discs();
  const Score score = tournament_score(discs, record.shape().squares());
  const Result& result = record.result;
  const std::string stated = result.ending == Ending::tie_break    ? "a win with level discs"
                             : result.form != Result::Form::winner ? to_string(result)
                             : result.winner == Winner::draw       ? "a draw"
                             : result.winner == Winner::black      ? "a win for Black"
                                                                   : "a win for White";
  std::string message = fmt::format("the result is recorded as {}, but the board gives {}", stated, to_string(discs));
  if (score != discs) message += fmt::format(", or {} with the empty squares", to_string(score));
  if (result.form == Result::Form::margin) {
    message += fmt::format(", a margin of {}", to_string(margin_of(score, *record.details)));
  }
  if (scoring != Scoring::either && result_agrees(record, discs, Scoring::either)) {
    message += fmt::format("; {} scoring is demanded", scoring == Scoring::discs ? "disc" : "tournament");
  } else if (result.form == Result::Form::score && result_agrees(record, {discs.white, discs.black}, scoring)) {
    message += "; it may be written the wrong way round";
  }
  return message;
}

}  // namespace

std::string listed(const std::vector<Square>& squares) {
  std::string text;
  for (const Square square : squares) text += (text.empty() ? "" : " ") + to_string(square);
  return text;
}

std::vector<Finding> findings_of(const Game& game, Scoring scoring) {
  const auto& [record, verdict] = game;
  std::vector<Finding> findings;
  for (const Problem& problem : record.details->problems) {
    findings.push_back({problem.fault,
                        problem.severity,
                        std::string(problem.message),
                        problem.move,
                        problem.square,
                        {},
                        problem.place,
                        {}});
  }
  if (verdict.fault == Fault::none) return findings;

  Finding& finding = findings.emplace_back();
  finding.fault = verdict.fault;
  if (verdict.is_sound() && record.shape() == Shape{}) {
    const bool black_is_next = (record.first_to_move() == Colour::black) == ((verdict.moves + verdict.passes) % 2 == 0);
    const Position for_black{verdict.black, verdict.white};
    const bool black_moves = black_is_next ? for_black.legal_moves() != 0 : for_black.passed().legal_moves() == 0;
    finding.board = black_moves ? Board(for_black, Colour::black) : Board(for_black.passed(), Colour::white);
  } else {
    finding.board = verdict.is_sound() ? board_after(game, verdict.moves) : replay_plainly(record).board;
  }
  if (verdict.fault == Fault::score_mismatch) {
    finding.message = explain_mismatch(record, verdict, scoring);
  } else if (verdict.fault == Fault::reversed_result) {
    finding.severity = Severity::warning;
    finding.message = fmt::format(
        "{} has recorded {} for a game that ends {}, as it does after an odd number of moves; the board counts",
        record[Field::site], to_string(record.result), to_string(verdict.discs()));
  } else if (verdict.fault == Fault::unfinished) {
    finding.severity = Severity::warning;
    finding.message = fmt::format("the game stops after move {} at {}, but {} can still play", verdict.moves,
                                  to_string(verdict.discs()), title(finding.board->to_move()));
  } else {
    const Square move = record.moves[verdict.fault_ply];
    finding.message = explain_move(record, verdict, *finding.board);
    finding.move = verdict.moves + 1;
    finding.ply = verdict.fault_ply;
    if (!move.is_mark()) finding.square = move;
    if (move == Square::implied_pass() && !record.moves[verdict.fault_ply + 1U].is_mark()) {
      finding.square = record.moves[verdict.fault_ply + 1U];
    }
  }
  return findings;
}

}  // namespace flipbook

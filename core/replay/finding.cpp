#include "core/replay/finding.h"

#include <fmt/format.h>
#include <algorithm>

#include "core/replay/outcome.h"
#include "core/replay/replay.h"

namespace flipbook {
namespace {

/// Joins its parts with one allocation, since a model's games have a finding each.
std::string sentence_of(std::initializer_list<std::string_view> parts) {
  std::size_t size = 0;
  for (const std::string_view part : parts) size += part.size();
  std::string sentence(size, ' ');
  for (char* at = sentence.data(); const std::string_view part : parts) at += part.copy(at, part.size());
  return sentence;
}

/// The number of the move that took the square of this one; 0 if none did.
int earlier_move(const Record& record, std::size_t ply) {
  const std::string_view codes(reinterpret_cast<const char*>(record.moves.data()), ply);
  const std::size_t earlier = codes.find(static_cast<char>(record.moves[ply].code()));
  if (earlier == std::string_view::npos) return 0;
  const auto is_pass = [](Square move) { return move.is_pass(); };
  const auto passes = record.has_passes ? std::ranges::count_if(record.moves.first(earlier), is_pass) : 0;
  return static_cast<int>(earlier) + 1 - static_cast<int>(passes);
}

std::string explain_move(const Record& record, const Verdict& verdict, const Board& board) {
  const Square move = record.moves[verdict.fault_ply];
  const std::string_view side = title(board.to_move());
  const std::string square = move.is_mark() ? "move" : to_string(move);
  switch (verdict.fault) {
    case Fault::occupied:
      if (const int number = earlier_move(record, verdict.fault_ply))
        return sentence_of({side, "'s ", square, " is already taken: it was played at move ", std::to_string(number)});
      return sentence_of({side, "'s ", square, " is already taken: it has had a disc since the start"});
    case Fault::no_flip: return sentence_of({side, "'s ", square, " flips nothing"});
    case Fault::off_board: return sentence_of({side, "'s ", square, " is not on the board"});
    case Fault::needless_pass:
      return fmt::format("{} passes, but can play {}", side, listed(board.legal_moves(board.to_move())));
    case Fault::unknown_move: return sentence_of({side, "'s move is not known"});
    case Fault::after_end:
      return sentence_of({move.is_mark() ? "a move" : square, " comes after the end: the game was over at ",
                          to_string(verdict.discs())});
    default:
      if (move.is_pass()) return fmt::format("{} plays, but it is {}'s turn", title(opponent(board.to_move())), side);
      return fmt::format("{} plays {}, but has no legal move and must pass", side, square);
  }
}

/// The position in which the game stopped. After a sound game, the side to move is one that can.
Board last_board(const Game& game) {
  const auto& [record, verdict] = game;
  if (record.shape() != Shape{})
    return verdict.is_sound() ? board_after(game, verdict.moves) : replay_plainly(record).board;
  int turns = verdict.moves + verdict.passes;
  bool may_pass = true;
  if (!verdict.is_sound()) {
    // The verdict counts no pass that comes directly before the fault.
    for (std::size_t ply = verdict.fault_ply; ply > 0 && record.moves[ply - 1].is_pass(); --ply) ++turns;
    may_pass = !record.has_colours && !record.moves[verdict.fault_ply].is_pass();
  }
  return board_at_end(game, turns, may_pass);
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
  finding.severity = severity_of(verdict);
  finding.board = last_board(game);
  if (verdict.fault == Fault::score_mismatch) {
    finding.message = explain_mismatch(record, verdict, scoring);
  } else if (verdict.fault == Fault::reversed_result) {
    finding.message = fmt::format(
        "{} has recorded {} for a game that ends {}, as it does after an odd number of moves; the board counts",
        record[Field::site], to_string(record.result), to_string(verdict.discs()));
  } else if (verdict.fault == Fault::unfinished) {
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

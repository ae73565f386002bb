#include "formats/diagrams/describe.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/analysis/correction.h"
#include "core/record/date.h"
#include "core/replay/finding.h"
#include "core/replay/outcome.h"
#include "formats/system/failure.h"

namespace flipbook::diagrams {
namespace {

void add_clause(std::string& text, std::string_view clause) {
  if (!text.empty() && !clause.empty()) text += ", ";
  text += clause;
}

std::string victory(Winner winner) {
  return winner == Winner::draw ? "a draw" : winner == Winner::black ? "Black wins" : "White wins";
}

void annotate(Diagram& diagram, const Options& options) {
  diagram.has_coordinates = options.coordinates;
  for (const Annotation& annotation : annotations_for(diagram.shape(), options)) {
    Spot& spot = diagram[annotation.square];
    if (annotation.mark != Mark::none) spot.mark = annotation.mark;
    if (!annotation.label.empty()) spot.label = annotation.label;
  }
}

void require_on_board(Shape shape, const Options& options) {
  for (const Annotation& annotation : options.annotations) {
    if (shape.contains(annotation.square)) continue;
    throw Failure(fmt::format("cannot mark {}: it is not on this board, which runs from a1 to {}",
                              to_string(annotation.square), to_string(Square(shape.size - 1, shape.size - 1))));
  }
}

/// The move that placed disc `number`, which must be a legal one.
Turn turn_of_move(const Game& game, int number) {
  Turn found{};
  for_each_turn(game, [&](const Turn& turn) {
    if (!turn.move.is_pass() && turn.placed == number - 1) found = turn;
  });
  return found;
}

void number_moves(Diagram& diagram, const Game& game, MoveRange range) {
  for_each_turn(game, [&](const Turn& turn) {
    const int number = turn.placed + 1;
    if (turn.move.is_pass() || number < range.first || number > range.last) return;
    diagram[turn.move].cell = disc_of(turn.colour);
    diagram[turn.move].label = std::to_string(number);
  });
}

/// What is drawn, and what comes next.
std::string state_of(const Game& game, const Options& options, int move, const Board& board) {
  std::string state = "Start";
  const std::optional<Turn> last = move > 0 ? std::optional(turn_of_move(game, move)) : std::nullopt;
  if (last && options.numbers && options.numbers->first < move) {
    state = fmt::format("Moves {}-{}", options.numbers->first, move);
  } else if (last) {
    state = fmt::format("After {}. {}", move, to_string(last->move));
  }
  if (move == game.verdict.moves && (move > 0 || board.is_over())) {
    add_clause(state, ending_of(game));
    if (game.verdict.status != Status::unfinished) return state;
  } else if (last && last->colour == board.to_move()) {
    add_clause(state, std::string(title(opponent(board.to_move()))) + " passes");
  }
  add_clause(state, std::string(title(board.to_move())) + " to move");
  return state;
}

Caption caption_of(const Game& game, const Options& options, const Board& board, std::string state) {
  const auto name = [&](Field side, Colour colour) {
    return std::string(game.record[side].empty() ? title(colour) : game.record[side]);
  };
  Caption caption{.black = name(Field::black, Colour::black),
                  .white = name(Field::white, Colour::white),
                  .discs = board.discs(),
                  .state = std::move(state),
                  .occasion = occasion_of(game.record),
                  .result = result_of(game)};
  if (!board.is_over()) caption.to_move = board.to_move();
  if (options.game_number) caption.state.insert(0, fmt::format("Game {}. ", game.record.number));
  return caption;
}

/// Where the move belongs whose number a sheet lacks, if a quick search is sure of that.
std::optional<Square> place_for_missing_number(const Game& game) {
  if (!why_beyond_repair(game).empty()) return std::nullopt;
  const Repair repair = repair_game(game, RepairOptions{.most_suggestions = 1, .budget = RepairOptions::quick_budget});
  if (!repair.clear || repair.suggestions[0].moves.size() <= game.verdict.moves) return std::nullopt;
  return repair.suggestions[0].moves[game.verdict.moves];
}

}  // namespace

int move_shown(const Game& game, const Options& options) {
  require_on_board(game.record.shape(), options);
  const int moves = game.verdict.moves;
  const std::string_view why = game.verdict.is_sound() ? "" : ", where its fault stops it";
  if (options.move && (*options.move < 0 || *options.move > moves)) {
    throw Failure(fmt::format("there is no move {}: this game runs from 0 to {}{}", *options.move, moves, why));
  }
  const int move = options.move.value_or(moves);
  if (!options.numbers) return move;
  if (options.numbers->first > std::max(move, 1)) {
    throw Failure(fmt::format("cannot number from move {}: this game runs from 0 to {}{}", options.numbers->first, move,
                              move == moves ? why : " as drawn"));
  }
  return std::min(move, options.numbers->last);
}

Diagram describe(const Game& game, const Options& options) {
  const int move = move_shown(game, options);
  const Board board = board_after(game, move);
  Diagram diagram(options.numbers ? board_after(game, options.numbers->first - 1) : board, options.view);
  annotate(diagram, options);
  if (options.numbers) number_moves(diagram, game, {options.numbers->first, move});
  if (move > 0) {
    const Turn last = turn_of_move(game, move);
    diagram[last.move].is_last_move = options.last_move && !options.numbers;
    if (options.flips) {
      for (const Square square : board_after(game, move - 1).flips(last.move, last.colour)) {
        diagram[square].is_flipped = true;
      }
    }
  }
  if (options.legal_moves) {
    for (const Square square : board.legal_moves(board.to_move())) diagram[square].is_legal = true;
  }

  const std::optional<Stop> stop = move == game.verdict.moves ? stop_of(game) : std::nullopt;
  if (stop && stop->square) diagram[*stop->square].is_fault = true;
  Caption caption = caption_of(game, options, board, stop ? stop->reason : state_of(game, options, move, board));
  diagram.title = fmt::format("Othello: {} v {}. {}. Black has {} discs and White {}.", caption.black, caption.white,
                              caption.state, caption.discs->black, caption.discs->white);
  if (options.caption) diagram.caption = std::move(caption);
  return diagram;
}

void show_official_result(Diagram& diagram, const Result& official, const Game& game) {
  if (!diagram.caption) return;
  Record stated = game.record;
  stated.result = official;
  const Conclusion outcome = recorded_outcome(stated);
  Caption& caption = *diagram.caption;
  caption.discs = outcome.score;
  caption.to_move.reset();
  caption.result.clear();
  caption.state = official.ending != Ending::played_out ? ending_of({stated, game.verdict})
                  : outcome.winner                      ? victory(*outcome.winner)
                                                        : "no result";
  caption.state[0] = to_upper(caption.state[0]);
}

Diagram describe_as_typed(const Record& record, const Options& options) {
  Diagram diagram(record.start());
  const auto write = [&](Square square, const std::string& number) {
    std::string& label = diagram[square].label;
    (label += label.empty() ? "" : "/") += number;
  };
  if (const Sheet* sheet = record.details->sheet) {
    for (const Square square : squares_of({})) {
      const int number = sheet->cells.at(square.index());
      if (number != Sheet::blank) write(square, number == Sheet::unreadable ? "?" : std::to_string(number));
    }
  } else {
    int number = 0;
    for (const Square move : record.moves) {
      number += move.is_pass() ? 0 : 1;
      if (record.shape().contains(move)) write(move, std::to_string(number));
    }
  }
  annotate(diagram, options);
  diagram.title = "Othello score sheet: " + players_of(record);
  return diagram;
}

Diagram describe_score_sheet(Shape shape, const Options& options) {
  require_on_board(shape, options);
  Diagram diagram(Board(shape), options.view);
  annotate(diagram, options);
  diagram.title = "Othello score sheet";
  if (options.caption) diagram.caption = Caption{.is_form = true};
  return diagram;
}

std::vector<Annotation> annotations_for(Shape shape, const Options& options) {
  std::vector<Annotation> annotations;
  if (options.named_squares) {
    const auto from_edge = [&](int line) { return std::min(line, shape.size - 1 - line); };
    // The octagon has eight corners, each two squares along an edge from where a square board has one.
    const int corner = shape.octagonal ? 2 : 0;
    for (const Square square : squares_of(shape)) {
      const int nearer = std::min(from_edge(square.column()), from_edge(square.row()));
      const int farther = std::max(from_edge(square.column()), from_edge(square.row()));
      if (nearer == 0 && farther == corner) annotations.push_back({square, Mark::square, ""});
      if (nearer <= 1 && farther == corner + 1) annotations.push_back({square, Mark::none, nearer == 0 ? "C" : "X"});
    }
  }
  annotations.insert(annotations.end(), options.annotations.begin(), options.annotations.end());
  return annotations;
}

std::optional<Stop> stop_of(const Game& game) {
  if (game.verdict.is_sound()) return std::nullopt;
  std::vector<Finding> errors = findings_of(game);
  std::erase_if(errors, [](const Finding& finding) { return finding.severity != Severity::error; });
  if (errors.empty()) return Stop{"Unreadable"};
  // A sheet's faults come in no order of play.
  const int next = game.verdict.moves + 1;
  const auto at_next = std::find_if(errors.begin(), errors.end(), [&](const Finding& one) { return one.move == next; });
  const Finding& finding = at_next != errors.end() ? *at_next : errors.front();
  Stop stop{finding.move > 0 ? fmt::format("Move {}: {}", finding.move, finding.message)
                             : "Unreadable: " + finding.message};
  if (finding.square && game.record.shape().contains(*finding.square)) stop.square = finding.square;
  if (finding.fault == Fault::missing_number) stop.square = place_for_missing_number(game);
  return stop;
}

std::string occasion_of(const Record& record) {
  std::string occasion(record[Field::event]);
  if (!record[Field::round].empty()) add_clause(occasion, "round " + std::string(record[Field::round]));
  const std::string date = to_string(parse_date(record[Field::date]));
  if (!occasion.ends_with(date)) add_clause(occasion, date);
  // Without these, the winner would look wrong beside the counts.
  if (record.details->anti) add_clause(occasion, "fewest discs win");
  if (record.details->komi != Margin{}) add_clause(occasion, "komi " + to_string(record.details->komi));
  return occasion;
}

std::string result_of(const Game& game) {
  const auto outcome = outcome_of(game.record, game.verdict);
  if (outcome.score) return to_string(*outcome.score);
  return outcome.winner ? victory(*outcome.winner) : "";
}

std::string ending_of(const Game& game) {
  if (game.verdict.status == Status::unfinished) return "unfinished";
  const auto winner = outcome_of(game.record, game.verdict).winner;
  std::string text = winner ? victory(*winner) : "the game ends";
  if (game.verdict.status == Status::mismatch) return text + " (recorded: " + to_string(game.record.result) + ")";
  switch (game.record.result.ending) {
    case Ending::resigned: return text + " by resignation";
    case Ending::timed_out: return text + " on time";
    case Ending::forfeited: return text + " by forfeit";
    case Ending::bye: return text + " by a bye";
    case Ending::tie_break: return text + " on the tie-break";
    case Ending::agreed: return text + " by agreement";
    default: return text;
  }
}

}  // namespace flipbook::diagrams

#include <vector>

#include "core/base/text.h"
#include "core/record/date.h"
#include "formats/records/sgf/sgf_syntax.h"
#include "formats/records/syntax/brackets.h"

namespace flipbook::sgf_records {
namespace {

// Variations and markup are written as they are, and may have come through a JSON or XML file. These two keep them
// from being anything more.

bool are_trees(std::string_view text) {
  if (find_root(text) != std::string_view::npos) return false;
  while (text.starts_with('(')) {
    const std::size_t length = tree_length(text);
    if (length == std::string_view::npos || length == 0) return false;
    text.remove_prefix(length);
  }
  return text.empty();
}

bool are_annotations(std::string_view text) {
  if (find_root(text) != std::string_view::npos || text.starts_with('[')) return false;
  while (!text.empty()) {
    const std::string_view name = take_while(text, is_letter);
    const bool is_mixed = !std::ranges::all_of(name, is_upper) && std::ranges::any_of(name, is_upper);
    if (is_mixed || is_one_of(name, {"B", "W", "AB", "AW", "AE", "RE", written_pass, exact_evaluation}) ||
        !text.starts_with('[') || !take_bracketed(text))
      return false;
  }
  return true;
}

void write_start(const Record& record, Buffer& out) {
  if (record.is_standard()) {
    out << "AB[e4][d5]AW[d4][e5]PL[B]";
    return;
  }
  const Board board = record.start();
  for (const Colour colour : {Colour::black, Colour::white}) {
    std::string_view name = colour == Colour::black ? "AB" : "AW";
    for (const Square square : squares_of(board.shape())) {
      if (board.at(square) == disc_of(colour)) out << std::exchange(name, "") << '[' << square << ']';
    }
  }
  const Square centre(board.shape().size / 2, board.shape().size / 2);
  if (board.at(centre) == Cell::empty) out << "AE[" << centre << ']';
  out << (board.to_move() == Colour::black ? "PL[B]" : "PL[W]");
}

void write_result(const Game& game, Buffer& out) {
  Result result = result_as_margin(game);
  const Winner winner = result.form == Result::Form::margin ? winner_by(result.margin.thousandths) : result.winner;
  const bool gives_reason =
      result.ending != Ending::played_out && result.ending != Ending::agreed && result.ending != Ending::tie_break;
  out << "RE[";
  if (!result.is_known() || winner == Winner::draw) {
    out << (!result.is_known() ? "?" : result.form == Result::Form::margin ? "0" : "Draw");
    result.ending = Ending::played_out;
  } else if (out << (winner == Winner::black ? "B+" : "W+"); gives_reason) {
    out << (result.ending == Ending::resigned ? 'R' : result.ending == Ending::timed_out ? 'T' : 'F');
    if (result.ending == Ending::bye) result.ending = Ending::forfeited;
    result.form = Result::Form::winner;
    result.winner = winner;
  } else {
    if (result.form == Result::Form::margin) out << std::string_view(to_string(result.margin)).substr(1);
    result.ending = Ending::played_out;
  }
  out << ']';
  if (!states_result(game, result)) write_property(out, vocabulary.exact_result, result_text(game.record.result));
}

void write_date(std::string_view text, Buffer& out) {
  if (is_bare_year(text)) return write_property(out, "DT", text);
  const Date date = parse_date(text);
  if (date.year != 0) write_property(out, "DT", to_string(date));
  if (date.says_more) write_property(out, exact_date, text);
}

/// From the first tag that cannot be a property, all go into one list, so that they keep their order.
void write_tags(std::span<const Tag> tags, Buffer& out) {
  const auto is_property = [](std::string_view name) {
    return !name.empty() && name.size() <= 2 && std::ranges::all_of(name, is_upper) && !vocabulary.knows(name);
  };
  for (std::string_view last; !tags.empty() && is_property(tags[0].name); tags = tags.subspan(1))
    write_property(out, std::exchange(last, tags[0].name) == tags[0].name ? "" : tags[0].name, tags[0].value);
  if (!tags.empty()) out << other_tags;
  for (const auto& [name, value] : tags) {
    write_bracketed(out, name);
    write_bracketed(out, value);
  }
}

void write_evaluation(Colour mover, std::string_view evaluation, Buffer& out) {
  const std::string for_black = value_for(mover, evaluation);
  if (is_real(evaluation)) write_property(out, "V", for_black);
  if (!is_real(evaluation) || value_for(mover, for_black) != evaluation)
    write_property(out, exact_evaluation, evaluation);
}

void write_note(const Turn& turn, bool is_native, Buffer& out, Aspects& lost) {
  const Note& note = *turn.note;
  if (!note.evaluation.empty()) write_evaluation(turn.colour, note.evaluation, out);
  if (!note.seconds.empty()) write_property(out, "MT", note.seconds);
  if (!note.comment.empty()) write_property(out, "C", note.comment);
  if (is_native && are_annotations(note.markup)) {
    out << note.markup;
  } else {
    lost.add(Aspect::markup, !note.markup.empty());
  }
}

void write_turns(const Game& game, Buffer& out, Aspects& lost) {
  const bool is_native = game.record.details->notation == Notation::sgf;
  std::vector<std::string_view> open_branches;
  for_each_turn(game, [&](const Turn& turn) {
    // Edax and Quarry take no pass as a move, and infer it.
    if (turn.move == Square::implied_pass() || (turn.move.is_pass() && turn.note == nullptr && game.verdict.is_sound()))
      return;
    if (turn.note != nullptr && !turn.note->variations.empty()) {
      const bool fits = is_native && are_trees(turn.note->variations);
      lost.add(Aspect::variations, !fits);
      if (fits) open_branches.push_back(turn.note->variations);
      if (fits) out << '(';
    }
    const char side = turn.colour == Colour::black ? 'B' : 'W';
    turn.move.is_pass() ? out << ';' << written_pass << '[' << side << ']'
                        : out << ';' << side << '[' << turn.move << ']';
    if (turn.note != nullptr) write_note(turn, is_native, out, lost);
  });
  for (; !open_branches.empty(); open_branches.pop_back()) out << ')' << open_branches.back();
}

}  // namespace

Aspects write(const Game& game, Buffer& out) {
  const Record& record = game.record;
  Aspects lost;
  out << "(;FF[4]GM[2]CA[UTF-8]SZ[" << record.shape().size << ']';
  vocabulary.for_each_value(record, [&](std::string_view name, std::string_view value) {
    if (name == "DT") return write_date(value, out);
    const bool hides_octagon = name == "VA" && record.shape().octagonal && !contains(value, "88");
    lost.add(aspect_of(Field::variant), hides_octagon);
    write_property(out, name, hides_octagon ? (record.details->anti ? "88a" : "88") : value);
  });
  if (record.shape().octagonal && record[Field::variant].empty()) out << "VA[88]";
  write_tags(record.details->tags, out);
  if (std::ranges::any_of(record.details->notes, [](const Note& note) { return !note.evaluation.empty(); }))
    write_property(out, values_side, "B");
  write_result(game, out);
  if (!record[Field::comment].empty()) write_property(out, "C", record[Field::comment]);
  write_start(record, out);

  if (!write_bare_moves<';'>(game, "", out)) write_turns(game, out, lost);
  out << ")\n";
  return lost;
}

}  // namespace flipbook::sgf_records

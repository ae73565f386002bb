#include <vector>

#include "core/text.h"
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
    if (is_one_of(name, {"B", "W", "AB", "AW", "AE", "RE"}) || !text.starts_with('[') || !take_bracketed(text))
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
  const bool gives_reason = result.ending != Ending::played_out && result.ending != Ending::agreed;
  out << "RE[";
  if (!result.is_known() || winner == Winner::draw) {
    out << (!result.is_known() ? "?" : result.form == Result::Form::margin ? "0" : "Draw");
    result.ending = Ending::played_out;
  } else if (out << (winner == Winner::black ? "B+" : "W+"); gives_reason) {
    out << (result.ending == Ending::resigned ? 'R' : result.ending == Ending::timed_out ? 'T' : 'F');
    result.form = Result::Form::winner;
    result.winner = winner;
  } else {
    if (result.form == Result::Form::margin) out << std::string_view(to_string(result.margin)).substr(1);
    result.ending = Ending::played_out;
  }
  out << ']';
  if (!states_result(game, result)) write_property(out, vocabulary.exact_result, result_text(game.record.result));
}

void write_note(const Note& note, bool is_native, Buffer& out, Aspects& lost) {
  if (!note.evaluation.empty()) write_property(out, "V", note.evaluation);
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
    if (turn.move == Square::implied_pass()) return;
    if (turn.note != nullptr && !turn.note->variations.empty()) {
      const bool fits = is_native && are_trees(turn.note->variations);
      lost.add(Aspect::variations, !fits);
      if (fits) open_branches.push_back(turn.note->variations);
      if (fits) out << '(';
    }
    out << (turn.colour == Colour::black ? ";B[" : ";W[");
    (turn.move.is_pass() ? out << "PA" : out << turn.move) << ']';
    if (turn.note != nullptr) write_note(*turn.note, is_native, out, lost);
  });
  for (; !open_branches.empty(); open_branches.pop_back()) out << ')' << open_branches.back();
}

}  // namespace

Aspects write(const Game& game, Buffer& out) {
  const Record& record = game.record;
  Aspects lost;
  out << "(;FF[4]GM[2]CA[UTF-8]SZ[" << record.shape().size << ']';
  vocabulary.for_each_value(record, [&](std::string_view name, std::string_view value) {
    if (name == "DT") return write_property(out, name, date_text(record, '-'));
    const bool hides_octagon = name == "VA" && record.shape().octagonal && !contains(value, "88");
    lost.add(aspect_of(Field::variant), hides_octagon);
    write_property(out, name, hides_octagon ? (record.details->anti ? "88a" : "88") : value);
  });
  if (record.shape().octagonal && record[Field::variant].empty()) out << "VA[88]";
  lost.add(Aspect::tags, !write_tag_properties(out, record, vocabulary));
  write_result(game, out);
  if (!record[Field::comment].empty()) write_property(out, "C", record[Field::comment]);
  write_start(record, out);

  if (!write_bare_moves<';'>(game, "PA", out)) write_turns(game, out, lost);
  out << ")\n";
  return lost;
}

}  // namespace flipbook::sgf_records

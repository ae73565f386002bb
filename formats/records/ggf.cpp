// Generic Game Format: (;GM[Othello]PB[…]…BO[8 … *]B[f5/-1.50/4.2]W[d6];)

#include "core/text.h"
#include "formats/io/escape.h"
#include "formats/records/format.h"
#include "formats/records/syntax/brackets.h"
#include "formats/records/typed/stray_text.h"

namespace flipbook::ggf_records {
namespace {

constexpr std::size_t npos = std::string_view::npos;

constexpr Vocabulary vocabulary{
    .fields = {"PB", "PW", "EV", "", "RO", "PC", "RB", "RW", "", "", "", "KM", ""},
    .theoretical = "TS",
    .theoretical_empties = "TE",
    .exact_result = "XR",
    .reserved = "GM DT TI TB TW TY VA RE BO B W C",
};

constexpr std::string_view usual_board = "8 -------- -------- -------- ---O*--- ---*O--- -------- -------- -------- *";

/// The first `(;` with a property after it.
std::size_t find_start(std::string_view text, std::size_t from = 0) {
  for (; (from = text.find('(', from)) != npos; ++from) {
    std::string_view rest = trim_front(text.substr(from + 1));
    if (!rest.starts_with(';')) continue;
    rest = trim_front(rest.substr(1));
    if (!take_while(rest, is_upper).empty() && rest.starts_with('[')) break;
  }
  return from;
}

void read_move(Colour colour, std::string_view value, RecordBuilder& builder) {
  const char* place = value.data();
  const bool is_bare = value.size() == 2;
  const std::string_view name = is_bare ? value : trim(take_until(value, '/'));
  auto move = parse_square(name);
  if (!move && is_one_of(name, {"pa", "pass", "ps", "--", ""})) move = Square::pass();
  if (!move && name != "??") builder.fail(Fault::syntax, place, quoted_briefly(name) + " is not a move");
  builder.add_move(colour, move.value_or(Square::unknown()), place);
  if (is_bare || value.empty()) return;
  Note& note = builder.last_note();
  value = unescaped(value, builder);
  note.evaluation = take_until(value, '/');
  note.seconds = value;
}

void read_margin(std::string_view value, const char* place, RecordBuilder& builder) {
  std::string_view reason = value;
  const std::string_view number = trim(take_until(reason, ':'));
  const auto margin = parse_margin(number);
  const auto ending = parse_ending(trim(reason));
  if (!ending || (!margin && !is_one_of(number, {"?", ""}))) return read_result(value, place, builder);
  constexpr Margin edax_unfinished = Margin::of(-127);
  builder.result() = margin && margin != edax_unfinished ? Result::of(*margin, Scoring::tournament) : Result{};
  builder.result().ending = *ending;
}

void read_property(std::string_view name, std::string_view raw, RecordBuilder& builder) {
  const char* place = raw.data();
  if (name == "BO") {
    if (raw == usual_board) return builder.set_shape({});
    std::string_view squares = trim(raw);
    take_while(squares, is_digit);
    return read_start(squares, place, builder);
  }
  const std::string_view value = unescaped(raw, builder);
  if (name == "GM") {
    if (!is_one_of(trim(value), {"othello", "reversi"})) refuse_other_game(value, place, builder);
  } else if (name == "RE") {
    read_margin(value, place, builder);
  } else if (name == "DT") {
    builder.set(Field::date, value);
  } else if (name == "TY" || name == "VA") {
    builder.set(Field::variant, value);
  } else if (name == "TI") {
    for (const Field clock : {Field::black_clock, Field::white_clock}) {
      if (builder.get(clock).empty()) builder.set(clock, value);
    }
  } else if (name == "TB" || name == "TW") {
    builder.set(name == "TB" ? Field::black_clock : Field::white_clock, value);
  } else if (name == "C") {
    builder.add_comment(value);
  } else {
    vocabulary.read(name, value, place, builder);
  }
}

/// Reads the game at the start of `text`, which holds no other, and removes it.
void read_game(std::string_view& text, RecordBuilder& builder) {
  const char* start = text.data();
  text.remove_prefix(text.find(';') + 1);
  std::string_view name;
  while (true) {
    const std::size_t before = text.size();
    read_bare_moves<'\0'>(text, builder);
    if (text.size() != before) name = {};
    text = trim_front(text);
    if (text.empty() || text[0] != '[') name = take_while(text, is_letter);
    if (name.empty() || !text.starts_with('[')) break;
    const auto value = take_bracketed(text);
    if (!value) break;
    if (name == "B" || name == "W") {
      read_move(name == "B" ? Colour::black : Colour::white, *value, builder);
      // Other properties may have more values; a move has one.
      name = {};
    } else {
      read_property(name, *value, builder);
    }
  }
  const std::string_view after_semicolon = text.starts_with(';') ? trim_front(text.substr(1)) : text;
  if (name.empty() && after_semicolon.starts_with(')')) {
    text = after_semicolon.substr(1);
  } else {
    const bool has_end = contains(text, ";)");
    builder.fail(has_end ? Fault::syntax : Fault::truncated, text.data() - name.size(),
                 has_end ? "expected a property such as B[f5], but found " +
                               quoted_briefly(between(text.data() - name.size(), end_of(text)))
                         : "the game is cut short: it has no closing ';)'");
    text.remove_prefix(text.size());
  }
  builder.finish(trim(between(start, text.data())));
}

class GgfReader : public Reader {
 public:
  std::size_t whole_records(std::string_view bytes) const override {
    if (bytes.ends_with(";)\n") && find_start(bytes, bytes.rfind('\n', bytes.size() - 2) + 1) != npos &&
        trim(bytes.substr(0, bytes.size() - 3)).ends_with(']')) {
      return bytes.size();
    }
    for (std::size_t at = bytes.size(); at > 0 && (at = bytes.rfind('(', at - 1)) != npos;) {
      if (find_start(bytes.substr(at, 16)) == 0) return at;
    }
    return 0;
  }

  std::size_t next_record(std::string_view bytes) const override { return find_start(bytes); }

  void parse(const Block& block, Batch& batch) const override {
    RecordBuilder builder(batch);
    std::string_view rest = block.bytes;
    while (!rest.empty()) {
      std::string_view text = rest.substr(0, find_start(rest, 1));
      rest.remove_prefix(text.size());
      if (find_start(text) == 0) read_game(text, builder);
      report_stray_text(text, builder);
    }
  }
};

std::size_t recognise(const Head& head) {
  const std::size_t start = find_start(head.bytes);
  if (start == npos) return npos;
  const std::string_view game = head.bytes.substr(start, 2048);
  const std::size_t name = game.find("GM[");
  const bool names_game = name != npos && name + 3 < game.size() && is_letter(game[name + 3]);
  const bool has_nodes = contains(game, "FF[") || contains(game, ";W[") || (name != npos && !names_game);
  return (names_game && !contains(game, "FF[")) || !has_nodes ? start : npos;
}

void write_header(const Game& game, Buffer& out) {
  const Record& record = game.record;
  out << "(;GM[Othello]";
  if (!record[Field::site].empty()) write_property(out, "PC", record[Field::site]);
  if (!record[Field::date].empty()) write_property(out, "DT", date_text(record, '.'));
  vocabulary.for_each_value(record, [&](std::string_view name, std::string_view value) {
    if (name != "PC") write_property(out, name, value);
  });
  const bool has_one_clock = record[Field::black_clock] == record[Field::white_clock];
  if (!record[Field::black_clock].empty()) write_property(out, has_one_clock ? "TI" : "TB", record[Field::black_clock]);
  if (!record[Field::white_clock].empty() && !has_one_clock) write_property(out, "TW", record[Field::white_clock]);

  const std::string_view variant = record[Field::variant];
  if (!variant.empty() && variant.find_first_not_of("0123456789skarbw") == npos) {
    write_property(out, "TY", variant);
  } else {
    out << "TY[" << (record.shape().octagonal ? 88 : record.shape().size) << (record.details->anti ? "a]" : "]");
    if (!variant.empty()) write_property(out, "VA", variant);
  }
}

void write_result(const Game& game, Buffer& out) {
  Result result = result_as_margin(game);
  if (result.form == Result::Form::winner) {
    // The server gives the whole board to the winner of a game that was not played out.
    const int lead = result.winner == Winner::draw ? 0 : game.record.shape().squares();
    result.margin = Margin::of(result.winner == Winner::white ? -lead : lead);
    result.form = Result::Form::margin;
  }
  out << "RE[";
  if (result.is_known()) {
    const int size = std::abs(result.margin.thousandths);
    out << (result.margin.thousandths < 0 ? '-' : '+') << size / 1000 << '.' << size / 100 % 10 << size / 10 % 10
        << size % 10;
  } else {
    out << '?';
  }
  // The server knows no forfeit.
  if (result.ending == Ending::forfeited) result.ending = Ending::resigned;
  if (result.ending != Ending::played_out) out << ':' << "-rts"[static_cast<int>(result.ending)];
  out << ']';
  if (!states_result(game, result)) write_property(out, vocabulary.exact_result, result_text(game.record.result));
}

void write_board(const Record& record, Buffer& out) {
  out << "BO[";
  if (record.is_standard()) {
    out << usual_board << ']';
    return;
  }
  const Board board = record.start();
  const int size = board.shape().size;
  out << size;
  for (int row = 0; row < size; ++row) {
    out << ' ';
    for (int column = 0; column < size; ++column) out << "-*O#"[static_cast<int>(board.at({column, row}))];
  }
  out << (board.to_move() == Colour::black ? " *]" : " O]");
}

void write_note(const Note& note, Buffer& out, Aspects& lost) {
  const auto is_plain = [](std::string_view text) {
    return std::all_of(text.begin(), text.end(), [](char c) { return c != '/' && c != ']' && c != '\\' && c != ';'; });
  };
  const std::string_view evaluation = is_plain(note.evaluation) ? note.evaluation : "";
  const std::string_view seconds = is_plain(note.seconds) ? note.seconds : "";
  lost.add(Aspect::evaluations, evaluation.size() != note.evaluation.size());
  lost.add(Aspect::times, seconds.size() != note.seconds.size());
  if (!evaluation.empty() || !seconds.empty()) out << '/' << evaluation;
  if (!seconds.empty()) out << '/' << seconds;
  out << ']';
  if (!note.comment.empty()) write_property(out, "C", note.comment);
}

void write_turns(const Game& game, Buffer& out, Aspects& lost) {
  for_each_turn(game, [&](const Turn& turn) {
    if (turn.move == Square::implied_pass()) return;
    out << (turn.colour == Colour::black ? 'B' : 'W') << '[';
    turn.move.is_pass() ? out << "pass" : out << turn.move;
    turn.note != nullptr ? write_note(*turn.note, out, lost) : void(out << ']');
  });
}

Aspects write(const Game& game, Buffer& out) {
  Aspects lost;
  write_header(game, out);
  lost.add(Aspect::tags, !write_tag_properties(out, game.record, vocabulary));
  write_result(game, out);
  if (!game.record[Field::comment].empty()) write_property(out, "C", game.record[Field::comment]);
  write_board(game.record, out);
  if (!write_bare_moves<'\0'>(game, "pass", out)) write_turns(game, out, lost);
  out << ";)\n";
  return lost;
}

}  // namespace
}  // namespace flipbook::ggf_records

constinit const flipbook::Format flipbook::ggf_format{
    .name = "ggf",
    .description = "Generic Game Format, of the GGS server, NBoard and Edax",
    .extensions = "ggf",
    .holds = Aspects::all() - Aspects{{}, {Aspect::variations, Aspect::markup}},
    .recognise = ggf_records::recognise,
    .open = open_reader<ggf_records::GgfReader>,
    .write = ggf_records::write,
};

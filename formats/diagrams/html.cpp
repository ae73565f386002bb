#include "formats/diagrams/html.h"

#include <bit>

#include "core/base/text.h"
#include "core/base/unicode.h"
#include "core/names/names.h"
#include "formats/encoding/escape.h"
#include "viewer_sources.h"

namespace flipbook::diagrams {
namespace {

/// A square is one character: this one for a1, and on from it row by row. The separators all come before it.
constexpr char32_t first_square_character = '?';

/// The page up to the next of its slots, which is then taken off too.
std::string_view take_to_slot(std::string_view& page, std::string_view slot) {
  const std::string_view before = page.substr(0, page.find(slot));
  page.remove_prefix(std::min(before.size() + slot.size(), page.size()));
  return before;
}

void write_member(Buffer& out, std::string_view name, std::string_view text) {
  if (text.empty()) return;
  out << ",\"" << name << "\":";
  write_json_string(out, text);
}

int index_in(Shape shape, Square square) { return square.row() * shape.size + square.column(); }

/// The engine's account of a game, which the page plays back without knowing the rules.
class Playback {
 public:
  explicit Playback(const Game& game) : shape_(game.record.shape()) {
    if (shape_ == Shape{}) {
      for_each_position(game, [&](Position position, Colour colour, Square move) {
        add_turn(colour, move, position.flips(move), position.legal_moves());
        return true;
      });
    } else {
      Board board = game.record.start();
      for_each_turn(game, [&](const Turn& turn) {
        if (turn.move.is_pass() || turn.placed >= game.verdict.moves) return;
        board.set_to_move(turn.colour);
        add_turn(turn.colour, turn.move, board.flips(turn.move, turn.colour), board.legal_moves(turn.colour));
        board.play(turn.move);
      });
    }
    if (game.verdict.is_complete()) return;
    const Board last = board_after(game, game.verdict.moves);
    if (!last.is_over())
      add_turn(last.to_move(), std::nullopt, std::vector<Square>(), last.legal_moves(last.to_move()));
  }

  const std::string& text() const { return text_; }

 private:
  template <class Squares>
  void add_turn(Colour colour, std::optional<Square> move, const Squares& flips, const Squares& legal_moves) {
    if (!text_.empty()) text_ += ' ';
    text_ += colour == Colour::black ? '0' : '1';
    add(legal_moves);
    text_ += ',';
    if (move) add(*move);
    add(flips);
  }

  void add(Square square) { append_utf8(text_, first_square_character + index_in(shape_, square)); }
  void add(const std::vector<Square>& squares) {
    for (const Square square : squares) add(square);
  }
  void add(Bitboard squares) {
    for (; squares != 0; squares &= squares - 1) add(first_square(squares));
  }

  Shape shape_;
  std::string text_;
};

void write_annotations(Buffer& out, Shape shape, std::span<const Annotation> annotations) {
  out << '[';
  for (const Annotation& annotation : annotations) {
    out << (&annotation == annotations.data() ? "[" : ",[") << index_in(shape, annotation.square) << ",\""
        << to_string(annotation.mark) << "\",";
    write_json_string(out, annotation.label);
    out << ']';
  }
  out << ']';
}

void write_settings(Buffer& out, const Options& options) {
  const auto flag = [&](std::string_view name, bool value) {
    out << ",\"" << name << (value ? "\":true" : "\":false");
  };
  out << "{\"view\":" << static_cast<int>(options.view)
      << ",\"numbersFrom\":" << (options.numbers ? options.numbers->first : 1);
  flag("numbers", options.numbers.has_value());
  flag("coordinates", options.coordinates);
  flag("caption", options.caption);
  flag("lastMove", options.last_move);
  flag("legal", options.legal_moves);
  flag("flips", options.flips);
  write_member(out, "folding", folding_table());
  out << "}\n";
}

}  // namespace

void write_folded_names(Buffer& out, const Record& record) {
  out << ",\"folded\":[";
  for (const Field player : {Field::black, Field::white}) {
    write_json_string(out, folded(printable(record[player])));
    out << ',';
  }
  write_json_string(out, folded(printable(occasion_of(record))));
  out << ']';
  std::string cut;
  for (const Field field : {Field::black, Field::white, Field::event}) {
    if (!PersonName(record[field], field == Field::event ? cut_event_length : cut_player_length).may_be_cut()) continue;
    (cut += cut.empty() ? "" : ",") += std::to_string(static_cast<int>(field));
  }
  if (!cut.empty()) out << ",\"cut\":[" << cut << ']';
}

std::string folding_table() {
  // Latin, Greek and Cyrillic; more Latin and Greek; kana; full and half widths.
  constexpr std::array<std::pair<char32_t, char32_t>, 4> scripts{
      {{0xa1, 0x52f}, {0x1e00, 0x1fff}, {0x3041, 0x30ff}, {0xff01, 0xffee}}};
  std::string table;
  for (const auto& [first, last] : scripts) {
    for (char32_t character = first; character <= last; ++character) {
      std::string letter;
      append_utf8(letter, character);
      const std::string plain = folded(letter);
      if (plain != letter && !contains(plain, ' ')) ((table += table.empty() ? "" : " ") += letter) += plain;
    }
  }
  return table;
}

void write_html_colours(Buffer& out, const Theme& theme) {
  out << ":root{";
  for (const auto& [name, colour] : {std::pair{"board", theme.board},
                                     {"grid", theme.grid},
                                     {"black", theme.black},
                                     {"white", theme.white},
                                     {"annotation", theme.annotation},
                                     {"flipped", theme.flipped},
                                     {"fault", theme.fault},
                                     {"accent", theme.accent}}) {
    out << "--" << name << ":#" << colour.hex() << ';';
  }
  out << "}\n";
}

void write_html_start(Buffer& out, const Options& options, const Theme& theme, std::string_view heading) {
  std::string_view page = viewer_html;
  out << take_to_slot(page, "{{heading}}");
  write_xml_text(out, heading.empty() ? "Othello games" : heading);
  out << take_to_slot(page, "{{style}}");
  write_html_colours(out, theme);
  out << viewer_css;
  out << take_to_slot(page, "{{data}}");
  write_settings(out, options);
}

void write_html_summary(Buffer& out, const Game& game, std::string_view source) {
  const Record& record = game.record;
  out << "\"number\":" << record.number;
  write_member(out, "source", printable(source));
  write_member(out, "black", printable(record[Field::black]));
  write_member(out, "white", printable(record[Field::white]));
  write_member(out, "occasion", printable(occasion_of(record)));
  write_member(out, "result", result_of(game));
  if (game.verdict.status != Status::ok) write_member(out, "status", to_string(game.verdict.status));
}

void write_html_game(Buffer& out, const Game& game, const Options& options, std::span<const PositionValues> values,
                     std::string_view source) {
  const Record& record = game.record;
  const int move = move_shown(game, options);
  out << '{';
  write_html_summary(out, game, source);
  out << ",\"opensAt\":" << move;
  write_folded_names(out, record);
  write_member(out, "start", record.start().squares_text());
  write_member(out, "turns", Playback(game).text());
  if (const std::optional<Stop> stop = stop_of(game)) {
    write_member(out, "stop", printable(stop->reason));
    if (stop->square) out << ",\"fault\":" << index_in(record.shape(), *stop->square);
  } else {
    write_member(out, "ending", ending_of(game));
  }
  if (const auto annotations = annotations_for(record.shape(), options); !annotations.empty()) {
    out << ",\"annotations\":";
    write_annotations(out, record.shape(), annotations);
  }
  for (const PositionValues& position : values) {
    out << (&position == values.data() ? ",\"values\":[" : ",") << "{\"move\":" << position.move
        << ",\"lead\":" << position.black_lead << ",\"annotations\":";
    write_annotations(out, record.shape(), position.moves);
    out << '}';
  }
  out << (values.empty() ? "}\n" : "]}\n");
}

void write_html_end(Buffer& out) {
  std::string_view page = viewer_html;
  take_to_slot(page, "{{data}}");
  out << take_to_slot(page, "{{script}}") << viewer_js;
  out << page;
}

}  // namespace flipbook::diagrams

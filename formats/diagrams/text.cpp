#include "formats/diagrams/text.h"

#include <algorithm>

#include "core/base/text.h"
#include "core/base/unicode.h"
#include "formats/encoding/escape.h"

namespace flipbook::diagrams {
namespace {

/// Entries of the terminal's 256-colour palette; the first sixteen differ from one terminal to the next.
namespace xterm {
constexpr int black = 16;
constexpr int white = 231;
constexpr int yellow = 226;
constexpr int red = 160;
constexpr int olive = 106;
constexpr int dark_grey = 243;
constexpr std::array greens{28, 34};
constexpr std::array greys{250, 248};
}  // namespace xterm

class TextWriter {
 public:
  TextWriter(Buffer& out, const Diagram& diagram, TextStyle style, std::string_view indent)
      : out_(out), diagram_(diagram), style_(style), indent_(indent) {
    for (int row = 0; row < diagram.size(); ++row) {
      for (int column = 0; column < diagram.size(); ++column) {
        width_ = std::max(width_, display_width(content_of(diagram.seen_at(column, row))));
      }
    }
  }

  void write() {
    if (diagram_.has_coordinates) write_column_names();
    for (int row = 0; row < diagram_.size(); ++row) {
      out_ << indent_;
      if (diagram_.has_coordinates) out_ << padded(diagram_.row_name(row), 2) << ' ';
      for (int column = 0; column < diagram_.size(); ++column) write_spot(column, row);
      end_line();
    }
    if (diagram_.caption) write_caption(*diagram_.caption);
  }

 private:
  bool is_plain() const { return style_ == TextStyle::plain; }

  static std::string padded(const std::string& text, std::size_t width) {
    return std::string(width - std::min(width, display_width(text)), ' ') + text;
  }

  /// Plain text has no colour to tell whose disc a label is on, so the disc's letter stays in front.
  std::string content_of(const Spot& spot) const {
    static constexpr std::array<std::string_view, 5> plain_marks{"", "@", "#", "^", "%"};
    static constexpr std::array<std::string_view, 5> unicode_marks{"", "○", "□", "△", "×"};
    if (spot.cell == Cell::off_board) return " ";
    std::string note = printable(spot.label);
    if (note.empty()) note = (is_plain() ? plain_marks : unicode_marks).at(static_cast<std::size_t>(spot.mark));
    if (spot.cell == Cell::empty) {
      // An X-square's letter must not pass for a disc.
      if (!note.empty()) return is_plain() && is_letter(note[0]) ? "." + note : note;
      return is_plain() ? (spot.is_legal ? "+" : ".") : (spot.is_legal ? "·" : " ");
    }
    if (!is_plain()) return note.empty() ? "●" : note;
    const std::string_view letters = spot.is_flipped ? "xo" : "XO";
    return letters[spot.cell == Cell::black ? 0 : 1] + note;
  }

  void set_colours(int ink, int ground) { out_ << "\x1b[38;5;" << ink << ";48;5;" << ground << 'm'; }

  void write_spot(int column, int row) {
    const Spot& spot = diagram_.seen_at(column, row);
    const std::string_view brackets = spot.is_fault ? "[]" : spot.is_last_move ? "()" : "  ";
    const std::string content = content_of(spot);
    if (is_plain() || spot.cell == Cell::off_board) {
      out_ << padded(brackets[0] + content, width_ + 1) << brackets[1];
      return;
    }
    const bool is_green = style_ == TextStyle::colour;
    int ground = (is_green ? xterm::greens : xterm::greys).at((column + row) % 2);
    if (spot.is_flipped) ground = is_green ? xterm::olive : xterm::dark_grey;
    if (spot.is_fault) ground = xterm::red;
    const int accent = is_green ? xterm::yellow : xterm::black;
    const int disc = spot.cell == Cell::black ? xterm::black : xterm::white;
    set_colours(accent, ground);
    const bool is_bare = spot.label.empty() && spot.mark == Mark::none;
    // A label's padding is part of its disc, and so goes inside the brackets.
    out_ << padded({brackets[0]}, is_bare ? width_ : 1);
    if (spot.cell != Cell::empty && is_bare) {
      set_colours(disc, ground);
    } else if (spot.cell != Cell::empty) {
      set_colours(xterm::black + xterm::white - disc, disc);
    }
    out_ << padded(content, is_bare ? 1 : width_);
    set_colours(accent, ground);
    out_ << brackets[1] << "\x1b[0m";
  }

  void write_column_names() {
    out_ << indent_ << "   ";
    for (int column = 0; column < diagram_.size(); ++column) {
      out_ << padded(diagram_.column_name(column), width_ + 1) << ' ';
    }
    end_line();
  }

  void write_caption(const Caption& caption) {
    if (caption.is_form) {
      using Line = std::pair<std::string_view, std::string_view>;
      for (const auto& [prompt, entry] :
           {Line{"Event ", caption.occasion}, Line{"Round ", caption.round}, Line{"Table ", caption.table},
            Line{"Black ", caption.black}, Line{"White ", caption.white}, Line{"Score ", ""}, Line{"Signed", ""},
            Line{"Signed", ""}}) {
        out_ << indent_ << prompt << ' ' << (entry.empty() ? "____________________" : printable(entry)) << '\n';
      }
      return;
    }
    for (const Colour colour : {Colour::black, Colour::white}) {
      const bool is_black = colour == Colour::black;
      out_ << indent_;
      if (is_plain()) {
        out_ << (is_black ? 'X' : 'O');
      } else {
        set_colours(is_black ? xterm::black : xterm::white,
                    style_ == TextStyle::colour ? xterm::greens[0] : xterm::greys[0]);
        out_ << " ● \x1b[0m";
      }
      if (caption.discs)
        out_ << ' ' << padded(std::to_string(is_black ? caption.discs->black : caption.discs->white), 2);
      out_ << ' ' << printable(is_black ? caption.black : caption.white) << '\n';
    }
    for (const std::string* line : {&caption.state, &caption.occasion}) {
      if (!line->empty()) out_ << indent_ << printable(*line) << '\n';
    }
    if (!caption.result.empty()) out_ << indent_ << "Result " << caption.result << '\n';
  }

  void end_line() {
    while (out_.view().ends_with(' ')) out_.truncate(out_.size() - 1);
    out_ << '\n';
  }

  Buffer& out_;
  const Diagram& diagram_;
  TextStyle style_;
  std::string_view indent_;
  /// Of the widest square's content.
  std::size_t width_ = 1;
};

}  // namespace

void write_text(Buffer& out, const Diagram& diagram, TextStyle style, std::string_view indent) {
  TextWriter(out, diagram, style, indent).write();
}

std::string board_text(const Board& board, std::optional<Square> fault, TextStyle style, std::string_view indent) {
  Diagram diagram(board);
  for (const Square move : board.legal_moves(board.to_move())) diagram[move].is_legal = true;
  if (fault && board.shape().contains(*fault)) diagram[*fault].is_fault = true;
  Buffer out;
  write_text(out, diagram, style, indent);
  return std::string(out.view());
}

}  // namespace flipbook::diagrams

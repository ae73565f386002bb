#include <algorithm>

#include "formats/diagrams/drawing.h"

namespace flipbook::diagrams {
namespace {

/// Divisible by nearly every size of board, and small enough to keep an SVG's coordinates to three digits.
constexpr int nominal_side = 840;
constexpr int plain_margin = 36;
constexpr int coordinates_margin = 68;
constexpr int player_line = 62;
constexpr int small_line = 48;
constexpr int form_line = 78;
constexpr int form_lines = 5;

/// Adds figures that look alike one after the other, so that a renderer states their paint once.
class Layout {
 public:
  Layout(const Diagram& diagram, const Theme& theme)
      : diagram_(diagram),
        theme_(theme),
        pitch_(nominal_side / diagram.size()),
        left_(diagram.has_coordinates ? coordinates_margin : plain_margin),
        right_(left_ + pitch_ * diagram.size()) {}

  Drawing draw() && {
    drawing_.title = diagram_.title;
    drawing_.width = left_ + nominal_side + plain_margin;
    drawing_.height = drawing_.width + (diagram_.caption ? 2 * player_line + 2 * small_line + 14 : 0);
    if (diagram_.caption && diagram_.caption->is_form) drawing_.height = drawing_.width + form_lines * form_line + 10;
    drawing_.figures.reserve(3 * static_cast<std::size_t>(diagram_.shape().squares()));
    add(Path{{theme_.paper}, rectangle({0, 0}, {drawing_.width, drawing_.height}), true});
    draw_board();
    if (diagram_.has_coordinates) draw_coordinates();
    for (const Cell cell : {Cell::black, Cell::white}) draw_discs(cell);
    for_each_spot([&](const Spot& spot, Point centre) { draw_signs(spot, centre); });
    for (const Cell cell : {Cell::black, Cell::white, Cell::empty}) draw_labels(cell);
    if (diagram_.caption && diagram_.caption->is_form) draw_form(*diagram_.caption);
    if (diagram_.caption && !diagram_.caption->is_form) draw_caption(*diagram_.caption);
    return std::move(drawing_);
  }

 private:
  template <class Kind>
  void add(Kind figure) {
    drawing_.figures.emplace_back(std::move(figure));
  }

  /// A length in hundredths of a square.
  int part(int percent) const { return (pitch_ * percent + 50) / 100; }
  /// Where two lines of the grid cross. The margin above the board is the same as that to its left.
  Point crossing(int column, int row) const { return {left_ + column * pitch_, left_ + row * pitch_}; }

  static std::vector<Point> rectangle(Point from, Point to) { return {from, {to.x, from.y}, to, {from.x, to.y}}; }
  static std::vector<Point> square_around(Point centre, int reach) {
    return rectangle({centre.x - reach, centre.y - reach}, {centre.x + reach, centre.y + reach});
  }
  /// The baseline that centres digits and capitals on a point.
  static Point baseline(Point centre, int type_size) { return {centre.x, centre.y + type_size * 36 / 100}; }

  template <class Visit>
  void for_each_spot(Visit visit) const {
    for (int row = 0; row < diagram_.size(); ++row) {
      for (int column = 0; column < diagram_.size(); ++column) {
        const Point corner = crossing(column, row);
        visit(diagram_.seen_at(column, row), Point{corner.x + pitch_ / 2, corner.y + pitch_ / 2});
      }
    }
  }

  /// The squares that are cut from each end of a row, and so of the column with the same number.
  int inset(int row) const {
    int cut = 0;
    while (diagram_.seen_at(cut, row).cell == Cell::off_board) ++cut;
    return cut;
  }

  std::vector<Point> outline() const {
    const int size = diagram_.size();
    std::vector<Point> points;
    for (int row = 0; row < size; ++row) {
      if (row == 0 || inset(row) != inset(row - 1)) points.push_back(crossing(inset(row), row));
      if (row == size - 1 || inset(row) != inset(row + 1)) points.push_back(crossing(inset(row), row + 1));
    }
    for (std::size_t i = points.size(); i-- > 0;) points.push_back({left_ + right_ - points[i].x, points[i].y});
    return points;
  }

  void draw_board() {
    const int size = diagram_.size();
    add(Path{{theme_.board}, outline(), true});
    for_each_spot([&](const Spot& spot, Point centre) {
      if (!spot.is_fault && !spot.is_flipped) return;
      add(Path{{spot.is_fault ? theme_.fault : theme_.flipped}, square_around(centre, pitch_ / 2), true});
    });
    const Paint thin{{}, theme_.grid, 2};
    for (int line = 1; line < size; ++line) {
      const int cut = std::min(inset(line - 1), inset(line));
      add(Path{thin, {crossing(cut, line), crossing(size - cut, line)}});
      add(Path{thin, {crossing(line, cut), crossing(line, size - cut)}});
    }
    add(Path{{{}, theme_.grid, 6}, outline(), true});
    if (size < 6) return;
    for (const int row : {2, size - 2}) {
      for (const int column : {2, size - 2}) add(Circle{{theme_.grid}, crossing(column, row), part(7)});
    }
  }

  void draw_coordinates() {
    const Font font{theme_.faint_ink, std::min(38, part(52)), Anchor::middle};
    for (int line = 0; line < diagram_.size(); ++line) {
      const int middle = left_ + line * pitch_ + pitch_ / 2;
      add(Words{font, {middle, left_ - 20}, diagram_.column_name(line), pitch_});
      add(Words{font, baseline({left_ - 33, middle}, font.size), diagram_.row_name(line), left_});
    }
  }

  Paint disc_paint(Cell cell) const { return {cell == Cell::black ? theme_.black : theme_.white, theme_.black, 3}; }

  Rgb ink_on(Cell cell) const {
    return cell == Cell::empty ? theme_.annotation : cell == Cell::black ? theme_.white : theme_.black;
  }

  void draw_discs(Cell cell) {
    for_each_spot([&](const Spot& spot, Point centre) {
      if (spot.cell == cell) add(Circle{disc_paint(cell), centre, part(42)});
    });
  }

  void draw_cross(const Paint& pen, Point centre, int reach) {
    const std::vector<Point> corners = square_around(centre, reach);
    add(Path{pen, {corners[0], corners[2]}});
    add(Path{pen, {corners[1], corners[3]}});
  }

  void draw_signs(const Spot& spot, Point centre) {
    const Paint pen{{}, ink_on(spot.cell), part(5)};
    const bool has_label = !spot.label.empty();
    // Beside a label, a mark grows to go round it.
    const int reach = part(has_label ? 40 : 21);
    const auto [x, y] = centre;
    const Paint mark_pen = has_label ? Paint{{}, spot.cell == Cell::empty ? pen.stroke : theme_.accent, part(4)} : pen;
    switch (spot.mark) {
      case Mark::circle: add(Circle{mark_pen, centre, reach + part(2)}); break;
      case Mark::square: add(Path{mark_pen, square_around(centre, reach), true}); break;
      case Mark::triangle:
        add(Path{
            mark_pen, {{x, y - reach * 8 / 7}, {x + reach, y + reach * 2 / 3}, {x - reach, y + reach * 2 / 3}}, true});
        break;
      case Mark::cross: draw_cross(mark_pen, centre, reach); break;
      case Mark::none: break;
    }
    if (spot.is_fault && !has_label) draw_cross({{}, ink_on(spot.cell), part(9)}, centre, part(22));
    if (spot.is_fault && has_label) add(Path{{{}, theme_.annotation, part(8)}, square_around(centre, part(48)), true});
    if (has_label || spot.mark != Mark::none || spot.is_fault) return;
    if (spot.is_last_move) add(Circle{{theme_.accent}, centre, part(12)});
    if (spot.is_legal) add(Circle{{theme_.annotation}, centre, part(8)});
  }

  void draw_labels(Cell cell) {
    const Font font{ink_on(cell), part(44), Anchor::middle, true};
    for_each_spot([&](const Spot& spot, Point centre) {
      if (spot.cell != cell || spot.label.empty()) return;
      Words words = fitted(font, centre, spot.label, part(cell == Cell::empty && spot.mark == Mark::none ? 84 : 72));
      words.place = baseline(centre, words.font.size);
      add(std::move(words));
    });
  }

  void draw_caption(const Caption& caption) {
    constexpr int name_size = 42;
    constexpr int radius = 22;
    constexpr int count_room = 104;
    const int name_left = left_ + 2 * radius + 18;
    int y = right_ + 22;
    for (const Colour colour : {Colour::black, Colour::white}) {
      const bool is_black = colour == Colour::black;
      const int middle = y + player_line / 2;
      add(Circle{disc_paint(disc_of(colour)), {left_ + radius, middle}, radius});
      if (caption.to_move == colour) {
        add(Path{{theme_.ink}, {{left_ - 28, middle - 13}, {left_ - 9, middle}, {left_ - 28, middle + 13}}, true});
      }
      add(fitted({theme_.ink, name_size}, baseline({name_left, middle}, name_size),
                 is_black ? caption.black : caption.white, right_ - count_room - name_left));
      if (caption.discs) {
        add(Words{{theme_.ink, name_size, Anchor::end, true},
                  baseline({right_, middle}, name_size),
                  std::to_string(is_black ? caption.discs->black : caption.discs->white),
                  count_room});
      }
      y += player_line;
    }
    constexpr int small_size = 33;
    constexpr int result_room = 250;
    y += small_line;
    add(fitted({theme_.ink, small_size}, {left_, y}, caption.state, right_ - left_));
    y += small_line;
    if (!caption.occasion.empty()) {
      const int room = right_ - left_ - (caption.result.empty() ? 0 : result_room);
      add(fitted({theme_.faint_ink, small_size}, {left_, y}, caption.occasion, room));
    }
    if (caption.result.empty()) return;
    const bool is_alone = caption.occasion.empty();
    add(fitted({theme_.faint_ink, small_size, is_alone ? Anchor::start : Anchor::end}, {is_alone ? left_ : right_, y},
               "Result " + caption.result, is_alone ? right_ - left_ : result_room - 16));
  }

  void draw_form(const Caption& caption) {
    constexpr int gap = 24;
    const int split = right_ - 250;
    const int middle = (left_ + right_) / 2;
    int y = right_;
    draw_blank("Event", caption.occasion, {left_, y += form_line}, right_);
    draw_blank("Round", caption.round, {left_, y += form_line}, middle - gap);
    draw_blank("Table", caption.table, {middle, y}, right_);
    for (const Colour colour : {Colour::black, Colour::white}) {
      draw_blank(title(colour), colour == Colour::black ? caption.black : caption.white, {left_, y += form_line},
                 split - gap);
      draw_blank("Discs", {}, {split, y}, right_);
    }
    draw_blank("Signed", {}, {left_, y += form_line}, middle - gap);
    draw_blank("Signed", {}, {middle, y}, right_);
  }

  void draw_blank(std::string_view prompt, std::string_view entry, Point place, int end) {
    constexpr int prompt_room = 126;
    add(Words{{theme_.ink, 33}, place, std::string(prompt), prompt_room});
    add(Path{{{}, theme_.faint_ink, 2}, {{place.x + prompt_room, place.y + 6}, {end, place.y + 6}}});
    if (!entry.empty())
      add(fitted({theme_.ink, 36, Anchor::start, true}, {place.x + prompt_room + 8, place.y - 2}, entry,
                 end - place.x - prompt_room - 8));
  }

  const Diagram& diagram_;
  const Theme& theme_;
  /// The side of a square.
  int pitch_;
  /// The board's edges, which are also its top and bottom.
  int left_;
  int right_;
  Drawing drawing_;
};

}  // namespace

Drawing lay_out(const Diagram& diagram, const Theme& theme) { return Layout(diagram, theme).draw(); }

}  // namespace flipbook::diagrams

#include <map>
#include <pugixml.hpp>

#include "core/base/text.h"
#include "core/base/unicode.h"
#include "formats/diagrams/describe.h"
#include "formats/diagrams/svg.h"
#include "formats/diagrams/tex.h"
#include "formats/diagrams/text.h"
#include "tests/formats/diagrams/diagram_games.h"
#include "tests/support/catch.h"

namespace flipbook::diagrams::diagram_test {

using test::DrawnGame;
using test::moves_of;

std::string plain_text(const Diagram& diagram) {
  Buffer out;
  write_text(out, diagram, TextStyle::plain);
  return std::string(out.view());
}

/// An SVG as a reader sees it: squares are found from the coordinates printed beside the board.
class SeenSvg {
 public:
  explicit SeenSvg(const Diagram& diagram) : reach_(420 / diagram.size()) {
    Buffer out;
    write_svg(out, lay_out(diagram, green_theme), 480);
    REQUIRE(document.load_buffer(out.data(), out.size()));
    // The coordinates come before any other text.
    for (const auto& found : document.select_nodes("//text"))
      places_.try_emplace(found.node().text().get(), found.node());
  }

  /// "X", "O" or nothing, and then the square's label.
  std::string at(Square square) const {
    const std::string name = to_string(square);
    const int x = places_.at(name.substr(0, 1)).attribute("x").as_int();
    const int y = places_.at(name.substr(1)).attribute("y").as_int();
    const auto is_here = [&](pugi::xml_node node, const char* x_name, const char* y_name) {
      return std::abs(node.attribute(x_name).as_int() - x) < reach_ &&
             std::abs(node.attribute(y_name).as_int() - y) < reach_;
    };
    std::string seen;
    for (const pugi::xml_node group : document.child("svg").children("g")) {
      const bool is_white = std::string_view(group.attribute("fill").value()) == "#FFFFFF";
      for (const pugi::xml_node circle : group.children("circle")) {
        if (circle.attribute("r").as_int() > reach_ / 2 && is_here(circle, "cx", "cy")) seen += is_white ? "O" : "X";
      }
      for (const pugi::xml_node text : group.children("text")) {
        if (is_here(text, "x", "y")) seen += text.text().get();
      }
    }
    return seen;
  }

  bool says(const std::string& text) const { return places_.contains(text); }

  pugi::xml_document document;

 private:
  int reach_;
  std::map<std::string, pugi::xml_node> places_;
};

std::string letter_of(Cell cell) { return cell == Cell::black ? "X" : cell == Cell::white ? "O" : ""; }

TEST_CASE("An SVG has the discs of the position, on every shape of board", "[diagram]") {
  test::Random random(5);
  for (const Shape shape : test::every_shape()) {
    const DrawnGame drawn(test::random_game(random, Board(shape)), shape);
    const int move = drawn.game().verdict.moves / 2;
    const SeenSvg svg(describe(drawn.game(), {.move = move}));
    const Board board = board_after(drawn.game(), move);
    for (const Square square : squares_of(shape)) REQUIRE(svg.at(square) == letter_of(board.at(square)));
  }
}

TEST_CASE("A transcript has each move in its player's colour, over the position before it", "[diagram]") {
  test::Random random(6);
  int passes = 0;
  for (const MoveRange range : {MoveRange{}, MoveRange{}, MoveRange{}, MoveRange{21, 40}, MoveRange{41, 99}}) {
    const std::vector<Square> moves = test::random_game(random);
    Board board;
    std::map<int, std::string> expected;
    for (int number = 1; number <= std::min(range.last, static_cast<int>(moves.size())); ++number) {
      if (!board.can_move(board.to_move())) {
        board.pass();
        ++passes;
      }
      if (number == range.first) {
        for (const Square square : squares_of({})) expected[square.index()] = letter_of(board.at(square));
      }
      expected[moves[number - 1].index()] = letter_of(disc_of(board.to_move())) + std::to_string(number);
      board.play(moves[number - 1]);
    }
    const SeenSvg svg(describe(DrawnGame(moves).game(), {.numbers = range}));
    for (const Square square : squares_of({})) REQUIRE(svg.at(square) == expected[square.index()]);
  }
  CHECK(passes > 0);
}

TEST_CASE("A white board is not a hole in an SVG's white paper", "[diagram]") {
  Buffer out;
  write_svg(out, lay_out(Diagram(Board()), print_theme), 480);
  CHECK(contains(out.view(), R"(<path fill="#FFFFFF" d="M0 0H944V944H0Z"/>)"));
}

TEST_CASE("Plain text shows the last move, the flips, the legal moves and the marks", "[diagram]") {
  const Options options{
      .annotations = {{{0, 0}, Mark::triangle, ""}, {{7, 7}, Mark::none, "7"}}, .legal_moves = true, .flips = true};
  CHECK(plain_text(describe(DrawnGame(moves_of("f5")).game(), options)) == R"(    a  b  c  d  e  f  g  h
 1  ^  .  .  .  .  .  .  .
 2  .  .  .  .  .  .  .  .
 3  .  .  .  .  .  .  .  .
 4  .  .  .  O  X  +  .  .
 5  .  .  .  X  x (X) .  .
 6  .  .  .  +  .  +  .  .
 7  .  .  .  .  .  .  .  .
 8  .  .  .  .  .  .  .  7
X  4 Ash
O  1 Birch
After 1. f5, unfinished, White to move
Woodland Open
)");
}

TEST_CASE("A turned board keeps its squares' names", "[diagram]") {
  const DrawnGame drawn(moves_of("d3"), *Shape::square(4));
  CHECK(plain_text(describe(drawn.game(), {.view = Symmetry::quarter_turn_right, .caption = false})) ==
        "    4  3  2  1\n a  .  .  .  .\n b  .  X  O  .\n c  .  X  X  .\n d  . (X) .  .\n");
}

TEST_CASE("The corners, X-squares and C-squares are named", "[diagram]") {
  Diagram diagram = describe_score_sheet({}, {.named_squares = true});
  for (const Square square : squares_of({})) {
    CHECK((diagram[square].mark == Mark::square) == ((bit(square) & corner_squares) != 0));
    CHECK(diagram[square].label == ((bit(square) & x_squares) != 0 ? "X" : (bit(square) & c_squares) != 0 ? "C" : ""));
  }
}

TEST_CASE("A faulty game is drawn up to its fault", "[diagram]") {
  const DrawnGame drawn(moves_of("f5d6a1c3"));
  const std::string text = plain_text(describe(drawn.game(), {}));
  CHECK(contains(text, " 1 [.] ."));
  CHECK(contains(text, "Move 3: Black's a1 flips nothing"));
  CHECK_FALSE(contains(plain_text(describe(drawn.game(), {.move = 1})), "["));
  CHECK_THROWS(describe(drawn.game(), {.move = 3}));
  CHECK(contains(board_text(Board(), Square(0, 0), TextStyle::plain, "| "), "|  1 [.] ."));
  CHECK(board_text(Board(), Square::outside(), TextStyle::plain) == board_text(Board(), {}, TextStyle::plain));
}

TEST_CASE("A name stays text", "[diagram]") {
  const std::string name = R"(</script><b>&"\%)";
  const Diagram diagram = describe(DrawnGame(moves_of("f5"), {}, name).game(), {});
  const SeenSvg svg(diagram);
  CHECK(svg.says(name));
  CHECK(contains(svg.document.child("svg").child("title").text().get(), name));
  Buffer tex;
  write_tex_picture(tex, lay_out(diagram, print_theme));
  CHECK(contains(tex.view(), R"(\textgreater{}\&{\ttfamily\char34}\textbackslash{}\%)"));
  CHECK(contains(plain_text(describe(DrawnGame({}, {}, "a\x1b[2Jb").game(), {})), "a\\x1b[2Jb"));
}

TEST_CASE("Long text is set smaller, and then cut between characters", "[diagram]") {
  const Font font{.size = 40};
  CHECK(fitted(font, {}, "Ash", 300).font.size == 40);
  const Words smaller = fitted(font, {}, "Ash Cedarwood", 300);
  CHECK(smaller.text == "Ash Cedarwood");
  CHECK(smaller.font.size < 40);
  const Words cut = fitted(font, {}, "欅欅欅欅欅欅欅欅欅欅欅欅欅欅欅欅欅欅欅欅", 300);
  CHECK(cut.text.ends_with("欅…"));
  CHECK(static_cast<int>(count_characters(cut.text)) * cut.font.size <= 300);
}

}  // namespace flipbook::diagrams::diagram_test

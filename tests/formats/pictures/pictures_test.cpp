#include "formats/pictures/board_reading.h"
#include "formats/pictures/decoding.h"
#include "formats/pictures/squares.h"
#include "formats/pictures/transcripts.h"
#include "formats/system/failure.h"
#include "tests/support/games.h"
#include "tests/support/paths.h"
#include "tests/support/shell.h"
#include "tests/support/transcripts.h"

namespace flipbook::pictures {
namespace {

std::string sample_photograph() { return test::read_file(FLIPBOOK_SOURCE_DIR "/samples/photos/Hazel_31-33_Birch.jpg"); }

std::vector<PicturedBoard> boards_of(const std::string& name) {
  return find_transcripts(Pyramid(decode(test::read_file(FLIPBOOK_SOURCE_DIR "/tests/formats/pictures/" + name))))
      .boards;
}

/// The game that the pictures beside this file show.
Sheet sample_sheet(int last, int left_out = 0) {
  const std::vector<Square> moves = test::moves_of(
      "f5d6c4d3c5b6c6f6e6d7c7d8d2c3b5a5f4g3f3b4a4a3h2e3e2g5g4f2h6e1"
      "a6c2d1e7a2c1b3h5h4h3c8h1e8h7f8b2g1f1a1b7g2b1a8b8a7g8h8g6f7g7");
  Sheet sheet;
  for (std::int16_t number = 0; const Square move : moves) {
    if (++number <= last && number != left_out) sheet.cells.at(move.index()) = number;
  }
  return sheet;
}

void check_only_reading(const std::string& name, const Sheet& sheet) {
  const std::vector<PicturedBoard> boards = boards_of(name);
  REQUIRE(boards.size() == 1);
  CHECK(boards[0].reading.sheet.cells == sheet.cells);
  CHECK(boards[0].reading.doubts.empty());
}

/// Three means of the pixels within `reach`, each way.
Image out_of_focus(Image image, int reach) {
  for (int pass = 0; pass < 6; ++pass) {
    Image turned(image.height, image.width);
    for (int y = 0; y < image.height; ++y) {
      for (int x = 0; x < image.width; ++x) {
        int sum = reach;
        for (int step = -reach; step <= reach; ++step) sum += image.row(y)[std::clamp(x + step, 0, image.width - 1)];
        turned.row(x)[y] = static_cast<std::uint8_t>(sum / (2 * reach + 1));
      }
    }
    image = std::move(turned);
  }
  return image;
}

/// As much of `right` as `left` has.
Image side_by_side(const Image& left, const Image& right) {
  Image both(2 * left.width, left.height);
  for (int y = 0; y < both.height; ++y)
    std::copy_n(right.row(y), left.width, std::copy_n(left.row(y), left.width, both.row(y)));
  return both;
}

Image top_left_of(const Image& image, int width, int height) {
  Image part(width, height);
  for (int y = 0; y < height; ++y) std::copy_n(image.row(y), width, part.row(y));
  return part;
}

/// Of a handwritten sheet that is plain to see.
struct PlainViews {
  explicit PlainViews(const Sheet& sheet) {
    for (std::size_t square = 0; square < 64; ++square) {
      write(square, sheet.cells[square]);
      views[square] = &squares[square];
    }
  }
  void write(std::size_t square, int number) {
    SquareView& view = squares.at(square);
    view = {.kind = number > 0 ? SquareView::Kind::number : SquareView::Kind::empty,
            .number = number,
            .chance = 1,
            .bare_chance = number > 0 ? 0.0 : 1.0};
    view.looks.fill(number > 0 ? 150 : impossible_look);
    view.looks.at(number) = 0;
  }

  std::array<SquareView, 64> squares;
  BoardViews views;
};

}  // namespace

TEST_ON_EACH_PATH(squares_look_alike, "a square looks exactly the same on every path", "[pictures]") {
  const Pyramid picture(decode(sample_photograph()));
  const std::vector<Quad> squares{{{200, 200}, {250, 205}, {195, 250}, {245, 255}},
                                  {{-9, -9}, {80, 0}, {0, 80}, {900, 900}}};
  const std::vector<SquareView> own = view_squares(picture, squares, Look::quick);
  const test::ActivePath plain(Simd::scalar);
  const std::vector<SquareView> expected = view_squares(picture, squares, Look::quick);
  for (std::size_t i = 0; i < squares.size(); ++i)
    CHECK((own[i].looks == expected[i].looks && own[i].chance == expected[i].chance));
}

TEST_CASE("a damaged picture, or one of too many pixels, is refused", "[pictures]") {
  std::string bytes = sample_photograph();
  CHECK_THROWS_WITH(decode(bytes.substr(0, bytes.size() / 2)),
                    "the JPEG file cannot be unpacked: Premature end of JPEG file");
  CHECK_THROWS_AS(decode("\x89PNG\r\n\x1a\nnonsense"), Failure);
  // The frame's header has the height and the width.
  bytes.replace(bytes.find("\xff\xc0") + 5, 4, "\x27\x10\x27\x10");
  CHECK_THROWS_WITH(decode(bytes),
                    "the picture has 10000 x 10000 pixels, and may have at most 67 million; scale it down");
}

TEST_CASE("a JPEG file in a printer's four inks is read", "[pictures]") {
  // White, black and red.
  const Image image = decode(test::read_file(FLIPBOOK_SOURCE_DIR "/tests/formats/pictures/cmyk.jpg"));
  CHECK(std::vector<int>{image.row(7)[0], image.row(7)[8], image.row(7)[23]} == std::vector{255, 0, 76});
}

TEST_CASE("a blurred sheet beside a sharp one is not lost", "[pictures][networks]") {
  const Image sharp = decode(sample_photograph());
  const Transcripts found = find_transcripts(Pyramid(side_by_side(out_of_focus(sharp, 6), sharp)));
  REQUIRE(found.boards.size() == 2);
  CHECK(found.boards[0].kind == PicturedBoard::Kind::blurred);
  CHECK(found.boards[1].is_well_seen());
}

TEST_CASE("a board that runs out of the picture is said to be cut off", "[pictures][networks]") {
  const Image whole = decode(sample_photograph());
  const Quad outline = find_transcripts(Pyramid(whole)).boards.at(0).outline;
  for (const float share : {0.62F, 0.87F}) {
    for (const Image& part : {top_left_of(whole, static_cast<int>(outline.at(share, 0.5F).x), whole.height),
                              top_left_of(whole, whole.width, static_cast<int>(outline.at(0.5F, share).y))}) {
      const std::vector<PicturedBoard> boards = find_transcripts(Pyramid(part)).boards;
      INFO(part.width << " x " << part.height);
      CHECK((boards.size() == 1 && boards[0].kind == PicturedBoard::Kind::cut_off));
    }
  }
}

TEST_CASE("an unfinished game may go on where a square has a number that fits nothing", "[pictures]") {
  PlainViews sheet(sample_sheet(12));
  CHECK(read_board(sheet.views).doubts.empty());
  sheet.write(0, 88);
  sheet.squares[0].looks[0] = 20;
  const SheetReading reading = read_board(sheet.views);
  REQUIRE(reading.doubts.size() == 1);
  CHECK(reading.doubts[0].square == Square(0, 0));
}

TEST_CASE("two moves by hand do not show which way is up", "[pictures]") {
  for (const auto& [moves, doubts] : {std::pair(2, 4U), {3, 0U}}) {
    const PlainViews sheet(sample_sheet(moves));
    SheetReading reading = read_board(sheet.views);
    doubt_which_way_up(sheet.views, reading);
    CHECK(reading.doubts.size() == doubts);
  }
}

TEST_CASE("a number that is left out on squared paper stays out", "[pictures][networks]") {
  check_only_reading("squared_without_23.jpg", sample_sheet(60, 23));
}

TEST_CASE("the rim of a board and the blank grid beside it are no second board", "[pictures][networks]") {
  check_only_reading("two_grids.jpg", sample_sheet(60));
}

TEST_CASE("a program's values on the empty squares are no moves", "[pictures][networks]") {
  check_only_reading("values_of_moves.png", sample_sheet(12));
}

TEST_CASE("a sheet whose squares are mostly unclear is not guessed at", "[pictures][networks]") {
  const Transcripts found = find_transcripts(Pyramid(out_of_focus(decode(sample_photograph()), 4)));
  CHECK(found.boards.at(0).kind == PicturedBoard::Kind::blurred);
}

TEST_CASE("a speckled desk beside a sheet is no blurred board", "[pictures][networks]") {
  const Image sheet = decode(sample_photograph());
  Image specks(sheet.width / 8 + 1, sheet.height / 8 + 1);
  test::Random random(3);
  for (std::uint8_t& shade : specks.pixels) shade = test::pick(random, 5) == 0 ? 90 : 190;
  const Image desk = doubled(doubled(doubled(specks)));
  CHECK(find_transcripts(Pyramid(side_by_side(sheet, desk))).boards.size() == 1);
}

TEST_CASE("a picture without a board says why", "[pictures]") {
  CHECK(test::has(find_transcripts(Pyramid(Image(1, 900))).why_none, "too small"));
  Image waves(100, 100);
  CHECK(test::has(find_transcripts(Pyramid(waves)).why_none, "no grid"));
  for (std::size_t i = 0; i < waves.pixels.size(); ++i)
    waves.pixels[i] = static_cast<std::uint8_t>(128 + 90 * std::sin(static_cast<double>(i % 100) / 8));
  CHECK(test::has(why_unreadable(find_transcripts(Pyramid(waves)).boards.at(0)), "too blurred"));
}

}  // namespace flipbook::pictures

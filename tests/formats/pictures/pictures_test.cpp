#include "formats/pictures/decoding.h"
#include "formats/pictures/squares.h"
#include "formats/pictures/transcripts.h"
#include "formats/system/failure.h"
#include "tests/support/paths.h"
#include "tests/support/shell.h"

namespace flipbook::pictures {
namespace {

std::string sample_photograph() { return test::read_file(FLIPBOOK_SOURCE_DIR "/samples/photos/Hazel_31-33_Birch.jpg"); }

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

TEST_CASE("a picture without a board says why", "[pictures]") {
  CHECK(test::has(find_transcripts(Pyramid(Image(1, 900))).why_none, "too small"));
  Image waves(100, 100);
  CHECK(test::has(find_transcripts(Pyramid(waves)).why_none, "no grid"));
  for (std::size_t i = 0; i < waves.pixels.size(); ++i)
    waves.pixels[i] = static_cast<std::uint8_t>(128 + 90 * std::sin(static_cast<double>(i % 100) / 8));
  CHECK(test::has(why_unreadable(find_transcripts(Pyramid(waves)).boards.at(0)), "too blurred"));
}

}  // namespace flipbook::pictures

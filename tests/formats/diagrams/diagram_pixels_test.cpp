#if FLIPBOOK_DRAWING

#include <cairo.h>
#include <gif_lib.h>

#include <set>

#include "formats/diagrams/describe.h"
#include "formats/diagrams/pictures.h"
#include "tests/formats/diagrams/diagram_games.h"
#include "tests/support/catch.h"

namespace flipbook::diagrams::pixels_test {

struct Pixels {
  int width = 0;
  int height = 0;
  std::vector<std::uint32_t> colours;

  /// The board is 840 of the picture's 944 units wide, and 68 from its top left corner.
  Rgb centre_of(Square square, int size) const {
    const auto pixel = [&](int line) { return (68 + (2 * line + 1) * 420 / size) * width / 944; };
    return {colours.at(pixel(square.row()) * width + pixel(square.column()))};
  }
};

bool take_bytes(void* source, unsigned char* bytes, std::size_t length) {
  auto& rest = *static_cast<std::string_view*>(source);
  if (length > rest.size()) return false;
  std::copy_n(rest.begin(), length, bytes);
  rest.remove_prefix(length);
  return true;
}

Pixels png_of(const Game& game, const Options& options, const Theme& theme, int width) {
  Buffer png;
  write_png(png, lay_out(describe(game, options), theme), width);
  std::string_view rest = png.view();
  const auto read = [](void* source, unsigned char* bytes, unsigned length) {
    return take_bytes(source, bytes, length) ? CAIRO_STATUS_SUCCESS : CAIRO_STATUS_READ_ERROR;
  };
  cairo_surface_t* image = cairo_image_surface_create_from_png_stream(read, &rest);
  REQUIRE(cairo_surface_status(image) == CAIRO_STATUS_SUCCESS);
  Pixels pixels{cairo_image_surface_get_width(image), cairo_image_surface_get_height(image)};
  const auto* data = reinterpret_cast<const std::uint32_t*>(cairo_image_surface_get_data(image));
  for (int i = 0; i < pixels.width * pixels.height; ++i) pixels.colours.push_back(data[i] & 0xffffff);
  cairo_surface_destroy(image);
  return pixels;
}

/// What is on the screen after each frame.
std::vector<Pixels> frames_of(std::string_view bytes) {
  const auto read = [](GifFileType* file, GifByteType* into, int length) {
    return take_bytes(file->UserData, into, length) ? length : 0;
  };
  GifFileType* gif = DGifOpen(&bytes, read, nullptr);
  REQUIRE((gif != nullptr && DGifSlurp(gif) == GIF_OK));
  std::vector<Pixels> frames;
  Pixels screen{gif->SWidth, gif->SHeight, std::vector<std::uint32_t>(gif->SWidth * gif->SHeight)};
  for (int frame = 0; frame < gif->ImageCount; ++frame) {
    GraphicsControlBlock control{};
    DGifSavedExtensionToGCB(gif, frame, &control);
    for (std::size_t i = 0; i < screen.colours.size(); ++i) {
      const int entry = gif->SavedImages[frame].RasterBits[i];
      const GifColorType colour = gif->SColorMap->Colors[entry];
      if (entry != control.TransparentColor) screen.colours[i] = colour.Red << 16 | colour.Green << 8 | colour.Blue;
    }
    frames.push_back(screen);
  }
  DGifCloseFile(gif, nullptr);
  return frames;
}

void require_board(const Pixels& pixels, const Board& board, const Theme& theme) {
  const int size = board.shape().size;
  const std::array colours{theme.board, theme.black, theme.white, theme.paper};
  for (const Square square : squares_of(*Shape::square(size))) {
    REQUIRE(pixels.centre_of(square, size).hex() == colours.at(static_cast<std::size_t>(board.at(square))).hex());
  }
}

TEST_CASE("A PNG has the position's colours at the squares' centres", "[diagram]") {
  test::Random random(7);
  for (const Shape shape : test::every_shape()) {
    const test::DrawnGame drawn(test::random_game(random, Board(shape)), shape);
    const int move = drawn.game().verdict.moves / 2;
    const int width = 200 + test::pick(random, 200);
    const Pixels pixels = png_of(drawn.game(), {.move = move, .last_move = false}, green_theme, width);
    CHECK(pixels.width == width);
    require_board(pixels, board_after(drawn.game(), move), green_theme);
  }
}

TEST_CASE("A PNG marks the last move and the legal ones, and the print theme is smooth and grey", "[diagram]") {
  const test::DrawnGame drawn(test::moves_of("f5"));
  const Pixels pixels = png_of(drawn.game(), {.legal_moves = true}, print_theme, 400);
  CHECK(pixels.centre_of({5, 4}, 8) == print_theme.accent);
  CHECK(pixels.centre_of({5, 3}, 8) == print_theme.annotation);
  const std::set<std::uint32_t> shades(pixels.colours.begin(), pixels.colours.end());
  CHECK(shades.size() > 50);
  CHECK(std::all_of(shades.begin(), shades.end(),
                    [](std::uint32_t shade) { return shade == (shade & 0xff) * 0x010101; }));
}

TEST_CASE("A name that is too long stays within the picture's margin", "[diagram]") {
  const test::DrawnGame drawn({}, {}, std::string(300, 'W'));
  const Pixels pixels = png_of(drawn.game(), {}, green_theme, 472);
  for (int y = 0; y < pixels.height; ++y) REQUIRE(pixels.colours.at(y * pixels.width + 460) == green_theme.paper.value);
}

TEST_CASE("A GIF's frames are the game's positions", "[diagram]") {
  const test::DrawnGame drawn(test::moves_of("f5d6c3d3c4f4"));
  std::vector<Drawing> drawings;
  for (int move = 0; move <= 6; ++move) {
    drawings.push_back(lay_out(describe(drawn.game(), {.move = move, .last_move = false}), green_theme));
  }
  Buffer gif;
  write_gif(gif, drawings, green_theme, 160, 500);
  const std::vector<Pixels> frames = frames_of(gif.view());
  REQUIRE(frames.size() == 7);
  for (int move = 0; move <= 6; ++move) require_board(frames[move], board_after(drawn.game(), move), green_theme);
}

}  // namespace flipbook::diagrams::pixels_test

#endif

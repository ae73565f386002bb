#include "formats/pictures/decoding.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <memory>

#include "core/base/limits.h"
#include "formats/pictures/decoding_libraries.h"
#include "formats/system/failure.h"
#include "formats/system/large_pictures.h"

namespace flipbook::pictures {
namespace {

constexpr std::string_view jpeg_start = "\xff\xd8\xff";
constexpr std::string_view png_start = "\x89PNG\r\n\x1a\n";

Image blank_image(std::uint32_t width, std::uint32_t height) {
  if (std::uint64_t{width} * height > limits::picture_pixels)
    throw Failure(fmt::format("the picture has {} x {} pixels, and may have at most {} million; scale it down", width,
                              height, limits::picture_pixels / 1'000'000));
  return {static_cast<int>(width), static_cast<int>(height)};
}

/// With JPEG's own weights.
int brightness_of(int red, int green, int blue) { return (77 * red + 150 * green + 29 * blue) / 256; }

/// A printer's four inks, which libjpeg does not turn into grey. Adobe's programs store what each ink leaves white.
void read_inks(jpeg_decompress_struct& jpeg, Image& image) {
  std::vector<std::array<std::uint8_t, 4>> inks(static_cast<std::size_t>(image.width));
  const auto left_by = [&](int ink) { return jpeg.saw_Adobe_marker != 0 ? ink : 255 - ink; };
  for (int y = 0; y < image.height; ++y) {
    auto* row = reinterpret_cast<JSAMPROW>(inks.data());
    libjpeg().jpeg_read_scanlines(&jpeg, &row, 1);
    std::ranges::transform(inks, image.row(y), [&](const auto& ink) {
      return static_cast<std::uint8_t>(brightness_of(left_by(ink[0]), left_by(ink[1]), left_by(ink[2])) *
                                       left_by(ink[3]) / 255);
    });
  }
}

void read_greys(jpeg_decompress_struct& jpeg, Image& image) {
  for (int y = 0; y < image.height; ++y) {
    JSAMPROW row = image.row(y);
    libjpeg().jpeg_read_scanlines(&jpeg, &row, 1);
  }
}

[[noreturn]] void refuse_jpeg(j_common_ptr jpeg) {
  if (jpeg->err->msg_code == JERR_OUT_OF_MEMORY) throw std::bad_alloc();
  std::array<char, JMSG_LENGTH_MAX> message{};
  jpeg->err->format_message(jpeg, message.data());
  throw Failure(fmt::format("the JPEG file cannot be unpacked: {}", message.data()));
}

Image decode_jpeg(std::string_view bytes) {
  std::unique_lock<std::mutex> turn;
  jpeg_error_mgr errors{};
  jpeg_decompress_struct jpeg{};
  jpeg.err = libjpeg().jpeg_std_error(&errors);
  errors.error_exit = refuse_jpeg;
  // Cameras leave harmless oddities, but the missing part of a picture may have held a game.
  errors.emit_message = [](j_common_ptr common, int /*level*/) {
    if (common->err->msg_code == JWRN_JPEG_EOF || common->err->msg_code == JWRN_HIT_MARKER) refuse_jpeg(common);
  };
  libjpeg().jpeg_CreateDecompress(&jpeg, JPEG_LIB_VERSION, sizeof jpeg);
  const std::unique_ptr<jpeg_decompress_struct, decltype(&jpeg_destroy_decompress)> owner(
      &jpeg, libjpeg().jpeg_destroy_decompress);
  libjpeg().jpeg_mem_src(&jpeg, reinterpret_cast<const unsigned char*>(bytes.data()),
                         static_cast<unsigned long>(bytes.size()));
  libjpeg().jpeg_read_header(&jpeg, TRUE);
  Image image = blank_image(jpeg.image_width, jpeg.image_height);
  if (jpeg.progressive_mode != 0) turn = turn_for_picture(image.pixels.size());
  const bool has_inks = jpeg.out_color_space == JCS_CMYK;
  if (!has_inks) jpeg.out_color_space = JCS_GRAYSCALE;
  libjpeg().jpeg_start_decompress(&jpeg);
  has_inks ? read_inks(jpeg, image) : read_greys(jpeg, image);
  return image;
}

Image decode_png(std::string_view bytes) {
  const auto demand = [](int error) {
    if (error != 0) throw Failure(fmt::format("the PNG file cannot be unpacked: {}", libspng().spng_strerror(error)));
  };
  const std::unique_ptr<spng_ctx, decltype(&spng_ctx_free)> png(libspng().spng_ctx_new(0), libspng().spng_ctx_free);
  spng_ihdr header{};
  demand(libspng().spng_set_png_buffer(png.get(), bytes.data(), bytes.size()));
  demand(libspng().spng_set_chunk_limits(png.get(), limits::picture_bytes, limits::picture_bytes));
  demand(libspng().spng_get_ihdr(png.get(), &header));
  Image image = blank_image(header.width, header.height);
  const std::unique_lock<std::mutex> turn = turn_for_picture(image.pixels.size());
  std::vector<std::array<std::uint8_t, 4>> colours(image.pixels.size());
  demand(libspng().spng_decode_image(png.get(), colours.data(), 4 * colours.size(), SPNG_FMT_RGBA8, SPNG_DECODE_TRNS));
  for (std::size_t i = 0; i < colours.size(); ++i) {
    const auto [red, green, blue, cover] = colours[i];
    const int darkness = 255 - brightness_of(red, green, blue);
    image.pixels[i] = static_cast<std::uint8_t>(255 - darkness * cover / 255);
  }
  return image;
}

}  // namespace

bool is_picture(std::string_view bytes) { return bytes.starts_with(jpeg_start) || bytes.starts_with(png_start); }

Image decode(std::string_view bytes) { return bytes.starts_with(png_start) ? decode_png(bytes) : decode_jpeg(bytes); }

}  // namespace flipbook::pictures

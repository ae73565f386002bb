#include <gif_lib.h>

#include <algorithm>
#include <unordered_map>

#include "formats/diagrams/cairo/painter.h"
#include "formats/diagrams/pictures.h"
#include "formats/system/failure.h"

namespace flipbook::diagrams {
namespace {

constexpr int palette_size = 256;
/// The entry for a pixel that stays as it was in the frame before.
constexpr GifByteType unchanged_pixel = palette_size - 1;
constexpr int last_frame_milliseconds = 3000;

/// The theme's colours, and the blends that anti-aliasing makes where two of them meet.
class Palette {
 public:
  explicit Palette(const Theme& theme) {
    const std::initializer_list<std::pair<Rgb, Rgb>> neighbours{
        {theme.paper, theme.ink},    {theme.paper, theme.faint_ink}, {theme.paper, theme.grid},
        {theme.board, theme.grid},   {theme.board, theme.black},     {theme.board, theme.annotation},
        {theme.black, theme.white},  {theme.accent, theme.black},    {theme.accent, theme.white},
        {theme.flipped, theme.grid}, {theme.flipped, theme.black},   {theme.fault, theme.annotation},
        {theme.fault, theme.black},  {theme.board, theme.white}};
    constexpr int steps = 16;
    for (const auto& [from, to] : neighbours) {
      for (int step = 0; step <= steps; ++step) {
        const auto blend = [&](int a, int b) { return static_cast<GifByteType>(a + (b - a) * step / steps); };
        colours_.at(used_++) = {blend(from.red(), to.red()), blend(from.green(), to.green()),
                                blend(from.blue(), to.blue())};
      }
    }
  }

  ColorMapObject map() { return {palette_size, 8, false, colours_.data()}; }

  GifByteType nearest(Rgb colour) {
    const auto [entry, is_new] = known_.try_emplace(colour.value);
    if (!is_new) return entry->second;
    const auto distance = [&](const GifColorType& other) {
      const auto square = [](int difference) { return difference * difference; };
      return square(other.Red - colour.red()) + square(other.Green - colour.green()) +
             square(other.Blue - colour.blue());
    };
    const auto is_nearer = [&](const auto& a, const auto& b) { return distance(a) < distance(b); };
    const auto* best = std::min_element(colours_.data(), colours_.data() + used_, is_nearer);
    return entry->second = static_cast<GifByteType>(best - colours_.data());
  }

 private:
  std::array<GifColorType, palette_size> colours_{};
  std::size_t used_ = 0;
  std::unordered_map<std::uint32_t, GifByteType> known_;
};

class GifWriter {
 public:
  GifWriter(Buffer& out, const Theme& theme, int width, int height)
      : palette_(theme), gif_(EGifOpen(&out, append, nullptr)), shown_(width * height, ~0U) {
    if (!gif_) throw std::bad_alloc();
    EGifSetGifVersion(gif_.get(), true);
    const ColorMapObject colours = palette_.map();
    check(EGifPutScreenDesc(gif_.get(), width, height, 8, 0, &colours));
    constexpr std::string_view application = "NETSCAPE2.0";
    constexpr std::array<GifByteType, 3> repeat_for_ever{1, 0, 0};
    check(EGifPutExtensionLeader(gif_.get(), APPLICATION_EXT_FUNC_CODE));
    check(EGifPutExtensionBlock(gif_.get(), application.size(), application.data()));
    check(EGifPutExtensionBlock(gif_.get(), repeat_for_ever.size(), repeat_for_ever.data()));
    check(EGifPutExtensionTrailer(gif_.get()));
  }

  /// Only what changed is stored; the runs of unchanged pixels pack into nearly nothing.
  void add_frame(const Raster& raster, int milliseconds) {
    const GraphicsControlBlock control{DISPOSE_DO_NOT, false, milliseconds / 10, unchanged_pixel};
    std::array<GifByteType, 4> control_bytes{};
    EGifGCBToExtension(&control, control_bytes.data());
    check(EGifPutExtension(gif_.get(), GRAPHICS_EXT_FUNC_CODE, control_bytes.size(), control_bytes.data()));
    check(EGifPutImageDesc(gif_.get(), 0, 0, raster.width(), raster.height(), false, nullptr));
    std::vector<GifByteType> line;
    auto shown = shown_.begin();
    for (int y = 0; y < raster.height(); ++y) {
      line.clear();
      for (const std::uint32_t pixel : raster.row(y)) {
        const Rgb colour{pixel & 0xffffff};
        line.push_back(std::exchange(*shown++, colour.value) == colour.value ? unchanged_pixel
                                                                             : palette_.nearest(colour));
      }
      check(EGifPutLine(gif_.get(), line.data(), raster.width()));
    }
  }

  void finish() { check(EGifCloseFile(gif_.release(), nullptr)); }

 private:
  struct Close {
    void operator()(GifFileType* gif) const { EGifCloseFile(gif, nullptr); }
  };

  static int append(GifFileType* gif, const GifByteType* bytes, int length) {
    return append_to_buffer(gif->UserData, bytes, static_cast<unsigned>(length)) == CAIRO_STATUS_SUCCESS ? length : 0;
  }

  static void check(int status) {
    if (status != GIF_OK) throw Failure("cannot encode the GIF: out of memory");
  }

  Palette palette_;
  std::unique_ptr<GifFileType, Close> gif_;
  /// Each pixel's colour so far; at first, a value that no colour has.
  std::vector<std::uint32_t> shown_;
};

}  // namespace

void write_gif(Buffer& out, std::span<const Drawing> frames, const Theme& theme, int width, int milliseconds) {
  Raster raster(frames.front(), width);
  GifWriter writer(out, theme, raster.width(), raster.height());
  for (const Drawing& frame : frames) {
    raster.paint(frame);
    writer.add_frame(raster, &frame == &frames.back() ? std::max(milliseconds, last_frame_milliseconds) : milliseconds);
  }
  writer.finish();
}

}  // namespace flipbook::diagrams

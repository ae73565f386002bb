#include <algorithm>
#include <span>
#include <utility>

#include "formats/diagrams/cairo/typesetter.h"

namespace flipbook::diagrams {
namespace {

class PangoLine : public Line {
 public:
  PangoLine(PangoContext* context, const Words& words) : layout_(library_.pango_layout_new(context)) {
    const Owned<PangoFontDescription, &DrawingLibrary::pango_font_description_free> description(
        library_.pango_font_description_from_string(words.font.bold ? "DejaVu Sans,Noto Sans CJK JP,sans-serif Bold"
                                                                    : "DejaVu Sans,Noto Sans CJK JP,sans-serif"));
    library_.pango_font_description_set_absolute_size(description.get(), words.font.size * PANGO_SCALE);
    library_.pango_layout_set_font_description(layout_.get(), description.get());
    library_.pango_layout_set_text(layout_.get(), words.text.data(), static_cast<int>(words.text.size()));
    int scaled_width = 0;
    library_.pango_layout_get_size(layout_.get(), &scaled_width, nullptr);
    width = static_cast<double>(scaled_width) / PANGO_SCALE;
    find_glyphs(words.text);
  }

  void draw(cairo_t* cairo) const override {
    const double baseline = static_cast<double>(library_.pango_layout_get_baseline(layout_.get())) / PANGO_SCALE;
    library_.cairo_move_to(cairo, 0, -baseline);
    library_.pango_cairo_show_layout(cairo, layout_.get());
  }

 private:
  void find_glyphs(std::string_view text) {
    // Cairo works out a glyph's text from the font, which is safe only where each plain character has a glyph of its
    // own.
    if (!std::ranges::all_of(text, [](char letter) { return letter >= ' ' && letter <= '~'; })) return;
    const GSList* runs = library_.pango_layout_get_line_readonly(layout_.get(), 0)->runs;
    if (runs == nullptr || runs->next != nullptr) return;
    const auto* run = static_cast<const PangoLayoutRun*>(runs->data);
    if (std::cmp_not_equal(run->glyphs->num_glyphs, text.size()) || run->item->analysis.font == nullptr) return;
    double x = 0;
    for (const PangoGlyphInfo& info : std::span(run->glyphs->glyphs, text.size())) {
      if ((info.glyph & PANGO_GLYPH_UNKNOWN_FLAG) != 0 || info.glyph == PANGO_GLYPH_EMPTY) return;
      glyphs.push_back({info.glyph, (x + info.geometry.x_offset) / PANGO_SCALE,
                        static_cast<double>(info.geometry.y_offset) / PANGO_SCALE});
      x += info.geometry.width;
    }
    font = library_.pango_cairo_font_get_scaled_font(reinterpret_cast<PangoCairoFont*>(run->item->analysis.font));
  }

  const DrawingLibrary& library_ = drawing_library();
  Owned<PangoLayout, &DrawingLibrary::g_object_unref> layout_;
};

class PangoTypesetter : public Typesetter {
 public:
  explicit PangoTypesetter(const cairo_font_options_t* options)
      : context_(library_.pango_font_map_create_context(library_.pango_cairo_font_map_get_default())) {
    library_.pango_cairo_context_set_font_options(context_.get(), options);
    library_.pango_context_set_round_glyph_positions(context_.get(), FALSE);
  }

  std::unique_ptr<Line> set(const Words& words) override { return std::make_unique<PangoLine>(context_.get(), words); }

 private:
  const DrawingLibrary& library_ = drawing_library();
  Owned<PangoContext, &DrawingLibrary::g_object_unref> context_;
};

}  // namespace

std::unique_ptr<Typesetter> make_typesetter(const cairo_font_options_t* options) {
  return std::make_unique<PangoTypesetter>(options);
}

}  // namespace flipbook::diagrams

#pragma once

// Cairo and Pango, loaded when a picture first needs them: linked in, they would double every command's start-up time.

#include <cairo-pdf.h>
#include <cairo.h>
#ifdef _WIN32
// As <cairo-win32.h> has it, which would bring all of <windows.h> with it.
extern "C" cairo_font_face_t* cairo_win32_font_face_create_for_logfontw(struct tagLOGFONTW* font);
#else
#include <pango/pangocairo.h>
#endif

#include <memory>

#include "formats/system/function_table.h"

namespace flipbook::diagrams {

// clang-format off
#define FLIPBOOK_DRAWING_FUNCTIONS(X)                                                                                  \
  X(cairo_arc) X(cairo_close_path) X(cairo_create) X(cairo_destroy) X(cairo_fill_preserve)                             \
  X(cairo_font_options_create) X(cairo_font_options_destroy) X(cairo_font_options_set_antialias)                       \
  X(cairo_font_options_set_hint_metrics) X(cairo_font_options_set_hint_style) X(cairo_image_surface_create)            \
  X(cairo_image_surface_get_data) X(cairo_image_surface_get_stride) X(cairo_line_to) X(cairo_move_to)                  \
  X(cairo_new_path) X(cairo_pdf_surface_create_for_stream) X(cairo_pdf_surface_set_metadata)                           \
  X(cairo_pdf_surface_set_size) X(cairo_restore) X(cairo_save) X(cairo_scale) X(cairo_set_line_width)                  \
  X(cairo_set_source_rgb) X(cairo_show_page) X(cairo_status) X(cairo_status_to_string) X(cairo_stroke)                 \
  X(cairo_surface_destroy) X(cairo_surface_finish) X(cairo_surface_flush) X(cairo_surface_status)                      \
  X(cairo_set_line_cap) X(cairo_set_tolerance) X(cairo_set_scaled_font) X(cairo_show_glyphs)                           \
  X(cairo_surface_write_to_png_stream) X(cairo_translate) FLIPBOOK_TEXT_FUNCTIONS(X)
#ifdef _WIN32
#define FLIPBOOK_TEXT_FUNCTIONS(X)                                                                                     \
  X(cairo_font_face_destroy) X(cairo_font_options_copy) X(cairo_set_font_face) X(cairo_set_font_options)               \
  X(cairo_set_font_size) X(cairo_win32_font_face_create_for_logfontw)
#else
#define FLIPBOOK_TEXT_FUNCTIONS(X)                                                                                     \
  X(g_object_unref) X(pango_cairo_context_set_font_options)                                                            \
  X(pango_cairo_font_map_get_default) X(pango_cairo_show_layout) X(pango_context_set_round_glyph_positions)            \
  X(pango_font_description_free) X(pango_font_description_from_string) X(pango_font_description_set_absolute_size)     \
  X(pango_font_map_create_context) X(pango_layout_get_baseline) X(pango_layout_get_size) X(pango_layout_new)           \
  X(pango_layout_get_line_readonly) X(pango_cairo_font_get_scaled_font)                                                \
  X(pango_layout_set_font_description) X(pango_layout_set_text)
#endif
// clang-format on

struct DrawingLibrary {
  FLIPBOOK_DRAWING_FUNCTIONS(FLIPBOOK_FUNCTION_MEMBER)
};

/// Throws `Failure` if the libraries are not installed.
const DrawingLibrary& drawing_library();

/// Throws `Failure` unless Cairo reports success.
void require_success(cairo_status_t status);

/// Cairo's callback for output, to a `Buffer`.
cairo_status_t append_to_buffer(void* buffer, const unsigned char* bytes, unsigned length) noexcept;

/// Frees an object with the library's function for it.
template <auto release>
struct Release {
  template <class Object>
  void operator()(Object* object) const {
    (drawing_library().*release)(object);
  }
};

template <class Object, auto release>
using Owned = std::unique_ptr<Object, Release<release>>;

using Surface = Owned<cairo_surface_t, &DrawingLibrary::cairo_surface_destroy>;

}  // namespace flipbook::diagrams

#include "formats/diagrams/cairo/library.h"

#include "formats/diagrams/pictures.h"
#include "formats/system/failure.h"
#include "formats/system/system.h"

namespace flipbook::diagrams {
namespace {

#if defined(_WIN32)
constexpr const char* drawing_remedy = "keep flipbook.exe with the DLL files that came with it";
#elif defined(__APPLE__)
constexpr const char* drawing_remedy = "install Pango";
#else
constexpr const char* drawing_remedy = "on Debian, install libpangocairo-1.0-0";
#endif

DrawingLibrary open_drawing_library() {
  try {
    const os::Library file(FLIPBOOK_DRAWING_LIBRARY);
    return {FLIPBOOK_DRAWING_FUNCTIONS(FLIPBOOK_LOADED_FUNCTION)};
  } catch (const Failure& failure) {
    throw Failure(std::string("png, gif and pdf need Cairo and Pango, which cannot be loaded: ") + failure.what() +
                  " (" + drawing_remedy + "); svg, html, tex and text work without them");
  }
}

}  // namespace

const DrawingLibrary& drawing_library() {
  static const DrawingLibrary library = open_drawing_library();
  return library;
}

void load_drawing_libraries() { drawing_library(); }

void require_success(cairo_status_t status) {
  if (status == CAIRO_STATUS_SUCCESS) return;
  throw Failure(std::string("cannot draw: ") + drawing_library().cairo_status_to_string(status));
}

cairo_status_t append_to_buffer(void* buffer, const unsigned char* bytes, unsigned length) noexcept {
  try {
    *static_cast<Buffer*>(buffer) << std::string_view(reinterpret_cast<const char*>(bytes), length);
    return CAIRO_STATUS_SUCCESS;
  } catch (const std::bad_alloc&) {
    return CAIRO_STATUS_NO_MEMORY;
  }
}

}  // namespace flipbook::diagrams

#ifdef FLIPBOOK_SANITIZED
// Fontconfig links its memory by offsets, which look like leaks, and GLib has locks of its own, which look like races.
// Cairo 1.16 loses a small array for each CFF font that it puts in a PDF.
extern "C" {
[[gnu::visibility("default")]] const char* __lsan_default_suppressions() {
  return "leak:libfontconfig\nleak:libcairo\n";
}
[[gnu::visibility("default")]] const char* __lsan_default_options() { return "print_suppressions=0"; }
[[gnu::visibility("default")]] const char* __tsan_default_suppressions() {
  return "race:libglib-2.0\nrace:libgobject-2.0\nrace:libpango\nrace:libfontconfig\nrace:libcairo\nrace:libharfbuzz\n"
         "race:libpixman\nrace:libfreetype\n";
}
}
#endif

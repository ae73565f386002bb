#include "formats/pictures/decoding_libraries.h"

#include "library_files.h"

namespace flipbook::pictures {

const JpegLibrary& libjpeg() {
#ifdef FLIPBOOK_JPEG_LIBRARY
  static const os::Library file = library_for("reading a JPEG", FLIPBOOK_JPEG_LIBRARY);
  static const JpegLibrary library{FLIPBOOK_JPEG_FUNCTIONS(FLIPBOOK_LOADED_FUNCTION)};
#else
  static const JpegLibrary library{FLIPBOOK_JPEG_FUNCTIONS(FLIPBOOK_LINKED_FUNCTION)};
#endif
  return library;
}

const SpngLibrary& libspng() {
#ifdef FLIPBOOK_SPNG_LIBRARY
  static const os::Library file = library_for("reading a PNG", FLIPBOOK_SPNG_LIBRARY);
  static const SpngLibrary library{FLIPBOOK_SPNG_FUNCTIONS(FLIPBOOK_LOADED_FUNCTION)};
#else
  static const SpngLibrary library{FLIPBOOK_SPNG_FUNCTIONS(FLIPBOOK_LINKED_FUNCTION)};
#endif
  return library;
}

}  // namespace flipbook::pictures

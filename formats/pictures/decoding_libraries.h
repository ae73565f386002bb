#pragma once

// libjpeg and libspng, loaded when a picture first needs them, so that no other job waits for that.

#include <spng.h>

#include <cstdio>

// After <cstdio>, which they need.
#include <jerror.h>
#include <jpeglib.h>

#include "formats/system/function_table.h"

namespace flipbook::pictures {

// clang-format off
#define FLIPBOOK_JPEG_FUNCTIONS(X)                                                                                     \
  X(jpeg_CreateDecompress) X(jpeg_destroy_decompress) X(jpeg_mem_src) X(jpeg_read_header) X(jpeg_read_scanlines)       \
  X(jpeg_start_decompress) X(jpeg_std_error)
#define FLIPBOOK_SPNG_FUNCTIONS(X)                                                                                     \
  X(spng_ctx_free) X(spng_ctx_new) X(spng_decode_image) X(spng_get_ihdr) X(spng_set_chunk_limits)                      \
  X(spng_set_png_buffer) X(spng_strerror)
// clang-format on

struct JpegLibrary {
  FLIPBOOK_JPEG_FUNCTIONS(FLIPBOOK_FUNCTION_MEMBER)
};
struct SpngLibrary {
  FLIPBOOK_SPNG_FUNCTIONS(FLIPBOOK_FUNCTION_MEMBER)
};

/// Each throws `Failure` if it is not installed.
const JpegLibrary& libjpeg();
const SpngLibrary& libspng();

}  // namespace flipbook::pictures

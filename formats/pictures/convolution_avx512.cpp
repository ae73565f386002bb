#include "formats/pictures/convolution.h"

namespace flipbook::pictures {
namespace {

struct SixteenFloats {
  using Floats = float __attribute__((vector_size(64)));
};

}  // namespace

void convolve_avx512(const Convolution& job) { convolve_with<SixteenFloats>(job); }

}  // namespace flipbook::pictures

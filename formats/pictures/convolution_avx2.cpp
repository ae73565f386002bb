#include "formats/pictures/convolution.h"

namespace flipbook::pictures {
namespace {

struct EightFloats {
  using Floats = float __attribute__((vector_size(32)));
};

}  // namespace

void convolve_avx2(const Convolution& job) { convolve_with<EightFloats>(job); }

}  // namespace flipbook::pictures

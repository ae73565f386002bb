#pragma once

// The one loop that a network spends its time in. Plain arrays, since this is compiled for several instruction sets.

#include <cstddef>
#include <cstring>

namespace flipbook::pictures {

/// One block of a layer's outputs, for some pixels.
struct Convolution {
  static constexpr int block = 16;
  /// `pixels` is a multiple of this.
  static constexpr int pixels_at_once = 12;

  /// A pixel's inputs are `rows` runs of `run` numbers, which start `row_stride` apart.
  int rows;
  int run;
  std::ptrdiff_t row_stride;
  /// `block` for each input.
  const float* weights;
  const float* biases;
  /// No output is less.
  float floor;
  int pixels;
  const float* const* inputs;
  float* const* outputs;
};

/// Each sum is made in one order, and without fused operations, so all the paths give the same bits.
template <class Lanes>
void convolve_with(const Convolution& job) {
  using Floats = typename Lanes::Floats;
  constexpr int width = sizeof(Floats) / sizeof(float);
  constexpr int vectors = Convolution::block / width;
  constexpr int pixels = Convolution::pixels_at_once / vectors;
  for (int first = 0; first < job.pixels; first += pixels) {
    Floats sums[pixels][vectors];
    for (auto& sum : sums) std::memcpy(sum, job.biases, sizeof sum);
    const float* weights = job.weights;
    for (int row = 0; row < job.rows; ++row) {
      for (std::ptrdiff_t at = row * job.row_stride, end = at + job.run; at < end;
           ++at, weights += Convolution::block) {
#pragma GCC unroll 12
        for (int pixel = 0; pixel < pixels; ++pixel) {
#pragma GCC unroll 4
          for (int vector = 0; vector < vectors; ++vector) {
            Floats product;
            std::memcpy(&product, weights + vector * width, sizeof product);
            product *= job.inputs[first + pixel][at];
            sums[pixel][vector] += product;
          }
        }
      }
    }
    for (int pixel = 0; pixel < pixels; ++pixel) {
      for (int vector = 0; vector < vectors; ++vector) {
        const Floats sum = sums[pixel][vector] > job.floor ? sums[pixel][vector] : Floats{} + job.floor;
        std::memcpy(job.outputs[first + pixel] + vector * width, &sum, sizeof sum);
      }
    }
  }
}

void convolve_avx2(const Convolution& job);
void convolve_avx512(const Convolution& job);

}  // namespace flipbook::pictures

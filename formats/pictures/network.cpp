#include "formats/pictures/network.h"

#include <limits>

#include "core/rules/simd.h"
#include "formats/pictures/convolution.h"

namespace flipbook::pictures {
namespace {

constexpr char zero_letter = 'O';
constexpr std::size_t block = Convolution::block;

struct FourFloats {
  using Floats = float __attribute__((vector_size(16)));
};

void convolve(const Convolution& job) {
#ifdef __x86_64__
  if (active_simd() == Simd::avx2) return convolve_avx2(job);
  if (active_simd() == Simd::avx512) return convolve_avx512(job);
#endif
  convolve_with<FourFloats>(job);
}

}  // namespace

Planes::Planes(Size size, int border)
    : size_(size), border_(border), numbers_(static_cast<std::size_t>(offset(size.images, -border, -border))) {}

Network::Network(std::initializer_list<StoredLayer> layers) {
  for (const StoredLayer& stored : layers) {
    Layer& layer = layers_.emplace_back(Layer{stored.kernel, stored.stride, stored.padding, stored.biases});
    const std::size_t outputs = stored.scales.size();
    layer.weights.reserve(stored.weights.size());
    for (std::size_t first = 0; first < outputs; first += block) {
      for (std::size_t at = 0; at < stored.weights.size(); at += outputs) {
        for (std::size_t output = first; output < first + block; ++output)
          layer.weights.push_back(static_cast<float>(stored.weights[at + output] - zero_letter) *
                                  stored.scales.begin()[output]);
      }
    }
  }
}

Planes Network::apply(const Layer& layer, const Planes& input, const Layer* next) {
  const Planes::Size from = input.size();
  const auto shrunk = [&](int length) { return (length + 2 * layer.padding - layer.kernel) / layer.stride + 1; };
  const Planes::Size size{from.images, shrunk(from.height), shrunk(from.width), static_cast<int>(layer.biases.size())};
  Planes output(size, next != nullptr ? next->padding : 0);
  // So few that their inputs stay in the cache for each block of outputs.
  constexpr std::size_t most_pixels = 20 * Convolution::pixels_at_once;
  std::vector<const float*> inputs;
  std::vector<float*> outputs;
  const auto flush = [&] {
    while (inputs.size() % Convolution::pixels_at_once != 0) inputs.push_back(inputs[0]), outputs.push_back(outputs[0]);
    for (std::size_t first = 0; first < layer.biases.size(); first += block) {
      convolve({.rows = layer.kernel,
                .run = layer.kernel * from.channels,
                .row_stride = input.row_stride(),
                .weights = &layer.weights[layer.weights.size() / layer.biases.size() * first],
                .biases = &layer.biases[first],
                .floor = next != nullptr ? 0 : std::numeric_limits<float>::lowest(),
                .pixels = static_cast<int>(inputs.size()),
                .inputs = inputs.data(),
                .outputs = outputs.data()});
      for (float*& place : outputs) place += block;
    }
    inputs.clear(), outputs.clear();
  };
  for (int image = 0; image < size.images; ++image) {
    for (int y = 0; y < size.height; ++y) {
      for (int x = 0; x < size.width; ++x) {
        inputs.push_back(input.at(image, y * layer.stride - layer.padding, x * layer.stride - layer.padding));
        outputs.push_back(output.at(image, y, x));
        if (inputs.size() == most_pixels) flush();
      }
    }
  }
  flush();
  return output;
}

Planes Network::run(Planes planes) const {
  for (std::size_t i = 0; i < layers_.size(); ++i)
    planes = apply(layers_[i], planes, i + 1 < layers_.size() ? &layers_[i + 1] : nullptr);
  return planes;
}

}  // namespace flipbook::pictures

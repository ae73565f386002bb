#pragma once

// A chain of convolutions, as tests/training/pictures/train.py makes them.

#include <initializer_list>
#include <string_view>
#include <vector>

namespace flipbook::pictures {

/// Some images of one size, with several numbers for each pixel.
class Planes {
 public:
  struct Size {
    int images, height, width, channels;
  };

  /// Each image has `border` pixels of zeros all round.
  Planes(Size size, int border);

  const Size& size() const { return size_; }
  std::ptrdiff_t row_stride() const { return std::ptrdiff_t{size_.width + 2 * border_} * size_.channels; }
  float* at(int image, int y, int x) { return numbers_.data() + offset(image, y, x); }
  const float* at(int image, int y, int x) const { return numbers_.data() + offset(image, y, x); }

 private:
  std::ptrdiff_t offset(int image, int y, int x) const {
    return (std::ptrdiff_t{image} * (size_.height + 2 * border_) + y + border_) * row_stride() +
           std::ptrdiff_t{x + border_} * size_.channels;
  }

  Size size_;
  int border_;
  std::vector<float> numbers_;
};

class Network {
 public:
  struct StoredLayer {
    int kernel, stride, padding;
    /// For each output.
    std::initializer_list<float> scales, biases;
    /// A printable character each, by row, column, input and output.
    std::string_view weights;
  };

  explicit Network(std::initializer_list<StoredLayer> layers);

  /// Grey images for the caller to fill.
  Planes input(int images, int height, int width) const { return {{images, height, width, 1}, layers_[0].padding}; }
  Planes run(Planes planes) const;

 private:
  struct Layer {
    int kernel, stride, padding;
    std::vector<float> biases;
    /// By block of outputs, and then as they are stored.
    std::vector<float> weights;
  };

  static Planes apply(const Layer& layer, const Planes& input, const Layer* next);

  std::vector<Layer> layers_;
};

}  // namespace flipbook::pictures

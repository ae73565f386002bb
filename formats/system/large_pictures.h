#pragma once

#include <cstddef>
#include <mutex>

namespace flipbook {

/// A picture takes several bytes for each pixel while it is unpacked or drawn, so large ones take turns.
inline std::unique_lock<std::mutex> turn_for_picture(std::size_t pixels) {
  constexpr std::size_t most_pixels_side_by_side = 16'000'000;
  static std::mutex mutex;
  return pixels > most_pixels_side_by_side ? std::unique_lock(mutex) : std::unique_lock<std::mutex>();
}

}  // namespace flipbook

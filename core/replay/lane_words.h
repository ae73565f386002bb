#pragma once

#include <cstdint>
#include <cstring>

namespace flipbook {

/// Moves a kernel's boards between memory and its vectors.
template <class Lanes>
struct LaneWords {
  using Bits = typename Lanes::Bits;

  static Bits load(const std::uint64_t* from) {
    Bits bits;
    std::memcpy(&bits, from, sizeof bits);
    return bits;
  }
  static void store(std::uint64_t* to, Bits bits) { std::memcpy(to, &bits, sizeof bits); }
};

}  // namespace flipbook

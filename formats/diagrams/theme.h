#pragma once

#include <cstdint>
#include <string>

namespace flipbook::diagrams {

/// A colour as 0xRRGGBB.
struct Rgb {
  std::uint32_t value = 0;

  constexpr int red() const { return static_cast<int>(value >> 16); }
  constexpr int green() const { return static_cast<int>(value >> 8 & 0xff); }
  constexpr int blue() const { return static_cast<int>(value & 0xff); }
  /// Six digits.
  std::string hex() const {
    std::string digits;
    for (int shift = 20; shift >= 0; shift -= 4) digits += "0123456789ABCDEF"[value >> shift & 15];
    return digits;
  }
  friend constexpr bool operator==(Rgb, Rgb) = default;
};

struct Theme {
  Rgb paper;
  Rgb ink;
  /// Coordinates and the caption's small print.
  Rgb faint_ink;
  Rgb board;
  Rgb grid;
  Rgb black;
  Rgb white;
  /// Labels and marks on empty squares.
  Rgb annotation;
  /// The ground of a square whose disc was just flipped, and of a faulty move's square.
  Rgb flipped;
  Rgb fault;
  /// The dot on the last move.
  Rgb accent;
};

constexpr Theme green_theme{.paper{0xffffff},
                            .ink{0x16181a},
                            .faint_ink{0x565e5a},
                            .board{0x2a8755},
                            .grid{0x14452c},
                            .black{0x16181a},
                            .white{0xffffff},
                            .annotation{0xfff3b0},
                            .flipped{0x9ccc65},
                            .fault{0xd93a2b},
                            .accent{0xe8503a}};

constexpr Theme print_theme{.paper{0xffffff},
                            .ink{0x000000},
                            .faint_ink{0x000000},
                            .board{0xffffff},
                            .grid{0x000000},
                            .black{0x000000},
                            .white{0xffffff},
                            .annotation{0x000000},
                            .flipped{0xc4c4c4},
                            .fault{0x9a9a9a},
                            .accent{0x8c8c8c}};

}  // namespace flipbook::diagrams

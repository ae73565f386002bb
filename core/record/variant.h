#pragma once

#include <optional>
#include <string_view>

namespace flipbook {

/// What the text of `Field::variant` says about the rules.
struct Variant {
  /// What the notation calls the 10×10 board without its corners.
  static constexpr int octagon_size = 88;

  bool anti = false;
  /// Otherwise it may change who wins.
  bool is_understood = true;
  std::optional<int> size;
};

/// Reads the notation "10", "8a" or "s8r19", and words such as "anti" and "standard".
Variant parse_variant(std::string_view text);

}  // namespace flipbook

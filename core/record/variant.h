#pragma once

#include <optional>
#include <string_view>

namespace flipbook {

/// What the text of `Field::variant` says about the rules.
struct Variant {
  /// What the notation calls the 10×10 board without its corners.
  static constexpr int octagon_size = 88;

  bool anti = false;
  std::optional<int> size;
};

/// Reads the notation "10", "8a" or "s8r19", and the word "anti". Any other wording says nothing.
Variant parse_variant(std::string_view text);

}  // namespace flipbook

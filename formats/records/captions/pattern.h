#pragma once

// Patterns of tokens, written as the names of their sorts: "<edge round colon? number".

#include <optional>
#include <vector>

#include "formats/records/captions/tokens.h"

namespace flipbook::typed {

/// Elements are parted by spaces. `a|b` is either sort, and `!a|b` neither; `?`, `*` and `+` repeat an element. One
/// that starts with `<` must stand before the match, and one that ends with `>` after it.
class Pattern {
 public:
  explicit Pattern(std::string_view text);

  /// False if no line with only these sorts can match.
  bool is_possible(const Sorts& present) const;
  /// Where the longest match that starts at `first` ends.
  std::optional<std::size_t> match(const Tokens& tokens, std::size_t first) const;

 private:
  struct Element {
    Sorts sorts;
    bool is_negated = false;
    bool is_optional = false;
    bool repeats = false;
    bool is_ahead = false;

    bool takes(const Token& token) const { return token.is_any(sorts) != is_negated; }
  };

  static Element element_of(std::string_view text);
  std::optional<std::size_t> match_from(const Tokens& tokens, std::size_t at, std::size_t index) const;

  std::optional<Element> behind_;
  std::vector<Element> elements_;
};

}  // namespace flipbook::typed

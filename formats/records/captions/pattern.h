#pragma once

// Patterns of tokens, written as the names of their sorts: "<edge round colon? number".

#include <functional>
#include <optional>
#include <vector>

#include "formats/records/captions/token.h"

namespace flipbook::typed {

/// A row of a table of patterns, for the test that runs its example.
struct PatternExample {
  std::string_view pattern;
  std::string_view example;
};

/// Elements are parted by spaces. `a|b` is either sort, and `!a|b` neither; `?`, `*` and `+` repeat an element. One
/// that starts with `<` must stand before the match, and one that ends with `>` after it. `name` takes as many words as
/// it can, and `who` a name or a colour.
class Pattern {
 public:
  struct Options {
    /// Tokens that may stand before any element, and say nothing.
    Sorts fillers;
    /// Whether these words can be a name.
    std::function<bool(std::span<const Token>)> is_name;
  };

  /// One token of a match, or the words of one name.
  struct Part {
    std::uint8_t first;
    /// 0 if it is no name.
    std::uint8_t name_length;
  };
  using Parts = std::vector<Part>;

  explicit Pattern(std::string_view text);

  std::string_view text() const { return text_; }
  /// False if no line with only these sorts can match.
  bool is_possible(const Sorts& present) const {
    return std::ranges::all_of(needs_, [&](const Sorts& need) { return present.meets(need); });
  }
  /// Where the match that starts at `first` ends. `parts` gets no fillers. There are at most 255 tokens.
  std::optional<std::size_t> match(const Tokens& tokens, std::size_t first, Parts& parts,
                                   const Options& options = {}) const;

 private:
  struct Element {
    Sorts sorts;
    bool is_negated = false;
    bool is_optional = false;
    bool repeats = false;
    bool is_ahead = false;

    bool takes(const Token& token) const { return token.is_any(sorts) != is_negated; }
  };
  class Search;

  static Element element_of(std::string_view text);

  std::string_view text_;
  std::optional<Element> behind_;
  std::vector<Element> elements_;
  /// A match has a token of each.
  std::vector<Sorts> needs_;
};

}  // namespace flipbook::typed

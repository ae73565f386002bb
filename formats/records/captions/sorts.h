#pragma once

// What a token of typed text can be. The patterns call these by their names.

#include <concepts>
#include <cstddef>
#include <cstdint>

namespace flipbook::typed {

// clang-format off
#define FLIPBOOK_SORTS(X)                                                                                              \
  /* By their shape. A count is a number that could be discs; a score is a pair that could end a game. */              \
  X(edge) X(word) X(number) X(count) X(lead) X(pair) X(score) X(date) X(time) X(link) X(code) X(country) X(mistyped)   \
  X(dash) X(colon) X(comma) X(stop) X(open) X(close) X(slash) X(hash) X(dot) X(equals) X(greater) X(less) X(quoted)    \
  /* "?", and a token that a star or an emoji follows. */                                                              \
  X(unknown) X(ornament)                                                                                               \
  /* By the table of phrases: sides and outcomes, */                                                                   \
  X(black) X(white) X(initial) X(circle) X(won_mark) X(lost_mark) X(drawn_mark) X(versus) X(wins) X(loses) X(draw)     \
  X(resigned) X(timed_out) X(forfeit) X(bye) X(agreed) X(tie_break) X(clock) X(discs) X(ahead) X(numeral)              \
  /* of which these two say nothing without an object, and without a verb, */                                          \
  X(beats) X(on_time)                                                                                                  \
  /* the small words between them, */                                                                                  \
  X(to) X(by) X(with) X(against) X(particle) X(prose) X(hedge) X(ordinal) X(month) X(weekday)                          \
  /* and labels, which are a spreadsheet's headings too. */                                                            \
  X(round) X(stage) X(event) X(day) X(site) X(result) X(winner) X(loser) X(ending) X(comment) X(player) X(rating)      \
  X(id) X(numbered) X(other) X(moves) X(total) X(variant) X(komi) X(theoretical) X(empties) X(start)                   \
  /* A phrase that is also a name, or a part of one. */                                                                \
  X(weak)                                                                                                              \
  /* Made by the patterns. An aside stands for tokens that have been read; a note is a name's part in brackets. */     \
  X(name) X(mark) X(aside) X(note)                                                                                     \
  /* Only in a line's shape: what the rules for names ask of a word's first character. */                              \
  X(capital) X(ascii_capital) X(speaker)
// clang-format on

enum class Sort : std::uint8_t {
#define FLIPBOOK_SORT(name) name,
  FLIPBOOK_SORTS(FLIPBOOK_SORT)
#undef FLIPBOOK_SORT
};

/// A word may mean several things, until its neighbours show which.
class Sorts {
 public:
  Sorts() = default;
  template <std::same_as<Sort>... Some>
  [[gnu::always_inline]] constexpr Sorts(Some... sorts) {
    (add(sorts), ...);
  }

  constexpr bool has(Sort sort) const { return (bits_[word_of(sort)] & bit_of(sort)) != 0; }
  constexpr bool meets(const Sorts& others) const {
    return ((bits_[0] & others.bits_[0]) | (bits_[1] & others.bits_[1])) != 0;
  }
  constexpr bool has_all(const Sorts& others) const {
    return ((others.bits_[0] & ~bits_[0]) | (others.bits_[1] & ~bits_[1])) == 0;
  }
  constexpr bool empty() const { return (bits_[0] | bits_[1]) == 0; }
  constexpr void add(Sort sort) { bits_[word_of(sort)] |= bit_of(sort); }
  constexpr void add(const Sorts& others) {
    bits_[0] |= others.bits_[0];
    bits_[1] |= others.bits_[1];
  }
  constexpr void remove(Sort sort) { bits_[word_of(sort)] &= ~bit_of(sort); }
  /// Its top bits are the best.
  constexpr std::uint64_t hash() const { return bits_[0] * 0x9e3779b97f4a7c15 + bits_[1] * 0xc2b2ae3d27d4eb4f; }
  friend constexpr bool operator==(const Sorts& a, const Sorts& b) {
    return ((a.bits_[0] ^ b.bits_[0]) | (a.bits_[1] ^ b.bits_[1])) == 0;
  }

 private:
  static constexpr std::size_t word_of(Sort sort) { return static_cast<std::size_t>(sort) / 64; }
  static constexpr std::uint64_t bit_of(Sort sort) { return std::uint64_t{1} << static_cast<unsigned>(sort) % 64; }

  std::uint64_t bits_[2]{};
};

}  // namespace flipbook::typed

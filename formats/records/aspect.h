#pragma once

#include <array>
#include <cstdint>
#include <initializer_list>
#include <limits>
#include <string_view>

#include "core/replay/game.h"

namespace flipbook {

/// Something about a game that a format may be unable to hold. The first ones are the `Field`s, in their order.
enum class Aspect : std::uint8_t {
  result = field_count,
  ending,
  theoretical,
  moves,
  evaluations,
  times,
  move_comments,
  variations,
  markup,
  tags,
  // What a writer changes, though the format has a place for it.
  date_detail,
  exact_result,
  theoretical_empties,
  spelling,
  orientation,
  count,
};

constexpr Aspect aspect_of(Field field) { return static_cast<Aspect>(field); }
constexpr std::size_t aspect_count = static_cast<std::size_t>(Aspect::count);

constexpr std::array<std::pair<Aspect, std::string_view Note::*>, 5> note_aspects{
    {{Aspect::evaluations, &Note::evaluation},
     {Aspect::times, &Note::seconds},
     {Aspect::move_comments, &Note::comment},
     {Aspect::variations, &Note::variations},
     {Aspect::markup, &Note::markup}}};

/// "black_rating", "evaluations".
std::string_view to_string(Aspect aspect);

class Aspects {
 public:
  constexpr Aspects() = default;
  constexpr Aspects(std::initializer_list<Field> fields, std::initializer_list<Aspect> others) {
    for (const Field field : fields) add(aspect_of(field));
    for (const Aspect aspect : others) add(aspect);
  }
  static constexpr Aspects all() { return Aspects(~Bits{0}); }

  constexpr void add(Aspect aspect, bool present = true) { bits_ |= Bits{present} << static_cast<int>(aspect); }
  constexpr bool has(Aspect aspect) const { return (bits_ >> static_cast<int>(aspect) & 1) != 0; }
  constexpr bool empty() const { return bits_ == 0; }
  constexpr Aspects operator-(Aspects other) const { return Aspects(bits_ & ~other.bits_); }
  constexpr Aspects operator|(Aspects other) const { return Aspects(bits_ | other.bits_); }
  constexpr Aspects operator&(Aspects other) const { return Aspects(bits_ & other.bits_); }

  template <class Visit>
  void for_each(Visit visit) const {
    for (Bits rest = bits_; rest != 0; rest &= rest - 1) visit(static_cast<Aspect>(std::countr_zero(rest)));
  }

 private:
  using Bits = std::uint64_t;
  static_assert(aspect_count <= std::numeric_limits<Bits>::digits);

  constexpr explicit Aspects(Bits bits) : bits_(bits) {}
  Bits bits_ = 0;
};

/// "round, comment".
std::string to_string(Aspects aspects);

/// What this game has to lose. A result that the moves themselves give is not among it.
Aspects aspects_of(const Game& game);

/// For each aspect, the number of games that lost it.
class Losses {
 public:
  void add(Aspects lost) {
    lost.for_each([this](Aspect aspect) { ++games_[static_cast<std::size_t>(aspect)]; });
  }
  void add(const Losses& other);
  std::uint64_t operator[](Aspect aspect) const { return games_.at(static_cast<std::size_t>(aspect)); }
  bool empty() const { return games_ == decltype(games_){}; }
  /// "black, white (12 games); evaluations (1 game)".
  std::string summary() const;

 private:
  std::array<std::uint64_t, aspect_count> games_{};
};

}  // namespace flipbook

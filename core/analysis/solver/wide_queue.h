#pragma once

#include <array>
#include <cstring>

#include "core/analysis/solver/bits.h"
#include "core/analysis/solver/wide_tuning.h"

namespace flipbook::endgame::wide {

/// A word for each of some searches, first in, first out.
template <class Kernel>
class Queue {
 public:
  using Bits = typename Kernel::Bits;

  int size() const { return size_; }
  const Bitboard& operator[](int place) const { return words_[place]; }
  Bits vector_from(int place) const {
    Bits bits;
    std::memcpy(&bits, &words_[place], sizeof bits);
    return bits;
  }

  void add(Bitboard word) { words_[size_++] = word; }
  /// `lanes` has a bit for each word that is wanted.
  [[gnu::always_inline]] void add(unsigned lanes, Bits words) {
    put(size_, Kernel::packed(lanes, words));
    size_ += count(lanes);
  }

  /// Fills the last vector with copies of the first word, so that every lane does something harmless.
  void pad() { put(size_, Bits{} + words_[0]); }

  /// Less than a vector may be left.
  void remove(int size) {
    put(0, vector_from(size));
    size_ -= size;
  }
  void clear() { size_ = 0; }

 private:
  /// Unlike `memcpy`, this tells the compiler that no size is changed.
  void put(int place, Bits bits) {
    using Unaligned [[gnu::vector_size(sizeof(Bits)), gnu::aligned(8)]] = Bitboard;
    *reinterpret_cast<Unaligned*>(&words_[place]) = bits;
  }

  alignas(Bits) std::array<Bitboard, most_searches + Kernel::width> words_{};
  int size_ = 0;
};

}  // namespace flipbook::endgame::wide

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

/// As `Queue`, with three words for each search.
template <class Kernel>
class TripleQueue {
 public:
  using Bits = typename Kernel::Bits;

  int size() const { return queues_[0].size(); }
  [[gnu::always_inline]] std::array<Bits, 3> vectors_from(int place) const {
    return {queues_[0].vector_from(place), queues_[1].vector_from(place), queues_[2].vector_from(place)};
  }

  [[gnu::always_inline]] void add(unsigned lanes, Bits first, Bits second, Bits third) {
    queues_[0].add(lanes, first);
    queues_[1].add(lanes, second);
    queues_[2].add(lanes, third);
  }
  void remove(int size) {
    for (Queue<Kernel>& queue : queues_) queue.remove(size);
  }

 private:
  std::array<Queue<Kernel>, 3> queues_;
};

}  // namespace flipbook::endgame::wide

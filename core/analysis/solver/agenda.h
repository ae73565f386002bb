#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "core/analysis/solver/bits.h"

namespace flipbook::endgame {

/// A trial gives up lines that the evaluation finds one-sided. Its results only guide a proof.
enum class Rigour : std::uint8_t { proof, trial };

/// The series of searches that closes in on a position's value. Values are even, so each search asks on which side of
/// an odd number the value lies.
struct Inquiry {
  /// The whole series, from the evaluation's guess.
  static Inquiry into(Position position);
  /// One search, after which `guess` is its bound.
  static Inquiry beside(Position position, int threshold, Rigour rigour);

  int threshold() const;

  Position position;
  /// The latest bound, and in the end the value.
  int guess = 0;
  Rigour rigour = Rigour::proof;
  /// A trial's result is the first guess of a proof.
  bool needs_proof = false;
  /// A guess takes a search of its own, which waits until the inquiry starts.
  bool needs_guess = false;
  int lower = -max_value;
  int upper = max_value;
};

/// Inquiries that may go on side by side. No member is inline, since the search is compiled for each instruction set.
class Agenda {
 public:
  /// `tell` hears the share of the work that is done, after each search.
  explicit Agenda(std::vector<Inquiry> inquiries, std::function<void(double)> tell = {});

  const std::vector<Inquiry>& inquiries() const;
  int size() const;
  const Inquiry& operator[](int index) const;
  /// How many may have been started by now.
  int due() const;
  /// The index of the inquiry to start after `started` others.
  int index_after(int started) const;
  bool is_answered() const;
  /// Of the position that has most.
  int empties() const;

  void start_from(int index, int guess);
  /// Takes the result of an inquiry's search: a lower bound if it is above the threshold, and otherwise an upper
  /// bound. Says whether the inquiry needs another search.
  bool hear(int index, int bound);

 private:
  /// Counts that share of what is left of an inquiry as done.
  void credit(int index, double share);

  std::vector<Inquiry> inquiries_;
  /// The slight inquiries, and then the others.
  std::vector<int> order_;
  int slight_ = 0;
  std::function<void(double)> tell_;
  /// For each inquiry, as a share of the whole work.
  std::vector<double> work_left_;
  double work_done_ = 0;
  int answered_ = 0;
};

}  // namespace flipbook::endgame

#pragma once

#include <cstddef>
#include <cstdint>

#include "core/analysis/solver/effort.h"
#include "core/analysis/solver/table.h"

namespace flipbook::endgame {

/// A trial gives up lines that the evaluation finds one-sided. Its results only guide a proof.
enum class Rigour : std::uint8_t { proof, trial };

/// What a solver has found out, which the threads that help it use too.
struct Tables {
  /// Leaves room within `table_bytes` for a `Workspace`.
  explicit Tables(std::size_t table_bytes, MemoryAdvice advise = nullptr);

  /// The bounds and best moves found with each `Rigour`.
  Table trials;
  Table proofs;
  BusyList busy;
};

/// On which side of the odd `threshold` does the position's value lie?
struct Question {
  Tables& tables;
  Position position;
  int threshold;
  Rigour rigour = Rigour::proof;
  /// Other threads may be at work on it.
  bool is_shared = false;
  /// Tells them to stop.
  std::atomic<bool> is_withdrawn = false;
};

/// What a search gives, with either sign, if it was given up.
constexpr int unanswered = max_value + 2;

/// What one thread keeps from one search to the next, and the way in to the search on the active vector path.
struct Workspace {
  explicit Workspace(std::size_t table_bytes);

  /// A bound on the value, on the same side of the threshold as the value: a lower bound if it is above, an upper
  /// bound if it is below. Only a shared question can be `unanswered`.
  int bound(const Question& question);
  /// The value by a search of `depth` plies, in the evaluation's units.
  int estimate(Position position, int depth);

  /// Proven bounds near the end of the game, few enough to stay in the processor's cache.
  Cache recent;
  /// The best moves of the searches that order moves.
  Table estimates;
  const char* weights = trained_weights();
  EffortWeights effort = trained_effort();
  std::uint64_t nodes = 0;
};

/// The search as compiled for one instruction set.
struct Path {
  int (*bound)(Workspace&, const Question&);
  int (*estimate)(Workspace&, Position, int depth);
};

extern const Path avx2_path;
extern const Path avx512_path;

}  // namespace flipbook::endgame

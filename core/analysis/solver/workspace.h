#pragma once

#include <cstddef>
#include <cstdint>

#include "core/analysis/solver/agenda.h"
#include "core/analysis/solver/effort.h"
#include "core/analysis/solver/table.h"

namespace flipbook::endgame {

/// What a solver has found out, which the threads that help it use too.
struct Tables {
  /// Leaves room within `table_bytes` for a `Workspace`.
  explicit Tables(std::size_t table_bytes, MemoryAdvice advise = nullptr);

  [[gnu::always_inline]] Table& of(Rigour rigour) { return rigour == Rigour::proof ? proofs : trials; }

  /// The bounds and best moves found with each `Rigour`.
  Table trials;
  Table proofs;
  BusyList busy;
};

/// How an agenda is worked on.
struct Terms {
  Tables& tables;
  /// Other threads may be at work on copies of the agenda.
  bool is_shared = false;
  /// Tells them to stop.
  std::atomic<bool> is_withdrawn = false;
};

/// What one thread keeps from one search to the next, and the way in to the search on the active vector path.
struct Workspace {
  explicit Workspace(std::size_t table_bytes);

  /// Returns when all is answered, or the agenda is withdrawn.
  void answer(Agenda& agenda, const Terms& terms);
  /// The value by a search of `depth` plies, in the evaluation's units.
  int estimate(Position position, int depth);

  /// Proven bounds near the end of the game, few enough to stay in the processor's cache.
  Cache recent;
  /// The same for the wide search, which can wait for memory.
  Cache wide_cache;
  /// The best moves of the searches that order moves.
  Table estimates;
  const char* weights = trained_weights();
  EffortWeights effort = trained_effort();
  std::uint64_t nodes = 0;
};

/// The search as compiled for one instruction set.
struct Path {
  void (*answer)(Workspace&, Agenda&, const Terms&);
  int (*estimate)(Workspace&, Position, int depth);
};

extern const Path avx2_path;
extern const Path avx512_path;

}  // namespace flipbook::endgame

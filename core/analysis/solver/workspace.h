#pragma once

#include <cstddef>
#include <cstdint>

#include "core/analysis/solver/evaluation.h"
#include "core/analysis/solver/table.h"

namespace flipbook::endgame {

/// A trial gives up lines that the evaluation finds one-sided. Its results only guide a proof.
enum class Rigour : std::uint8_t { proof, trial };

/// All that outlasts one search, and the way in to the search on the active vector path.
struct Workspace {
  explicit Workspace(std::size_t table_bytes);

  /// A bound on the value, on the same side of the odd `threshold` as the value: a lower bound if it is above, an upper
  /// bound if it is below.
  int bound(Position position, int threshold, Rigour rigour = Rigour::proof);
  /// The value by a search of `depth` plies, in the evaluation's units.
  int estimate(Position position, int depth);

  /// Proven bounds near the end of the game, few enough to stay in the processor's cache.
  Cache recent;
  /// The best moves of the searches that order moves.
  Table estimates;
  /// The bounds and best moves found with each `Rigour`.
  Table trials;
  Table proofs;
  const char* weights = trained_weights();
  std::uint64_t nodes = 0;
};

/// The search as compiled for one instruction set.
struct Path {
  int (*bound)(Workspace&, Position, int threshold, Rigour);
  int (*estimate)(Workspace&, Position, int depth);
};

extern const Path avx2_path;
extern const Path avx512_path;

}  // namespace flipbook::endgame

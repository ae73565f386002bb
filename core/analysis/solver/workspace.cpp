#include "core/analysis/solver/workspace.h"

#include <algorithm>

#include "core/analysis/solver/scalar_kernel.h"
#include "core/analysis/solver/search.h"
#include "core/rules/simd.h"

namespace flipbook::endgame {
namespace {

const Path& active_path() {
#ifdef __x86_64__
  if (active_simd() == Simd::avx512) return avx512_path;
  if (active_simd() == Simd::avx2) return avx2_path;
#endif
  static constexpr Path scalar_path = path_of<ScalarKernel>;
  return scalar_path;
}

std::size_t recent_share(std::size_t bytes) { return std::min<std::size_t>(bytes / 8, cache_kilobytes << 10); }
/// For each of the two tables that only guide the search.
std::size_t guide_share(std::size_t bytes) { return bytes / 16; }

}  // namespace

Workspace::Workspace(std::size_t table_bytes)
    : recent(recent_share(table_bytes)),
      estimates(guide_share(table_bytes)),
      trials(guide_share(table_bytes)),
      proofs(table_bytes - recent_share(table_bytes) - 2 * guide_share(table_bytes)) {}

int Workspace::bound(Position position, int threshold, Rigour rigour) {
  return active_path().bound(*this, position, threshold, rigour);
}

int Workspace::estimate(Position position, int depth) { return active_path().estimate(*this, position, depth); }

}  // namespace flipbook::endgame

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
std::size_t wide_share(std::size_t bytes) { return std::min<std::size_t>(bytes / 8, wide_cache_kilobytes << 10); }
std::size_t estimates_share(std::size_t bytes) { return std::min<std::size_t>(bytes / 16, estimates_kilobytes << 10); }
std::size_t trials_share(std::size_t bytes) { return bytes / 8; }

}  // namespace

Tables::Tables(std::size_t table_bytes, MemoryAdvice advise)
    : trials(trials_share(table_bytes), advise),
      proofs(table_bytes - trials_share(table_bytes) - recent_share(table_bytes) - wide_share(table_bytes) -
                 estimates_share(table_bytes),
             advise) {}

Workspace::Workspace(std::size_t table_bytes)
    : recent(recent_share(table_bytes)),
      wide_cache(wide_share(table_bytes)),
      estimates(estimates_share(table_bytes), nullptr) {}

void Workspace::answer(Agenda& agenda, const Terms& terms) { active_path().answer(*this, agenda, terms); }

int Workspace::estimate(Position position, int depth) { return active_path().estimate(*this, position, depth); }

}  // namespace flipbook::endgame

#include "core/rules/simd.h"

#ifdef __x86_64__
#include <cpuid.h>
#endif

#include <algorithm>
#include <array>

namespace flipbook {
namespace {

constexpr std::array<std::string_view, 5> simd_names{"scalar", "avx2", "avx512", "neon", "wasm"};
std::optional<Simd> chosen_simd;

#ifdef __x86_64__
// These two follow the flags in cmake/targets.cmake.
bool has_avx2_set() {
  // Not every compiler's __builtin_cpu_supports knows LZCNT.
  constexpr unsigned extended_features = 0x80000001;
  unsigned eax = 0, ebx = 0, ecx = 0, edx = 0;
  const bool has_lzcnt = __get_cpuid(extended_features, &eax, &ebx, &ecx, &edx) != 0 && (ecx & bit_LZCNT) != 0;
  return has_lzcnt && __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
         __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("popcnt");
}

bool has_avx512_set() {
  return __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512bw") &&
         __builtin_cpu_supports("avx512cd") && __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl");
}
#endif

}  // namespace

std::string_view to_string(Simd path) { return simd_names.at(static_cast<std::size_t>(path)); }

std::optional<Simd> parse_simd(std::string_view name) {
  const auto found = std::find(simd_names.begin(), simd_names.end(), name);
  if (found == simd_names.end()) return std::nullopt;
  return static_cast<Simd>(found - simd_names.begin());
}

bool is_supported(Simd path) {
#ifdef __x86_64__
  if (path == Simd::avx2) return has_avx2_set();
  if (path == Simd::avx512) return has_avx2_set() && has_avx512_set();
#elif defined(__ARM_NEON)
  if (path == Simd::neon) return true;
#elif defined(__wasm_simd128__)
  if (path == Simd::wasm) return true;
#endif
  return path == Simd::scalar;
}

Simd supported_simd() {
  static const Simd best = [] {
    std::size_t path = simd_names.size() - 1;
    while (!is_supported(static_cast<Simd>(path))) --path;
    return static_cast<Simd>(path);
  }();
  return best;
}

Simd active_simd() { return chosen_simd ? *chosen_simd : supported_simd(); }

void cap_simd(Simd highest) { chosen_simd = is_supported(highest) ? highest : supported_simd(); }

}  // namespace flipbook

#include "core/rules/simd.h"

#include <algorithm>
#include <array>

namespace flipbook {
namespace {

constexpr std::array<std::string_view, 3> simd_names{"scalar", "avx2", "avx512"};
Simd simd_cap = Simd::avx512;

}  // namespace

std::string_view to_string(Simd path) { return simd_names.at(static_cast<std::size_t>(path)); }

std::optional<Simd> parse_simd(std::string_view name) {
  const auto* found = std::find(simd_names.begin(), simd_names.end(), name);
  if (found == simd_names.end()) return std::nullopt;
  return static_cast<Simd>(found - simd_names.begin());
}

Simd supported_simd() {
#ifdef __x86_64__
  if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("bmi2")) return Simd::scalar;
  const bool wide = __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512cd") &&
                    __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl");
  return wide ? Simd::avx512 : Simd::avx2;
#else
  return Simd::scalar;
#endif
}

Simd active_simd() {
  static const Simd supported = supported_simd();
  return std::min(supported, simd_cap);
}

void cap_simd(Simd highest) { simd_cap = highest; }

}  // namespace flipbook

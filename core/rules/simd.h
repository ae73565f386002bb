#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace flipbook {

/// The vector paths. Of two that one processor runs, the later is the better.
enum class Simd : std::uint8_t { scalar, avx2, avx512, neon, wasm };

std::string_view to_string(Simd path);
std::optional<Simd> parse_simd(std::string_view name);

/// Whether the processor has every extension that the path is compiled for.
bool is_supported(Simd path);
/// The best path that this processor runs.
Simd supported_simd();
/// The path in use: the best one, unless `cap_simd` lowered it.
Simd active_simd();
/// A path that the processor does not run leaves the best one in use. Call this before any thread starts.
void cap_simd(Simd highest);

}  // namespace flipbook

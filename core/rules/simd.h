#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace flipbook {

/// The vector paths, each of which needs all that the one before it needs.
enum class Simd : std::uint8_t { scalar, avx2, avx512 };

std::string_view to_string(Simd path);
std::optional<Simd> parse_simd(std::string_view name);

/// The best path that this processor runs.
Simd supported_simd();
/// The path in use: the best one, unless `cap_simd` lowered it.
Simd active_simd();
/// Call this before any thread starts.
void cap_simd(Simd highest);

}  // namespace flipbook

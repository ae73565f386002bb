#pragma once

// A test for each vector path, so that one that cannot run here is reported as skipped.

#include "core/rules/simd.h"
#include "tests/support/catch.h"

namespace flipbook::test {

/// Makes a path the active one while it lives.
class ActivePath {
 public:
  explicit ActivePath(Simd path) { cap_simd(path); }
  ActivePath(const ActivePath&) = delete;
  ~ActivePath() { cap_simd(before_); }

 private:
  Simd before_ = active_simd();
};

inline void run_on_path(Simd path, void (*test)()) {
  if (!is_supported(path)) {
    WARN("SKIPPED: needs a processor with the vector path " << to_string(path));
    return;
  }
  const ActivePath active(path);
  test();
}

}  // namespace flipbook::test

#define TEST_ON_PATH(function, name, tags, path) \
  TEST_CASE(name " (" #path ")", tags) { flipbook::test::run_on_path(flipbook::Simd::path, function); }

// Only the paths that this build holds.
#ifdef __x86_64__
#define TEST_ON_VECTOR_PATHS(function, name, tags) \
  TEST_ON_PATH(function, name, tags, avx2) TEST_ON_PATH(function, name, tags, avx512)
#elif defined(__EMSCRIPTEN__)
#define TEST_ON_VECTOR_PATHS(function, name, tags) TEST_ON_PATH(function, name, tags, wasm)
#else
#define TEST_ON_VECTOR_PATHS(function, name, tags) TEST_ON_PATH(function, name, tags, neon)
#endif

/// Like TEST_CASE. The body becomes `function`, and runs with each path as `active_simd()`.
#define TEST_ON_EACH_PATH(function, name, tags) \
  static void function();                       \
  TEST_ON_PATH(function, name, tags, scalar)    \
  TEST_ON_VECTOR_PATHS(function, name, tags)    \
  static void function()

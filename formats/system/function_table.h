#pragma once

// For a library that is loaded at run time. Its functions are listed once, as `X(name)`, and these fill a struct from
// that list.

// NOLINTNEXTLINE(bugprone-macro-parentheses)
#define FLIPBOOK_FUNCTION_MEMBER(name) decltype(&::name) name;
/// From the `os::Library` called `file`.
#define FLIPBOOK_LOADED_FUNCTION(name) reinterpret_cast<decltype(&::name)>(file.symbol(#name)),

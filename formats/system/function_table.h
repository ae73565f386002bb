#pragma once

// For a library that is loaded at run time. Its functions are listed once, as `X(name)`, and these fill a struct from
// that list.

#include "formats/system/failure.h"
#include "formats/system/system.h"

// NOLINTNEXTLINE(bugprone-macro-parentheses)
#define FLIPBOOK_FUNCTION_MEMBER(name) decltype(&::name) name;
/// From the `os::Library` called `file`. The name may be a macro, as ICU's are.
#define FLIPBOOK_LOADED_FUNCTION(name) reinterpret_cast<decltype(&::name)>(file.symbol(FLIPBOOK_QUOTED(name))),
#define FLIPBOOK_QUOTED(name) #name
/// For a build that links the library.
#define FLIPBOOK_LINKED_FUNCTION(name) &::name,

namespace flipbook {

/// `purpose` is for the message if it is missing: "reading a zip".
inline os::Library library_for(std::string_view purpose, const char* file) {
  try {
    return os::Library(file);
  } catch (const Failure& failure) {
    throw Failure(std::string(purpose) + " needs a library that cannot be loaded: " + failure.what());
  }
}

}  // namespace flipbook

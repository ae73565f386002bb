#pragma once

// FLIPBOOK_PER_THREAD(name, Type) is `thread_local Type name`, for a type with a destructor. MinGW frees a thread's
// variables before it runs their destructors, so there the object lives on the heap.

#ifdef __MINGW32__
#include <cxxabi.h>

namespace flipbook {

template <class Type>
Type& made_for_thread() {
  auto* object = new Type();
  abi::__cxa_thread_atexit([](void* own) { delete static_cast<Type*>(own); }, object, nullptr);
  return *object;
}

}  // namespace flipbook

#define FLIPBOOK_PER_THREAD(name, ...) thread_local auto& name = made_for_thread<__VA_ARGS__>()  // NOLINT
#else
#define FLIPBOOK_PER_THREAD(name, ...) thread_local __VA_ARGS__ name  // NOLINT
#endif

#pragma once

#include <thread>

namespace flipbook::cli {

/// The cores that this process may run on.
int available_cores();

/// Moves a new thread off the caller's core, where Linux may let it wait for milliseconds. It stays free to move.
void move_to_another_core(std::thread& thread);

}  // namespace flipbook::cli

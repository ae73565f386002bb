#pragma once

// Writing games to a file that is also an input. What the job has not changed is copied byte for byte; a changed record
// is changed within its own text; and the result is read back before it replaces the file.

#include "formats/read/input_options.h"

namespace flipbook {

struct InPlaceOptions {
  std::string path;
  /// The job's, for the encoding and the like.
  InputOptions input;
  /// The format that the user has asked for, if any.
  const Format* format = nullptr;
  bool keeps_captions = false;
  /// Otherwise the file's own games stay in their order.
  bool reorders = false;
  int threads = 1;
};

/// Appends what the sink takes for one game. `number` is its place in the file; 0 if it comes from elsewhere.
void draft_in_place(const Game& game, std::uint64_t number, Buffer& out);

/// Must come before the file is read. Its `finish` throws a `Failure` if the file cannot be rewritten so.
std::unique_ptr<GameSink> open_in_place_sink(InPlaceOptions options);

}  // namespace flipbook

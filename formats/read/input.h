#pragma once

// From paths to blocks of whole records: walking, unpacking, decoding, recognising and cutting.

#include <memory>

#include "formats/read/input_block.h"
#include "formats/read/input_options.h"

namespace flipbook {

class Input {
 public:
  explicit Input(InputOptions options);
  ~Input();

  /// Returns false at the end of the last file. A file that fails leaves a message, and the others are still read.
  bool next(InputBlock& into);
  /// For a thread that waits while another is in `next`: unpacks a little of a coming file. False if there is none.
  bool unpack_ahead();

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace flipbook

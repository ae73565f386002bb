#pragma once

#include <memory>
#include <string>
#include <vector>

#include "formats/records/format.h"

namespace flipbook {

/// One file that is being read.
struct InputSource {
  std::string name;
  const Format* format = nullptr;
  std::unique_ptr<Reader> reader;
  /// It follows another in the same file, whose games' numbers go on.
  bool is_joined = false;
  /// In a directory or an archive, and not named by the user.
  bool was_found = false;
};

/// What to tell the user about the input.
struct InputMessage {
  /// Part of the input could not be read; otherwise this is only a note.
  bool is_failure = false;
  std::string text;
};

/// The next piece of the input. Reuse one, and its memory is reused.
struct InputBlock {
  /// Null if there are only messages.
  std::shared_ptr<const InputSource> source;
  Block block;
  /// These come before the block's games.
  std::vector<InputMessage> messages;
  /// The block is the start of a record that is past the size limit. The rest of it is skipped.
  bool is_too_large = false;
  /// Lines that were skipped before this block.
  std::uint64_t skipped_lines = 0;
  /// About how many bytes of the input's files are dealt with once this block is.
  std::uint64_t bytes_done = 0;
  Buffer storage;

  /// Adds the block's records to the batch. Any thread may do this.
  void parse(Batch& batch) const;
};

}  // namespace flipbook

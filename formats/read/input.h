#pragma once

// From paths to blocks of whole records: walking, unpacking, decoding, recognising and cutting.

#include <atomic>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "formats/records/format.h"
#include "formats/system/memory_file.h"
#include "formats/system/system.h"

namespace flipbook {

struct InputOptions {
  /// Files, directories, or `-` for standard input.
  std::vector<std::string> paths;
  /// Texts to read before them, each as if it were a file of that name. One in no known format is a faulty move list.
  std::vector<std::string> moves_texts;
  std::string moves_name = "<moves>";
  /// Null, or empty, to recognise these from the content.
  const Format* format = nullptr;
  std::string encoding;
  /// Where WTHOR's names files are, if not beside the games.
  std::string names_directory;
  std::size_t block_bytes = 128 << 10;
  /// These are read before the paths.
  std::vector<MemoryFile> memory_files;
  /// Also where they lie among games in a directory or an archive.
  bool reads_results_lists = false;
  /// What a job sets for itself: the outputs that a directory may hold, the threads that may unpack, and the flag that
  /// ends any waiting for a pipe.
  std::vector<os::FileId> passed_over;
  int threads = 1;
  const std::atomic<bool>* stop = nullptr;
};

/// One file that is being read.
struct InputSource {
  std::string name;
  const Format* format = nullptr;
  std::unique_ptr<Reader> reader;
  /// It follows another in the same file, whose games' numbers go on.
  bool is_joined = false;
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
  /// Where in the block the text first looks wrongly decoded, and what to say.
  std::optional<std::pair<std::size_t, std::string>> encoding_doubt;

  /// Adds the block's records to the batch. Any thread may do this.
  void parse(Batch& batch) const;
};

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

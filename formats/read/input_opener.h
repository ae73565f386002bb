#pragma once

#include "formats/packing/walker.h"
#include "formats/read/input_options.h"
#include "formats/read/open_input.h"
#include "formats/read/skipped_files.h"
#include "formats/records/wthor/wthor_name_finder.h"

namespace flipbook {

/// Goes through the given texts and paths, and opens each file that is to be read as games.
class InputOpener {
 public:
  using Messages = std::vector<InputMessage>;

  explicit InputOpener(InputOptions options);

  /// Takes one step; null if that opened nothing. After a `Failure`, which is about `name`, it can go on.
  std::unique_ptr<OpenInput> next(Messages& messages);
  /// For the file that follows the last one in the same bytes.
  std::unique_ptr<OpenInput> open_joined(std::unique_ptr<PeekableSource> bytes, Messages& messages);
  /// Why no file was opened, in an input without failures; empty if that is no fault.
  std::string why_nothing_was_read() const;

  const std::string& name() const { return name_; }
  bool has_ended() const { return has_ended_; }
  /// All that has been read from files, but for the names files of WTHOR.
  std::uint64_t bytes_read() const { return bytes_read_from_files() - uncounted_bytes_; }
  bool unpack_ahead() { return walker_.unpack_ahead(); }

 private:
  void walk_on();
  void take_name();
  std::unique_ptr<OpenInput> open_given_text(Messages& messages);
  std::unique_ptr<OpenInput> open_found_file(Messages& messages);
  void skip_unless_damaged(const Recognised& found);
  Recognised recognised(std::unique_ptr<PeekableSource> bytes, bool was_found = false) const;
  InputSource source_for(const Recognised& found, Messages& messages);
  std::unique_ptr<OpenInput> open(Recognised found, InputSource source) const;

  InputOptions options_;
  Walker walker_;
  WthorNameFinder name_finder_;
  SkippedFiles skipped_;
  std::size_t texts_taken_ = 0;
  /// The walker's latest file, and whether it still waits to be opened.
  std::optional<InputFile> file_;
  bool has_walked_on_ = false;
  std::string name_;
  std::string companion_given_;
  std::uint64_t uncounted_bytes_ = bytes_read_from_files();
  bool has_ended_ = false;
};

}  // namespace flipbook

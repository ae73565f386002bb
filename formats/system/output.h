#pragma once

#include <list>
#include <span>
#include <string>
#include <string_view>

#include "formats/system/path.h"
#include "formats/system/system.h"

namespace flipbook {

/// A file that appears whole or not at all: it is written under another name, and `commit` renames it.
class Output {
 public:
  /// An empty path or `-` is standard output. A standard stream, a device and a pipe are written directly.
  explicit Output(std::string path);
  Output(const Output&) = delete;
  /// Without `commit`, what was there before stays.
  virtual ~Output();

  virtual void write(std::string_view bytes);
  /// Writes over earlier bytes; only if `is_file`, and not compressed.
  void rewrite(std::uint64_t offset, std::string_view bytes);
  /// Ends the writing and frees the descriptor, for a file that is committed later with others.
  virtual void close();
  void commit();
  /// Commits the files as one: an interrupt comes before them all or after them all.
  static void commit_together(std::span<Output* const> outputs);

  const std::string& name() const { return name_; }
  bool is_terminal() const;
  /// Whether this is a regular file that is not yet committed.
  bool is_file() const { return is_pending_; }
  /// Whether `commit` would replace a file.
  bool replaces_file() const { return replaced_.is_regular(); }

  /// For a signal handler that then ends the program: removes every file that is not committed.
  static void discard_all_pending();

 private:
  void open_temporary();
  void forget_temporary();

  std::string name_;
  std::string target_;
  os::File file_;
  std::list<std::string>::iterator temporary_;
  bool is_pending_ = false;
  /// What was there when the writing began.
  os::FileStatus replaced_;
};

}  // namespace flipbook

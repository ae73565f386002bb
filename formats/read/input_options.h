#pragma once

#include <atomic>
#include <string>
#include <vector>

#include "formats/read/input_block.h"
#include "formats/system/memory_file.h"
#include "formats/system/system.h"

namespace flipbook {

/// Games that are worked out, and not read. Their reader gets blocks without bytes, whose offsets count from 0.
struct MadeInput {
  std::shared_ptr<const InputSource> source;
  std::uint64_t blocks = 0;
};

struct InputOptions {
  /// Files, directories, or `-` for standard input.
  std::vector<std::string> paths;
  /// Texts to read before them, each as if it were a file of that name. One in no known format is a faulty move list.
  std::vector<std::string> moves_texts;
  std::string moves_name = "<moves>";
  /// Null, or empty, to recognise these from the content.
  const Format* format = nullptr;
  std::string encoding;
  /// What the columns of tables hold, where their headings do not say.
  std::vector<ColumnChoice> columns;
  /// Where WTHOR's names files are, if not beside the games.
  std::string names_directory;
  std::size_t block_bytes = 128 << 10;
  /// These are read before the paths.
  std::vector<MemoryFile> memory_files;
  /// And these before all others.
  MadeInput made;
  /// Also where they lie among games in a directory or an archive.
  bool reads_results_lists = false;
  /// What a job sets for itself: the outputs that a directory may hold, the threads that may unpack, and the flag that
  /// ends any waiting for a pipe.
  std::vector<os::FileId> passed_over;
  int threads = 1;
  const std::atomic<bool>* stop = nullptr;
  /// If set, it picks files of a directory or an archive that are not to be read, by their names.
  std::function<bool(std::string_view name)> passes_over;
};

/// Reading it may have to wait for another program, and can be done only once.
bool may_be_pipe(const std::string& path);

}  // namespace flipbook

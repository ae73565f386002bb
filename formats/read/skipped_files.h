#pragma once

#include <deque>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "formats/read/input_block.h"
#include "formats/read/recognise.h"
#include "formats/read/unconverted.h"
#include "formats/system/spool.h"

namespace flipbook {

/// A count of files, and the names of the first.
struct FileNames {
  std::uint64_t count = 0;
  std::string first;
  std::uint64_t most_named = 3;

  void add(const std::string& name);
};

/// The files of a directory or an archive that are not read as games. Results lists wait here, since they are read
/// after all if there is nothing else.
class SkippedFiles {
 public:
  void skip(const std::string& name);
  /// For a file that may hold games, once it is converted.
  void skip_unconverted(const std::string& name, Unconverted kind);
  void hold_list(const std::string& name, Recognised list);
  /// There are games beside the lists that are held, and beside any more until `start_argument`.
  void note_games();
  void start_argument(std::size_t number);
  std::size_t argument() const { return argument_; }

  /// The next list that is held, and its name.
  std::optional<Recognised> take_list(std::string& name);
  void tell(std::vector<InputMessage>& messages) const;

 private:
  struct List {
    std::string name;
    const Format* format;
    std::shared_ptr<Decoding> decoding;
    std::uint64_t offset;
    std::uint64_t size;
  };

  FileNames others_;
  FileNames lists_;
  /// With the advice for the first of each kind.
  std::map<Unconverted, std::pair<FileNames, std::string>> unconverted_;
  std::size_t argument_ = 0;
  bool has_games_ = false;
  std::deque<List> held_;
  Spool spool_;
};

/// The pictures without a transcript. That shows only when they are parsed, which may be after the walk has ended.
class SkippedPictures {
 public:
  /// A failure, if the user named the picture.
  std::optional<InputMessage> skip(const InputSource& source, const std::string& why);
  std::optional<InputMessage> note(bool were_games_read) const;

 private:
  /// Any of them may be a sheet that needs another photograph.
  FileNames names_{.most_named = 100};
};

}  // namespace flipbook

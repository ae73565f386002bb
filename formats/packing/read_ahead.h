#pragma once

#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "formats/system/source.h"

namespace flipbook {

/// Compressed files whose turn has not come, for threads to unpack when they would otherwise wait. It has no thread of
/// its own, which would only get in the way where unpacking is quick. It must outlive its sources.
class ReadAhead {
 public:
  /// Each may have a decoder's memory and a scratch file.
  static constexpr std::size_t most_files = 4;
  /// False if `ulimit -v` might not hold so many decoders.
  static bool has_room();

  ReadAhead();

  /// The result gives the same bytes.
  std::unique_ptr<Source> add(std::unique_ptr<Source> source);
  /// Any thread may call this. False if there was nothing for it to do.
  bool unpack_a_little();

 private:
  class Stream;
  class Reader;

  /// Empty if all the memory for pieces is in use.
  std::string take_piece();
  void give_back(std::string piece);
  void remove(const Stream& stream);

  std::mutex mutex_;
  /// In their order, for as long as there is work on them.
  std::vector<std::shared_ptr<Stream>> waiting_;
  /// Used again and again, since fresh memory costs as much as zstd does.
  std::vector<std::string> spare_pieces_;
};

}  // namespace flipbook

#pragma once

#include <deque>
#include <functional>
#include <memory>
#include <string>

#include "formats/packing/packing.h"
#include "formats/system/task_queue.h"

namespace flipbook {

/// Compresses a stream in blocks of a fixed size, each a whole stream of its own, which the standard tools join. So
/// threads can share the work, and the result does not depend on their number.
class Compressor {
 public:
  Compressor(Packing packing, int threads, std::function<void(std::string_view)> emit);

  void write(std::string_view bytes);
  void finish();

  struct Codec;
  /// Used again and again, since fresh memory would cost a third of zstd's time.
  struct Block {
    std::string plain;
    std::string packed;
    std::size_t packed_size = 0;
    /// The codec's, if it can keep one.
    std::shared_ptr<void> state;
  };

 private:
  struct InWork {
    Block block;
    std::future<void> packing;
  };

  void end_block();
  void emit_all_but(std::size_t blocks);

  const Codec& codec_;
  int threads_;
  std::function<void(std::string_view)> emit_;
  Block block_;
  bool has_begun_ = false;
  std::deque<InWork> in_work_;
  /// Last, so that its tasks end before their blocks do.
  TaskQueue tasks_;
};

}  // namespace flipbook

#pragma once

// Identifying a file takes parsing its start. The check that follows gets those records, and need not parse them again.

#include <functional>

#include "cli/web/engine/request.h"
#include "formats/read/input_block.h"

namespace flipbook::web {

/// All jobs cut their input alike, so that they meet the same blocks. Without threads, large ones cost nothing, and in
/// a wordy format they have enough games for the sliced kernel.
constexpr std::size_t page_block_bytes = 512 << 10;

/// Shows the block's records, and keeps them if there is room.
void parse_ahead(const InputBlock& input, const std::function<void(const Batch&)>& look);
/// If the block was parsed ahead, gives those records, and points it at the copy of its bytes that they point into.
void parse_unless_done(InputBlock& input, Batch& batch);

/// Lasts as long as a request. What was parsed ahead is kept only for the next one, and only if that is a check of the
/// same files.
class ParsedAheadScope {
 public:
  explicit ParsedAheadScope(const Request& request);
  ParsedAheadScope(const ParsedAheadScope&) = delete;
  ParsedAheadScope& operator=(const ParsedAheadScope&) = delete;
  ~ParsedAheadScope();

 private:
  bool parses_ahead_;
};

}  // namespace flipbook::web

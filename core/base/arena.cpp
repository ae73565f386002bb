#include "core/base/arena.h"

#include <algorithm>

namespace flipbook {

void Arena::clear() {
  oversized_.clear();
  chunks_used_ = 0;
  free_ = {};
}

void Arena::grow(std::size_t bytes) {
  if (bytes > chunk_bytes_) {
    free_ = {oversized_.emplace_back(new std::byte[bytes]).get(), bytes};
    return;
  }
  // The chunks double up to their full size, since many arenas hold little.
  constexpr std::size_t first_chunk_bytes = 4 << 10;
  constexpr std::size_t most_doublings = 16;
  std::size_t size = 0;
  while (size < bytes) size = std::min(chunk_bytes_, first_chunk_bytes << std::min(chunks_used_++, most_doublings));
  if (chunks_.size() < chunks_used_) chunks_.resize(chunks_used_);
  Chunk& chunk = chunks_[chunks_used_ - 1];
  if (!chunk) chunk.reset(new std::byte[size]);
  free_ = {chunk.get(), size};
}

}  // namespace flipbook

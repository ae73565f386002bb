#include "core/base/arena.h"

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
  if (chunks_used_ == chunks_.size()) chunks_.emplace_back(new std::byte[chunk_bytes_]);
  free_ = {chunks_[chunks_used_++].get(), chunk_bytes_};
}

}  // namespace flipbook

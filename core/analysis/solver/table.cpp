#include "core/analysis/solver/table.h"

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <limits>
#include <new>

namespace flipbook::endgame {

LazyMemory::LazyMemory(std::size_t bytes, MemoryAdvice advise) {
  constexpr std::size_t cache_line = 64;
  std::size_t room = bytes + cache_line;
  data_ = allocation_ = room > bytes ? std::calloc(room, 1) : nullptr;
  if (allocation_ == nullptr) throw std::bad_alloc();
  std::align(cache_line, bytes, data_, room);
  if (advise != nullptr) advise(data_, bytes);
}

LazyMemory::~LazyMemory() { std::free(allocation_); }

Cache::Cache(std::size_t bytes)
    : shift_(std::countl_zero(std::max<std::uint64_t>(bytes / sizeof(Entry), 1 << bound_bits)) + 1),
      memory_(sizeof(Entry) << (64 - shift_), nullptr),
      entries_(static_cast<Entry*>(memory_.data())) {}

Table::Table(std::size_t bytes, MemoryAdvice advise)
    : size_(std::clamp<std::size_t>(bytes / sizeof(Bucket), 16, std::numeric_limits<std::uint32_t>::max())),
      memory_(size_ * sizeof(Bucket), advise),
      buckets_(static_cast<Bucket*>(memory_.data())) {}

}  // namespace flipbook::endgame

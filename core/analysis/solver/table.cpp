#include "core/analysis/solver/table.h"

#include <sys/mman.h>

#include <algorithm>
#include <limits>
#include <new>

namespace flipbook::endgame {

LazyMemory::LazyMemory(std::size_t bytes)
    : data_(mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0)), bytes_(bytes) {
  if (data_ == MAP_FAILED) throw std::bad_alloc();  // NOLINT(performance-no-int-to-ptr): the system's own constant
#ifdef MADV_HUGEPAGE
  // With small pages, nearly every look-up also misses the cache of page addresses.
  madvise(data_, bytes, MADV_HUGEPAGE);
#endif
}

LazyMemory::~LazyMemory() { munmap(data_, bytes_); }

Cache::Cache(std::size_t bytes)
    : size_(std::max<std::size_t>(bytes / sizeof(Entry), 16)),
      memory_(size_ * sizeof(Entry)),
      entries_(static_cast<Entry*>(memory_.data())) {}

Table::Table(std::size_t bytes)
    : size_(std::clamp<std::size_t>(bytes / sizeof(Bucket), 16, std::numeric_limits<std::uint32_t>::max())),
      memory_(size_ * sizeof(Bucket)),
      buckets_(static_cast<Bucket*>(memory_.data())) {}

}  // namespace flipbook::endgame

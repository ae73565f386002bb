#include "formats/system/heap.h"

#include <cstdlib>
#ifdef __GLIBC__
#include <malloc.h>
#endif

#include "formats/system/system.h"

namespace flipbook {

void prefer_large_pages_for_heap() {
#ifdef __GLIBC__
  constexpr int small_job_bytes = 512 << 10;
  // The most that glibc takes from its heap at once. It comes to these settings by itself, as a job frees large blocks.
  constexpr int largest_block = 32 << 20;
  constexpr int heap_bytes = largest_block - small_job_bytes;
  if (os::address_space_limit() || mallopt(M_MMAP_THRESHOLD, largest_block) == 0) return;
  mallopt(M_TRIM_THRESHOLD, 2 * largest_block);
  // Nothing is touched, so this takes only addresses, and the heap keeps them.
  char* heap = static_cast<char*>(std::malloc(heap_bytes));
  if (heap != nullptr) os::prefer_large_pages(heap + small_job_bytes, heap_bytes - small_job_bytes);
  std::free(heap);
#endif
}

}  // namespace flipbook

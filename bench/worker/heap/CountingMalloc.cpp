// Replaces `malloc` and its relatives for the whole process: MLIR allocates ops
// with `malloc`, so replacing `operator new` would miss them. glibc does the
// work. The requested size is stored at the end of each block, since the usable
// size depends on which free block was chosen, and so varies between runs.

#include "bench/worker/HeapUse.h"

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <malloc.h>
#include <unistd.h>

extern "C" {
void *libcMalloc(size_t size) __asm__("__libc_malloc");
void *libcCalloc(size_t count, size_t size) __asm__("__libc_calloc");
void *libcRealloc(void *block, size_t size) __asm__("__libc_realloc");
void *libcMemalign(size_t alignment, size_t size) __asm__("__libc_memalign");
void libcFree(void *block) __asm__("__libc_free");
}

using slotbench::heapUse;

/// Adds room to store `size` at the end of the block. The sum cannot wrap
/// round, so an absurd request still fails.
static size_t withTrailer(size_t size) {
  return std::max(size, size + sizeof size);
}

static size_t &trailerOf(void *block) {
  return static_cast<size_t *>(
      block)[malloc_usable_size(block) / sizeof(size_t) - 1];
}

static void *recordAllocation(void *block, size_t size) {
  if (!block)
    return nullptr;
  trailerOf(block) = size;
  ++heapUse.allocations;
  heapUse.liveBytes += size;
  heapUse.peakBytes = std::max(heapUse.peakBytes, heapUse.liveBytes);
  return block;
}

// NOLINTBEGIN(readability-identifier-naming, readability-inconsistent-*)
extern "C" {

void *malloc(size_t size) noexcept {
  return recordAllocation(libcMalloc(withTrailer(size)), size);
}

void *calloc(size_t count, size_t size) noexcept {
  size_t total = 0;
  if (__builtin_mul_overflow(count, size, &total))
    total = SIZE_MAX;
  return recordAllocation(libcCalloc(1, withTrailer(total)), total);
}

void *realloc(void *block, size_t size) noexcept {
  size_t oldSize = block ? trailerOf(block) : 0;
  void *moved = libcRealloc(block, withTrailer(size));
  if (moved)
    heapUse.liveBytes -= oldSize;
  return recordAllocation(moved, size);
}

void free(void *block) noexcept {
  if (block)
    heapUse.liveBytes -= trailerOf(block);
  libcFree(block);
}

void *memalign(size_t alignment, size_t size) noexcept {
  return recordAllocation(libcMemalign(alignment, withTrailer(size)), size);
}

void *aligned_alloc(size_t alignment, size_t size) noexcept {
  return memalign(alignment, size);
}

int posix_memalign(void **block, size_t alignment, size_t size) noexcept {
  *block = memalign(alignment, size);
  return *block ? 0 : ENOMEM;
}

void *valloc(size_t size) noexcept { return memalign(getpagesize(), size); }

void *pvalloc(size_t size) noexcept {
  size_t page = getpagesize();
  return valloc((size + page - 1) / page * page);
}
}
// NOLINTEND(readability-identifier-naming, readability-inconsistent-*)

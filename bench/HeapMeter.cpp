//===- HeapMeter.cpp - The peak of this process's heap --------------------===//
//
// LLVM's containers call malloc directly, so this wraps glibc's allocator.
//
//===----------------------------------------------------------------------===//

#include "HeapMeter.h"
#include <algorithm>
#include <malloc.h>

static std::ptrdiff_t Growth = 0, Peak = 0;

static void *count(void *Block) {
  Growth += malloc_usable_size(Block);
  Peak = std::max(Peak, Growth);
  return Block;
}

// NOLINTBEGIN: glibc chose these names.
extern "C" {
void *__libc_malloc(size_t), *__libc_calloc(size_t, size_t),
    *__libc_realloc(void *, size_t), *__libc_memalign(size_t, size_t),
    __libc_free(void *);

void *malloc(size_t Size) noexcept { return count(__libc_malloc(Size)); }
void *calloc(size_t Count, size_t Size) noexcept {
  return count(__libc_calloc(Count, Size));
}
void *aligned_alloc(size_t Alignment, size_t Size) noexcept {
  return count(__libc_memalign(Alignment, Size));
}
void *realloc(void *Block, size_t Size) noexcept {
  Growth -= malloc_usable_size(Block);
  return count(__libc_realloc(Block, Size));
}
void free(void *Block) noexcept {
  Growth -= malloc_usable_size(Block);
  __libc_free(Block);
}
}
// NOLINTEND

std::size_t quadrille::takeHeapPeak() {
  std::size_t Result = Peak;
  Growth = Peak = 0;
  return Result;
}

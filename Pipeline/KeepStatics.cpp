//===- KeepStatics.cpp - No destructors at exit ---------------------------===//
//
// A driver's threads may still compile while the process exits: Mesa joins them
// in a handler that runs after ours would have. Our shared libraries are linked
// with --wrap, so that their tables stay.
//
//===----------------------------------------------------------------------===//

#include "llvm/Support/Compiler.h"

// NOLINTNEXTLINE(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" LLVM_LIBRARY_VISIBILITY int __wrap___cxa_atexit(void (*)(void *),
                                                           void *, void *) {
  return 0;
}

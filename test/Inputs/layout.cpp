// Compiles only with the NDEBUG setting that LLVM was built with.

#include "llvm/Config/abi-breaking.h"

#if defined(NDEBUG) == LLVM_ENABLE_ABI_BREAKING_CHECKS
#error "The target did not pass LLVM's NDEBUG setting on."
#endif

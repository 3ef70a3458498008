//===- SkipStockWQM.cpp - Keep LLVM's si-wqm from running -----------------===//
//
// The target inserts si-wqm in a way that cannot be disabled or substituted,
// but constructs it through the pass registry. So the registered constructor
// gives a pass that does nothing, when and only when a pipeline of ours asks
// for it. That pass has the ID of si-wqm, so -stop-after=si-wqm and the like
// still work.
//
//===----------------------------------------------------------------------===//

#include "../Passes.h"
#include "Hooks.h"
#include "Placeholder.h"
#include "llvm/PassInfo.h"

using namespace llvm;
using namespace quadrille;

static thread_local bool SkipNext = false;
static PassInfo::NormalCtor_t CreateStock = nullptr;

static Pass *createStockOrPlaceholder() {
  if (!std::exchange(SkipNext, false))
    return CreateStock();
  const void *ID = findPass("si-wqm").getTypeInfo();
  return new Placeholder(*static_cast<char *>(const_cast<void *>(ID)),
                         "Quadrille: in place of si-wqm");
}

void quadrille::skipStockWQM(bool Skip) {
  SkipNext = Skip;
  if (Skip)
    interceptStockWQM();
}

void quadrille::interceptStockWQM() {
  [[maybe_unused]] static const bool Swapped = [] {
    auto &Info = const_cast<PassInfo &>(findPass("si-wqm"));
    CreateStock = Info.getNormalCtor();
    Info.setNormalCtor(createStockOrPlaceholder);
    return true;
  }();
}

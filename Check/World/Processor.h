//===- Processor.h - The chip that a function runs on -----------*- C++ -*-===//

#ifndef QUADRILLE_CHECK_WORLD_PROCESSOR_H
#define QUADRILLE_CHECK_WORLD_PROCESSOR_H

#include "llvm/ADT/StringRef.h"
#include "llvm/ADT/StringSet.h"

namespace llvm {
class Function;
class MCSubtargetInfo;
class TargetMachine;
} // namespace llvm

namespace quadrille::check {

class Processor {
public:
  Processor(const llvm::TargetMachine &TM, const llvm::Function &F);

  /// By LLVM's name for the feature, such as "gfx90a-insts".
  bool has(llvm::StringRef Feature) const { return Features.contains(Feature); }
  uint64_t allLanes() const { return ~uint64_t(0) >> (64 - WaveSize); }

  const llvm::TargetMachine &TM;
  const llvm::MCSubtargetInfo &Subtarget;
  /// 9 for GFX9, and so on.
  unsigned Generation;
  unsigned WaveSize;

private:
  llvm::StringSet<> Features;
};

} // namespace quadrille::check

#endif // QUADRILLE_CHECK_WORLD_PROCESSOR_H

//===- Processor.cpp - The chip that a function runs on -------------------===//

#include "World/Processor.h"
#include "Versions.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;
using namespace quadrille::check;

Processor::Processor(const TargetMachine &TM, const Function &F)
    : TM(TM), Subtarget(*TM.getSubtargetImpl(F)) {
  for (const SubtargetFeatureKV &Feature : Subtarget.getAllProcessorFeatures())
    if (Subtarget.hasFeature(Feature.Value))
      Features.insert(nameOf(Feature));
  Generation = 6 + has("ci-insts") + has("gfx8-insts") + has("gfx9-insts") +
               has("gfx10-insts") + has("gfx11-insts") + has("gfx12-insts") +
               has("gfx13-insts");
  WaveSize = has("wavefrontsize64") || Generation < 10 ? 64 : 32;
}

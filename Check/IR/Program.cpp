//===- Program.cpp - What is worked out once for all runs -----------------===//

#include "IR/Program.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/InstrTypes.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace quadrille::check;
using namespace quadrille::check::ir;

bool ir::isEntryPoint(const Function &F) {
  using namespace CallingConv;
  return F.hasKernelCallingConv() ||
         is_contained({AMDGPU_VS, AMDGPU_GS, AMDGPU_PS, AMDGPU_CS, AMDGPU_HS,
                       AMDGPU_ES, AMDGPU_LS},
                      F.getCallingConv());
}

static bool usesHelpers(const Function &Entry, bool HasDerivatives) {
  if (Entry.hasFnAttribute("amdgpu-ps-wqm-outputs"))
    return true;
  SetVector<const Function *> Reached;
  Reached.insert(&Entry);
  bool CallsAny = false;
  for (unsigned Next = 0; Next != Reached.size(); ++Next)
    for (const Instruction &I : instructions(*Reached[Next])) {
      const auto *Call = dyn_cast<CallBase>(&I);
      if (!Call || Call->isInlineAsm())
        continue;
      if (asksForHelpers(I, HasDerivatives))
        return true;
      if (const Function *Callee = Call->getCalledFunction())
        Reached.insert(Callee);
      else if (!std::exchange(CallsAny, true))
        for (const Function &F : *Entry.getParent())
          if (F.hasAddressTaken())
            Reached.insert(&F);
    }
  return false;
}

Program::Program(const Function &Entry, const Processor &Chip)
    : Entry(Entry), Chip(Chip), Layout(Entry.getDataLayout()), Objects(Entry),
      Values(Objects, Layout),
      HasDerivatives(Entry.getCallingConv() == CallingConv::AMDGPU_PS &&
                     Chip.has("extended-image-insts")),
      UsesHelpers(usesHelpers(Entry, HasDerivatives)) {}

const Routine &Program::routineOf(const Function &F) {
  std::unique_ptr<Routine> &Code = Functions[&F].Code;
  if (!Code)
    Code = std::make_unique<Routine>(F, *this);
  return *Code;
}

const Instruction *Program::findUnmodelled() const {
  for (const Function &F : *Entry.getParent())
    if (auto Found = Functions.find(&F);
        Found != Functions.end() && Found->second.Code->Unmodelled)
      return Found->second.Code->Unmodelled;
  return nullptr;
}

Frame::Frame(const Routine &Code) : Code(Code), Waiting(Code.Blocks.size()) {
  Registers.reserve(Code.LeafCounts.size());
  for (unsigned Count : Code.LeafCounts)
    Registers.emplace_back(Count);
}

std::unique_ptr<Frame> Program::takeFrame(const Function &F) {
  const Routine &Code = routineOf(F);
  std::vector<std::unique_ptr<Frame>> &Spare = Functions[&F].SpareFrames;
  if (Spare.empty())
    return std::make_unique<Frame>(Code);
  std::unique_ptr<Frame> Taken = std::move(Spare.back());
  Spare.pop_back();
  return Taken;
}

void Program::giveBack(std::unique_ptr<Frame> Done) {
  for (WaveValue &R : Done->Registers)
    R.clear();
  fill(Done->Waiting, 0);
  Done->Position = Done->NextStep = 0;
  Done->Uncalled = 0;
  Done->LiveOutside.reset();
  const Function &F = Done->Code.Source;
  Functions[&F].SpareFrames.push_back(std::move(Done));
}

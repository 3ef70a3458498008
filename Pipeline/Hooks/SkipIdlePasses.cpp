//===- SkipIdlePasses.cpp - Save the time of stock passes -----------------===//
//
// Some stock optimizations are slow, and have nothing to gain in most shaders.
// The target adds them in ways that cannot be disabled, but each asks the
// context's OptPassGate whether it should run. So we are that gate for a
// moment.
//
//===----------------------------------------------------------------------===//

#include "Hooks.h"
#include "Placeholder.h"
#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/CodeGen/TargetPassConfig.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/OptBisect.h"
#include "llvm/Support/AMDGPUAddrSpace.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;
using namespace quadrille;

namespace {

/// Refuses one run for each entry of a list, and then leaves the context.
class Gate : public OptPassGate {
public:
  void close(LLVMContext &In, ArrayRef<StringRef> Passes) {
    Context = &In;
    Outer = &In.getOptPassGate();
    Refused.assign(Passes.begin(), Passes.end());
    In.setOptPassGate(*this);
  }

  void open() const {
    if (Context)
      std::exchange(Context, nullptr)->setOptPassGate(*Outer);
  }

  bool isEnabled() const override { return true; }

  bool shouldRunPass(StringRef Pass, StringRef Unit) const override {
    const auto *Found = find(Refused, Pass);
    if (Found == Refused.end())
      return !Outer->isEnabled() || Outer->shouldRunPass(Pass, Unit);
    Refused.erase(Found);
    if (Refused.empty())
      open();
    return false;
  }

private:
  mutable LLVMContext *Context = nullptr;
  OptPassGate *Outer = nullptr;
  mutable SmallVector<StringRef, 4> Refused;
};

class SkipAddressPasses : public FunctionPass {
public:
  static char ID;

  SkipAddressPasses() : FunctionPass(ID) {}

  StringRef getPassName() const override {
    return "Quadrille: skip the passes on addresses";
  }
  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.addRequired<TargetPassConfig>();
    AU.setPreservesAll();
  }
  bool runOnFunction(Function &F) override;
  bool doFinalization(Module &) override {
    Skipped.open();
    return false;
  }

private:
  Gate Skipped;
};

class SkipFirstCSE : public Placeholder {
public:
  static char ID;

  SkipFirstCSE() : Placeholder(ID, "Quadrille: skip the first machine-cse") {}

  bool runOnMachineFunction(MachineFunction &MF) override;
  bool doFinalization(Module &) override {
    Skipped.open();
    return false;
  }

private:
  Gate Skipped;
};

} // namespace

static bool computesAddress(const Instruction &I) {
  const auto *Address = dyn_cast<GetElementPtrInst>(&I);
  return Address && !Address->hasAllConstantIndices();
}

// Each early-cse here cleans up after the others, and a last one follows.
bool SkipAddressPasses::runOnFunction(Function &F) {
  Skipped.open();
  if (!skipFunction(F) &&
      getAnalysis<TargetPassConfig>().getOptLevel() ==
          CodeGenOptLevel::Default &&
      none_of(instructions(F), computesAddress))
    Skipped.close(F.getContext(),
                  {"separate-const-offset-from-gep", "slsr", "early-cse",
                   "nary-reassociate", "early-cse"});
  return false;
}

static bool accessesLDS(const MachineInstr &MI) {
  return any_of(MI.memoperands(), [](const MachineMemOperand *Access) {
    return Access->getAddrSpace() == AMDGPUAS::LOCAL_ADDRESS;
  });
}

// The second finds the same, but too late for accesses to LDS, which can be
// paired only if they share a base. At -O1 there is no second.
bool SkipFirstCSE::runOnMachineFunction(MachineFunction &MF) {
  Skipped.open();
  if (!skipFunction(MF.getFunction()) &&
      MF.getTarget().getOptLevel() >= CodeGenOptLevel::Default &&
      none_of(MF, [](const MachineBasicBlock &MBB) {
        return any_of(MBB, accessesLDS);
      }))
    Skipped.close(MF.getFunction().getContext(), {"machine-cse"});
  return false;
}

char SkipAddressPasses::ID = 0;
char SkipFirstCSE::ID = 0;

Pass *quadrille::createSkipAddressPassesPass() {
  return new SkipAddressPasses();
}
Pass *quadrille::createSkipFirstCSEPass() { return new SkipFirstCSE(); }

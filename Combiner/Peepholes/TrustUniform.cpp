//===- TrustUniform.cpp - Load once where the program says so -------------===//
//
// A driver puts !amdgpu.uniform on the address of a descriptor if the shader
// has promised that all lanes pick the same. GlobalISel would load it for each
// lane, and then need a waterfall loop.
//
//===----------------------------------------------------------------------===//

#include "quadrille/Combiner/Combiner.h"
#include "quadrille/Target/Tokens.h"
#include "quadrille/Target/Versions.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/Analysis/UniformityAnalysis.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/Support/AMDGPUAddrSpace.h"

using namespace llvm;
using namespace quadrille;

namespace {

class TrustUniform : public FunctionPass {
public:
  static char ID;
  TrustUniform() : FunctionPass(ID) {}

  StringRef getPassName() const override { return "Quadrille: trust uniform"; }

  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.addRequired<UniformityInfoWrapperPass>();
    // What was uniform stays so.
    AU.addPreserved<UniformityInfoWrapperPass>();
    AU.setPreservesCFG();
  }

  bool runOnFunction(Function &F) override;
};

} // namespace

char TrustUniform::ID = 0;

Pass *quadrille::createTrustUniformPass() { return new TrustUniform(); }

/// The address of \p I, if that is a load of a constant with such a promise. In
/// another block, other lanes may be on than the promise was made for.
static GetElementPtrInst *findPromisedAddress(Instruction &I,
                                              unsigned Promise) {
  auto *Load = dyn_cast<LoadInst>(&I);
  auto *Address =
      Load ? dyn_cast<GetElementPtrInst>(Load->getPointerOperand()) : nullptr;
  return Address && Address->hasMetadata(Promise) &&
                 Address->getParent() == I.getParent() &&
                 AMDGPU::isConstantAddressSpace(Address->getAddressSpace())
             ? Address
             : nullptr;
}

bool TrustUniform::runOnFunction(Function &F) {
  if (skipFunction(F))
    return false;
  UniformityInfo &UI =
      getAnalysis<UniformityInfoWrapperPass>().getUniformityInfo();
  unsigned Promise = F.getContext().getMDKindID("amdgpu.uniform");
  SmallSetVector<Use *, 4> Divergent;
  for (Instruction &I : instructions(F))
    if (GetElementPtrInst *Address = findPromisedAddress(I, Promise))
      for (Use &Part : Address->operands())
        if (isDivergent(Part, UI) && (Part->getType()->isPointerTy() ||
                                      Part->getType()->isIntegerTy(32) ||
                                      Part->getType()->isIntegerTy(64)))
          Divergent.insert(&Part);

  for (Use *Part : Divergent) {
    auto *Address = cast<Instruction>(Part->getUser());
    Part->set(IRBuilder<>(Address).CreateIntrinsic(
        Part->get()->getType(), Intrinsic::amdgcn_readfirstlane, Part->get()));
    OptimizationRemarkEmitter(&F, nullptr).emit([&] {
      return OptimizationRemark("quadrille-trust-uniform", "trust-uniform",
                                Address)
             << "read an address that is said to be uniform from the first "
                "lane";
    });
  }
  if (!Divergent.empty())
    addMissingTokens(F);
  return !Divergent.empty();
}

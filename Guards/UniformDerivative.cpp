//===- UniformDerivative.cpp - A sample of one point, in a broken quad ----===//
//
// Stock pass: uniformity
// Trigger:    A sample with uniform coordinates, after a kill or in a branch.
//             Its result is undefined in a quad that lacks lanes. Taken for
//             uniform, it lets that quad decide a branch for the whole ones.
// Remedy:     Make a coordinate look divergent.
// Upstream:   None known.
// LLVM:       22, 23
//
//===----------------------------------------------------------------------===//

#include "IRGuard.h"
#include "quadrille/Target/ImageIntrinsic.h"

using namespace llvm;
using namespace quadrille;

/// Whether a short search finds that \p Coordinate comes from a pixel's inputs.
static bool comesFromPixel(const Value *Coordinate) {
  static constexpr unsigned SearchBudget = 24;
  SmallVector<const Value *, SearchBudget> Seen = {Coordinate};
  for (unsigned I = 0; I < std::min<size_t>(Seen.size(), SearchBudget); ++I) {
    if (const auto *Input = dyn_cast<Argument>(Seen[I]);
        Input && !Input->hasInRegAttr())
      return true;
    // A call that is not convergent cannot make its input uniform.
    if (const auto *Step = dyn_cast<Instruction>(Seen[I]);
        Step && !(isa<CallBase>(Step) && cast<CallBase>(Step)->isConvergent()))
      for (const Value *Operand : Step->operand_values())
        if (isa<Instruction, Argument>(Operand) &&
            Operand->getType()->isFPOrFPVectorTy())
          Seen.push_back(Operand);
  }
  return false;
}

static Outcome showDerivative(Instruction &I) {
  auto *Call = dyn_cast<IntrinsicInst>(&I);
  const ImageIntrinsic *Form =
      Call ? ImageIntrinsic::get(Call->getIntrinsicID()) : nullptr;
  if (!Form || !Form->hasImplicitDerivative())
    return Outcome::Unchanged;
  Use &First = Call->getArgOperandUse(Form->index(ImageArg::Coordinates));
  return changedIf(!comesFromPixel(First) && makeInputDivergent(First));
}

IRGuard quadrille::guardUniformDerivative(Function &F, const TargetMachine &) {
  if (F.getCallingConv() != CallingConv::AMDGPU_PS || F.size() == 1)
    return {};
  return IRGuard({Instruction::Call}, showDerivative);
}

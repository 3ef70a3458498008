//===- RepeatedDivisor.cpp - Divisions that share a reciprocal ------------===//
//
// Stock pass: amdgpu-prelegalizer-combiner
// Trigger:    1 / y and x / y in one block, both with arcp. It takes the first
//             for the reciprocal that they are to share, and then erases it.
//             Its other combines may be what makes the 1, or the two y equal.
// Remedy:     Where a block has several arcp divisions, share the reciprocals
//             here. Only they keep the flag, and the combine starts from none.
// Upstream:   llvm/llvm-project pull request 184063
// LLVM:       22
//
//===----------------------------------------------------------------------===//

#include "Guard.h"
#include "quadrille/Target/Generic.h"
#include "llvm/CodeGen/GlobalISel/Utils.h"

using namespace llvm;
using namespace quadrille;

namespace {

/// The divisions of one block by one value.
struct Divisor {
  unsigned Count = 0;
  uint32_t CommonFlags = ~0U;
  Register Reciprocal;
};

class ReciprocalSharer {
public:
  Outcome operator()(MachineInstr &MI);

private:
  void enter(const MachineBasicBlock &MBB);

  const MachineBasicBlock *Block = nullptr;
  unsigned NumDivisions = 0;
  DenseMap<Register, Divisor> Divisors;
};

} // namespace

static bool mayUseReciprocal(const MachineInstr &MI) {
  return MI.getOpcode() == TargetOpcode::G_FDIV &&
         MI.getFlag(MachineInstr::FmArcp);
}

void ReciprocalSharer::enter(const MachineBasicBlock &MBB) {
  Block = &MBB;
  NumDivisions = 0;
  Divisors.clear();
  for (const MachineInstr &MI : make_filter_range(MBB, mayUseReciprocal)) {
    Divisor &Shared = Divisors[MI.getOperand(2).getReg()];
    ++NumDivisions;
    ++Shared.Count;
    Shared.CommonFlags &= MI.getFlags();
  }
}

Outcome ReciprocalSharer::operator()(MachineInstr &MI) {
  if (!mayUseReciprocal(MI))
    return Outcome::Unchanged;
  if (MI.getParent() != Block)
    enter(*MI.getParent());
  if (NumDivisions < 2)
    return Outcome::Unchanged;

  uint32_t Flags = MI.getFlags();
  MI.clearFlag(MachineInstr::FmArcp);
  auto [Quotient, X, Y] = MI.getFirst3Regs();
  MachineIRBuilder B(MI);
  LLT Ty = B.getMRI()->getType(Quotient);
  Divisor &Shared = Divisors[Y];
  // For halves alone, the legalizer would have made use of the flag.
  if (Shared.Count < 2 &&
      (Ty.getScalarType() != S16 || MI.getFlag(MachineInstr::FmAfn)))
    return Outcome::Changed;

  // The reciprocal may overflow where no quotient does.
  if (!Shared.Reciprocal)
    Shared.Reciprocal =
        B.buildFDiv(Ty, B.buildFConstant(Ty, 1.0), Y,
                    Shared.CommonFlags & Flags & ~MachineInstr::FmNoInfs)
            .getReg(0);
  std::optional<FPValueAndVReg> K =
      Ty.isVector() ? getFConstantSplat(X, *B.getMRI())
                    : getFConstantVRegValWithLookThrough(X, *B.getMRI());
  if (K && K->Value.isExactlyValue(1.0))
    B.buildCopy(Quotient, Shared.Reciprocal);
  else
    B.buildFMul(Quotient, X, Shared.Reciprocal, Flags);
  MI.eraseFromParent();
  return Outcome::Erased;
}

Guard quadrille::guardRepeatedDivisor(MachineFunction &, const Subtarget &) {
  return Guard({TargetOpcode::G_FDIV}, ReciprocalSharer());
}

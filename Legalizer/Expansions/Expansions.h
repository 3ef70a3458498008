//===- Expansions.h - What the IRTranslator cannot take ---------*- C++ -*-===//
//
// Each expansion returns whether it has changed or replaced the instruction.
//
//===----------------------------------------------------------------------===//

#ifndef QUADRILLE_LEGALIZER_EXPANSIONS_EXPANSIONS_H
#define QUADRILLE_LEGALIZER_EXPANSIONS_EXPANSIONS_H

#include "llvm/CodeGen/TargetSubtargetInfo.h"
#include "llvm/IR/IntrinsicInst.h"

namespace quadrille {

bool expandStrictOperation(llvm::ConstrainedFPIntrinsic &Call,
                           const llvm::TargetSubtargetInfo &STI);
/// For the intrinsics that read or set the rounding mode.
bool expandModeAccess(llvm::IntrinsicInst &Call);
bool expandAssemblyOperands(llvm::CallInst &Call);
/// For a frexp whose exponent has another width than the instruction gives.
bool expandExponentType(llvm::IntrinsicInst &Frexp);
bool expandFixedPointDivision(llvm::IntrinsicInst &Call);
/// For an srem of very few or very many bits.
bool expandRemainder(llvm::BinaryOperator &Remainder);
bool expandCompress(llvm::IntrinsicInst &Call);

/// \p With is null for an instruction without a result. Returns true.
inline bool replaceInstruction(llvm::Instruction &Old, llvm::Value *With) {
  if (With)
    Old.replaceAllUsesWith(With);
  Old.eraseFromParent();
  return true;
}

} // namespace quadrille

#endif // QUADRILLE_LEGALIZER_EXPANSIONS_EXPANSIONS_H

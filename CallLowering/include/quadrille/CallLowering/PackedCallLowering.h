//===- PackedCallLowering.h - 16-bit values, two to a register --*- C++ -*-===//

#ifndef QUADRILLE_CALLLOWERING_PACKEDCALLLOWERING_H
#define QUADRILLE_CALLLOWERING_PACKEDCALLLOWERING_H

#include "quadrille/Guards/Guards.h"
#include "llvm/CodeGen/GlobalISel/CallLowering.h"

namespace llvm {
class Pass;
} // namespace llvm

namespace quadrille {

/// Passes i16, half and bfloat values as SelectionDAG does. It turns them into
/// 32-bit parts, and has the target's own lowering place those and all else.
///
/// With your own build of LLVM, return one from the subtarget's
/// getCallLowering(). With a stock LLVM, use the two passes below. Either way,
/// stock passes get some of its output wrong without two more.
///
/// Needs: quadrille-half-registers, quadrille-fold-guard.
class PackedCallLowering : public llvm::CallLowering {
public:
  /// \p Base is the target's own lowering, and must outlive this one.
  PackedCallLowering(const llvm::TargetLowering *TLI,
                     const llvm::CallLowering &Base)
      : CallLowering(TLI), Base(Base) {}

  bool
  lowerFormalArguments(llvm::MachineIRBuilder &B, const llvm::Function &F,
                       llvm::ArrayRef<llvm::ArrayRef<llvm::Register>> VRegs,
                       llvm::FunctionLoweringInfo &FLI) const override;

  using CallLowering::lowerReturn;
  bool lowerReturn(llvm::MachineIRBuilder &B, const llvm::Value *Val,
                   llvm::ArrayRef<llvm::Register> VRegs,
                   llvm::FunctionLoweringInfo &FLI) const override;

  using CallLowering::lowerCall;
  bool lowerCall(llvm::MachineIRBuilder &B,
                 CallLoweringInfo &Info) const override;

  bool canLowerReturn(llvm::MachineFunction &MF,
                      llvm::CallingConv::ID Convention,
                      llvm::SmallVectorImpl<BaseArgInfo> &Outs,
                      bool IsVarArg) const override {
    return Base.canLowerReturn(MF, Convention, Outs, IsVarArg);
  }
  bool fallBackToDAGISel(const llvm::MachineFunction &MF) const override {
    return Base.fallBackToDAGISel(MF);
  }

private:
  const llvm::CallLowering &Base;
};

/// quadrille-hide-boundaries: the last IR pass before the IRTranslator. Puts
/// markers where 16-bit values enter and leave a function.
///
/// With \p NativeBFloat it also marks the operations on bfloat that the
/// legalizer's IR passes have left, and so needs those and
/// quadrille-image-fixup.
///
/// Needs: quadrille-call-lowering.
llvm::Pass *createHideBoundariesPass(bool NativeBFloat = false);

/// quadrille-call-lowering: must follow the IRTranslator at once. Puts the IR
/// back as it was, and runs PackedCallLowering at each marker.
///
/// Needs: quadrille-hide-boundaries, and what PackedCallLowering needs.
llvm::Pass *createCallLoweringPass();

} // namespace quadrille

#endif // QUADRILLE_CALLLOWERING_PACKEDCALLLOWERING_H

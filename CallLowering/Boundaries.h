//===- Boundaries.h - Markers where 16-bit values come and go ---*- C++ -*-===//
//
// A stock subtarget cannot be given another CallLowering. So an IR pass puts an
// llvm.fake.use at each boundary, which shows the registers of its values in
// the MIR, and takes out the calls, some of which the IRTranslator would
// refuse. A machine pass then undoes all that and lowers each boundary itself.
//
//===----------------------------------------------------------------------===//

#ifndef QUADRILLE_CALLLOWERING_BOUNDARIES_H
#define QUADRILLE_CALLLOWERING_BOUNDARIES_H

#include "llvm/CodeGen/GlobalISel/CallLowering.h"
#include "llvm/IR/Instructions.h"

namespace quadrille {

struct Boundary {
  /// The call, the operation on bfloat or the return; null for the function's
  /// arguments.
  llvm::Instruction *At = nullptr;
  /// Its operands: the arguments; or the returned value; or a call's arguments,
  /// its callee unless an intrinsic, and its result.
  llvm::CallInst *Marker = nullptr;
  /// On the marker, as its !pcsections. The IRTranslator copies that to the
  /// MIR.
  llvm::MDNode *Tag = nullptr;
  /// Takes the place of a call's result.
  llvm::Instruction *StandIn = nullptr;
  llvm::SmallVector<llvm::Instruction *, 2> Casts;
  /// A call holds no uses while it is out of its function.
  llvm::SmallVector<llvm::Value *, 4> CallOperands;
  /// Tail calls ahead of the marker, which are made plain calls while it is
  /// there.
  llvm::SmallVector<std::pair<llvm::CallInst *, llvm::CallInst::TailCallKind>,
                    0>
      TailCalls;
};

/// Puts back the IR of a function that this thread hid boundaries in,
/// and returns them. Only At and Tag are still valid then.
std::vector<Boundary> restoreBoundaries(const llvm::Function &F);

/// Stands in for the target's lowering of the arguments, which has run already
/// and cannot run twice. Takes each part from where that found it.
class ReplayArguments : public llvm::CallLowering {
public:
  /// \p Lowered has the registers that the IRTranslator gave each argument that
  /// has 16-bit values, and none for the others.
  ReplayArguments(const llvm::TargetLowering *TLI,
                  llvm::ArrayRef<llvm::ArrayRef<llvm::Register>> Lowered)
      : CallLowering(TLI), Lowered(Lowered) {}

  bool
  lowerFormalArguments(llvm::MachineIRBuilder &B,
                       const llvm::Function &Surrogate,
                       llvm::ArrayRef<llvm::ArrayRef<llvm::Register>> VRegs,
                       llvm::FunctionLoweringInfo &FLI) const override;

private:
  llvm::ArrayRef<llvm::ArrayRef<llvm::Register>> Lowered;
};

/// Whether buildNativeBFloat() can translate \p I. Holds only once the
/// legalizer's IR passes have expanded all that the processor lacks.
bool isNativeBFloat(const llvm::Instruction &I);
/// False if the processor lacks the instruction.
bool buildNativeBFloat(const llvm::Instruction &I,
                       llvm::ArrayRef<llvm::Register> Results,
                       llvm::ArrayRef<llvm::Register> Inputs,
                       llvm::MachineIRBuilder &B);

/// Whether the target may pass the inreg arguments of a call in other registers
/// than the callee reads.
inline bool mayMisplaceScalarArguments(llvm::CallingConv::ID Convention) {
  using namespace llvm::CallingConv;
  return Convention == C || Convention == Fast || Convention == Cold;
}

/// Whether the marker for the arguments has \p Arg among its operands.
bool isMarked(const llvm::Argument &Arg);

} // namespace quadrille

#endif // QUADRILLE_CALLLOWERING_BOUNDARIES_H

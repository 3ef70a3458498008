//===- Generic.h - Small helpers for generic MIR ----------------*- C++ -*-===//

#ifndef QUADRILLE_TARGET_GENERIC_H
#define QUADRILLE_TARGET_GENERIC_H

#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"
#include "llvm/CodeGen/GlobalISel/MachineIRBuilder.h"

namespace quadrille {

inline constexpr llvm::LLT S1 = llvm::LLT::scalar(1);
inline constexpr llvm::LLT S16 = llvm::LLT::scalar(16);
inline constexpr llvm::LLT S32 = llvm::LLT::scalar(32);
inline constexpr llvm::LLT S64 = llvm::LLT::scalar(64);
inline constexpr llvm::LLT V2S16 = llvm::LLT::fixed_vector(2, 16);

/// The memory type of an atomic add of two bfloats, until it has its opcode.
/// Nothing else in MIR tells it from one of two halves.
inline constexpr llvm::LLT BFloatPairMemory = llvm::LLT::fixed_vector(4, 8);

/// The same for an intrinsic on halves that stands for one on bfloats. This is
/// its !pcsections, which selection keeps.
inline llvm::MDNode *getBFloatTag(llvm::LLVMContext &Context) {
  return llvm::MDNode::get(Context,
                           llvm::MDString::get(Context, "quadrille.bfloat"));
}

/// S32, or a vector of \p Count of them.
inline llvm::LLT dwords(unsigned Count) {
  return llvm::LLT::scalarOrVector(llvm::ElementCount::getFixed(Count), S32);
}

inline bool isCallTo(const llvm::MachineInstr &MI, llvm::Intrinsic::ID ID) {
  const auto *Call = llvm::dyn_cast<llvm::GIntrinsic>(&MI);
  return Call && Call->is(ID);
}

inline bool isFloatMax(const llvm::MachineInstr &MI) {
  return MI.getOpcode() == llvm::TargetOpcode::G_FMAXNUM ||
         MI.getOpcode() == llvm::TargetOpcode::G_FMAXNUM_IEEE;
}

inline bool isFloatMin(const llvm::MachineInstr &MI) {
  return MI.getOpcode() == llvm::TargetOpcode::G_FMINNUM ||
         MI.getOpcode() == llvm::TargetOpcode::G_FMINNUM_IEEE;
}

/// The constant in the scalar \p Reg, read as a float. Unlike LLVM's matchers,
/// this also takes an integer constant, which the legalizer may leave for one.
std::optional<llvm::APFloat>
matchFloatConstant(llvm::Register Reg, const llvm::MachineRegisterInfo &MRI);

/// Moves \p B to the first place where the results of \p MI can be read.
void moveAfter(llvm::MachineInstr &MI, llvm::MachineIRBuilder &B);

} // namespace quadrille

#endif // QUADRILLE_TARGET_GENERIC_H

//===- Versions.h - What differs between releases of LLVM -------*- C++ -*-===//
//
// Only this file and Versions.cpp ask which LLVM this is. Internal to
// Quadrille: this header is not installed.
//
//===----------------------------------------------------------------------===//

#ifndef QUADRILLE_TARGET_VERSIONS_H
#define QUADRILLE_TARGET_VERSIONS_H

#include "llvm/ADT/FloatingPointMode.h"
#include "llvm/CodeGen/GlobalISel/LegalizerHelper.h"
#include "llvm/CodeGen/TargetLowering.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/IR/Instructions.h"

// For AMDGPU::getIsaVersion() and its kin.
#if LLVM_VERSION_MAJOR >= 23
#include "llvm/TargetParser/AMDGPUTargetParser.h"
#else
#include "llvm/TargetParser/TargetParser.h"
#endif

namespace llvm {
class TargetTransformInfo;
} // namespace llvm

namespace quadrille {

constexpr bool isLLVMBetween(unsigned First, unsigned Last) {
  return First <= LLVM_VERSION_MAJOR && LLVM_VERSION_MAJOR <= Last;
}

/// Whether MIR tells i32 from f32, and f16 from bf16.
inline constexpr bool TypesHaveKinds = LLVM_VERSION_MAJOR >= 23;

/// Whether the ABI packs 16-bit values even for a processor that cannot compute
/// with them.
inline constexpr bool AlwaysPacksHalves = LLVM_VERSION_MAJOR >= 23;

/// Whether a shader returns a vector of bfloat as it does floats.
inline constexpr bool ReturnsBFloatVectorsAsFloats = LLVM_VERSION_MAJOR >= 23;

/// Whether a caller may put inreg arguments where the callee expects its
/// scratch descriptor.
inline constexpr bool CallersIgnoreScratchDescriptor = LLVM_VERSION_MAJOR < 23;

#if LLVM_VERSION_MAJOR >= 23
inline constexpr llvm::StringLiteral FirstBankPass = "amdgpu-regbankselect",
                                     LastBankPass = "amdgpu-regbanklegalize",
                                     ProloguePass = "prolog-epilog";
inline constexpr unsigned LeadingZerosOfNonzero =
                              llvm::TargetOpcode::G_CTLZ_ZERO_POISON,
                          TrailingZerosOfNonzero =
                              llvm::TargetOpcode::G_CTTZ_ZERO_POISON;
using ConditionalBranch = llvm::CondBrInst;
#else
inline constexpr llvm::StringLiteral FirstBankPass = "regbankselect",
                                     LastBankPass = "regbankselect",
                                     ProloguePass = "prologepilog";
inline constexpr unsigned LeadingZerosOfNonzero =
                              llvm::TargetOpcode::G_CTLZ_ZERO_UNDEF,
                          TrailingZerosOfNonzero =
                              llvm::TargetOpcode::G_CTTZ_ZERO_UNDEF;
using ConditionalBranch = llvm::BranchInst;
#endif

inline ConditionalBranch *asConditionalBranch(llvm::Instruction *I) {
  auto *Branch = llvm::dyn_cast<ConditionalBranch>(I);
  return Branch && Branch->getNumSuccessors() == 2 ? Branch : nullptr;
}

template <typename Uniformity>
bool isDivergent(llvm::Register Reg, const Uniformity &UI) {
#if LLVM_VERSION_MAJOR >= 23
  return UI.isDivergentAtDef(Reg);
#else
  return UI.isDivergent(Reg);
#endif
}

template <typename Uniformity>
bool isDivergent(const llvm::Use &U, const Uniformity &UI) {
#if LLVM_VERSION_MAJOR >= 23
  return UI.isDivergentAtUse(U);
#else
  return UI.isDivergentUse(U);
#endif
}

/// What the bits of a value stand for.
enum class ValueKind : uint8_t { Unsaid, Integer, Float, BFloat };

/// Unsaid for a pointer, and for a type such as s32.
inline ValueKind kindOf([[maybe_unused]] llvm::LLT Ty) {
#if LLVM_VERSION_MAJOR >= 23
  if (Ty.isInteger() || Ty.isIntegerVector())
    return ValueKind::Integer;
  if (Ty.isFloatOrFloatVector())
    return Ty.getFpSemantics() == llvm::APFloat::S_BFloat ? ValueKind::BFloat
                                                          : ValueKind::Float;
#endif
  return ValueKind::Unsaid;
}

/// The type with the shape of \p Ty. An integer, if no float is that wide.
llvm::LLT withKind(llvm::LLT Ty, ValueKind Kind);

/// What LLVM's own combiners can tell of \p Reg.
bool isNeverNaN(llvm::Register Reg, const llvm::MachineRegisterInfo &MRI);
bool isNeverSignallingNaN(llvm::Register Reg,
                          const llvm::MachineRegisterInfo &MRI);

llvm::LegalizerHelper makeLegalizerHelper(const llvm::LegalizerInfo &Rules,
                                          llvm::GISelChangeObserver &Observer,
                                          llvm::MachineIRBuilder &B,
                                          llvm::GISelValueTracking &VT);

/// Does the work of the stock legalizer with the builder \p B, as far as that
/// succeeds.
void legalizeFunction(llvm::MachineIRBuilder &B,
                      llvm::GISelChangeObserver *Observer);

/// The types that give the intrinsic \p ID this \p Signature, if any do.
std::optional<llvm::SmallVector<llvm::Type *>>
findOverloads(llvm::Intrinsic::ID ID, llvm::FunctionType *Signature);

/// What the target says that the intrinsic \p Call reads or writes.
std::optional<llvm::TargetLowering::IntrinsicInfo>
findMemoryAccess(const llvm::CallBase &Call, llvm::MachineFunction &MF);

llvm::StringRef nameOf(const llvm::SubtargetFeatureKV &Feature);
/// What this LLVM calls the feature that Names.def calls \p Name.
llvm::StringRef currentFeatureName(llvm::StringRef Name);

/// The function attributes, as text, that give floats the mode \p OfFloats and
/// every other type the mode \p OfOthers.
std::string spellDenormalModes(llvm::DenormalMode OfOthers,
                               llvm::DenormalMode OfFloats);
void setDenormalModes(llvm::Function &F, llvm::DenormalMode OfOthers,
                      llvm::DenormalMode OfFloats);
/// Whether \p F asks for a denormal mode in words that this LLVM ignores.
bool hasIgnoredDenormalMode(const llvm::Function &F);

/// Has LLVM's uniformity analysis spread something other than divergence, from
/// the instructions that \p IsSource picks.
llvm::TargetTransformInfo
treatAsDivergence(std::function<bool(const llvm::Instruction &)> IsSource,
                  const llvm::DataLayout &DL);

} // namespace quadrille

#endif // QUADRILLE_TARGET_VERSIONS_H

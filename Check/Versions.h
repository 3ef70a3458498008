//===- Versions.h - What differs between releases of LLVM -------*- C++ -*-===//
//
// The checker shares nothing with the code that it checks, not even this.
//
//===----------------------------------------------------------------------===//

#ifndef QUADRILLE_CHECK_VERSIONS_H
#define QUADRILLE_CHECK_VERSIONS_H

#include "llvm/CodeGen/TargetOpcodes.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Target/TargetMachine.h"

namespace quadrille::check {

using Descriptor = llvm::Intrinsic::IITDescriptor;

/// Which types a caller may choose for one entry of an intrinsic's signature.
enum class Overload { None, Any, Integer, Float, Pointer, Vector };

#if LLVM_VERSION_MAJOR >= 23

inline constexpr unsigned LeadingZerosOfNonzero =
                              llvm::TargetOpcode::G_CTLZ_ZERO_POISON,
                          TrailingZerosOfNonzero =
                              llvm::TargetOpcode::G_CTTZ_ZERO_POISON;
inline constexpr auto SameVectorWidth = Descriptor::SameVecWidth;

inline bool isBranch(const llvm::Value *V) {
  return llvm::isa<llvm::UncondBrInst, llvm::CondBrInst>(V);
}

inline unsigned countMembers(const Descriptor &Struct) {
  return Struct.StructNumElements;
}

inline Overload overloadOf(const Descriptor &D) {
  if (D.Kind != Descriptor::Overloaded)
    return Overload::None;
  auto [Shape, Element] = D.getOverloadConstraints();
  return Element == Descriptor::EC_Integer   ? Overload::Integer
         : Element == Descriptor::EC_Float   ? Overload::Float
         : Element == Descriptor::EC_Pointer ? Overload::Pointer
         : Shape == Descriptor::VC_Vector    ? Overload::Vector
                                             : Overload::Any;
}

inline void returnAll(llvm::MutableArrayRef<llvm::Value *> Results,
                      llvm::IRBuilderBase &B) {
  B.CreateAggregateRet(Results);
}

inline llvm::StringRef nameOf(const llvm::SubtargetFeatureKV &Feature) {
  return Feature.key();
}

inline const llvm::MCAsmInfo &asmInfoOf(const llvm::TargetMachine &TM) {
  return TM.getMCAsmInfo();
}

inline const llvm::MCRegisterInfo &registersOf(const llvm::TargetMachine &TM) {
  return TM.getMCRegisterInfo();
}

inline std::unique_ptr<llvm::MCContext>
createContext(const llvm::TargetMachine &TM, const llvm::MCSubtargetInfo &STI,
              const llvm::SourceMgr *Sources = nullptr) {
  return std::make_unique<llvm::MCContext>(TM.getTargetTriple(), asmInfoOf(TM),
                                           registersOf(TM), STI, Sources);
}

inline llvm::MCTargetAsmParser *
createTargetParser(const llvm::TargetMachine &TM,
                   const llvm::MCSubtargetInfo &STI,
                   llvm::MCAsmParser &Parser) {
  return TM.getTarget().createMCAsmParser(STI, Parser, *TM.getMCInstrInfo());
}

#else

inline constexpr unsigned LeadingZerosOfNonzero =
                              llvm::TargetOpcode::G_CTLZ_ZERO_UNDEF,
                          TrailingZerosOfNonzero =
                              llvm::TargetOpcode::G_CTTZ_ZERO_UNDEF;
inline constexpr auto SameVectorWidth = Descriptor::SameVecWidthArgument;

inline bool isBranch(const llvm::Value *V) {
  return llvm::isa<llvm::BranchInst>(V);
}

inline unsigned countMembers(const Descriptor &Struct) {
  return Struct.Struct_NumElements;
}

inline Overload overloadOf(const Descriptor &D) {
  if (D.Kind != Descriptor::Argument ||
      D.getArgumentKind() == Descriptor::AK_MatchType)
    return Overload::None;
  Descriptor::ArgKind Kind = D.getArgumentKind();
  return Kind == Descriptor::AK_AnyInteger   ? Overload::Integer
         : Kind == Descriptor::AK_AnyFloat   ? Overload::Float
         : Kind == Descriptor::AK_AnyPointer ? Overload::Pointer
         : Kind == Descriptor::AK_AnyVector  ? Overload::Vector
                                             : Overload::Any;
}

inline void returnAll(llvm::MutableArrayRef<llvm::Value *> Results,
                      llvm::IRBuilderBase &B) {
  B.CreateAggregateRet(Results.data(), Results.size());
}

inline llvm::StringRef nameOf(const llvm::SubtargetFeatureKV &Feature) {
  return Feature.Key;
}

inline const llvm::MCAsmInfo &asmInfoOf(const llvm::TargetMachine &TM) {
  return *TM.getMCAsmInfo();
}

inline const llvm::MCRegisterInfo &registersOf(const llvm::TargetMachine &TM) {
  return *TM.getMCRegisterInfo();
}

inline std::unique_ptr<llvm::MCContext>
createContext(const llvm::TargetMachine &TM, const llvm::MCSubtargetInfo &STI,
              const llvm::SourceMgr *Sources = nullptr) {
  return std::make_unique<llvm::MCContext>(TM.getTargetTriple(), &asmInfoOf(TM),
                                           &registersOf(TM), &STI, Sources);
}

inline llvm::MCTargetAsmParser *
createTargetParser(const llvm::TargetMachine &TM,
                   const llvm::MCSubtargetInfo &STI,
                   llvm::MCAsmParser &Parser) {
  return TM.getTarget().createMCAsmParser(STI, Parser, *TM.getMCInstrInfo(),
                                          TM.Options.MCOptions);
}

#endif

/// Whether a shader returns a vector of bfloat in VGPRs, as it does floats.
inline constexpr bool ReturnsBFloatVectorsInVGPRs = LLVM_VERSION_MAJOR >= 23;

} // namespace quadrille::check

#endif // QUADRILLE_CHECK_VERSIONS_H

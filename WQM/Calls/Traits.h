//===- Traits.h - What a function means for helper lanes --------*- C++ -*-===//

#ifndef QUADRILLE_WQM_CALLS_TRAITS_H
#define QUADRILLE_WQM_CALLS_TRAITS_H

#include "llvm/ADT/BitmaskEnum.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/SmallVector.h"

namespace llvm {
class CallBase;
class CallInst;
class Function;
class FunctionType;
class Instruction;
class Module;
} // namespace llvm

namespace quadrille::wqm {

LLVM_ENABLE_BITMASK_ENUMS_IN_NAMESPACE();

enum class Traits : uint8_t {
  None = 0,
  TakesDerivatives = 1 << 0,
  /// To memory that others see.
  Writes = 1 << 1,
  /// A test of the live mask does not make each write right: its result is
  /// read, or it may be data flow.
  WritesAreEntangled = 1 << 2,
  /// Kills, demotes, or asks which lanes are helpers.
  UsesLiveMask = 1 << 3,
  WritesLDS = 1 << 4,
  LLVM_MARK_AS_BITMASK_ENUM(WritesLDS)
};

inline bool hasAny(Traits Found, Traits Wanted) {
  return (Found & Wanted) != Traits::None;
}

/// The callee, if its body is the one that will run.
llvm::Function *findKnownCallee(const llvm::CallBase &Call);

/// Whether \p I is an intrinsic that asks for helper lanes.
bool asksForHelpers(const llvm::Instruction &I);

/// Whether \p Call is of a function, and not an intrinsic or assembly.
bool isRealCall(const llvm::CallBase &Call);

/// The traits of each function, with those of all that it calls.
class ModuleTraits {
public:
  explicit ModuleTraits(llvm::Module &M);

  Traits of(const llvm::Function &F) const { return Found.lookup(&F); }
  Traits of(const llvm::Instruction &I) const;
  bool isRecursive(const llvm::Function &F) const {
    return Recursive.contains(&F);
  }
  /// Whether any flat pointer may be the address of a variable on the stack.
  bool hasFlatStackPointers() const { return HasFlatStackPointers; }

private:
  Traits ofUnknownCall(const llvm::CallBase &Call) const;
  Traits ofStore(unsigned AddressSpace) const;
  void addTraits(llvm::Function &F, Traits More);

  llvm::DenseMap<const llvm::Function *, Traits> Found;
  llvm::DenseSet<const llvm::Function *> Recursive;
  /// Of the functions that take derivatives and can be called indirectly.
  llvm::DenseSet<const llvm::FunctionType *> TypesWithDerivatives;
  bool HasFlatStackPointers = false;
};

llvm::SmallVector<llvm::CallInst *> findRealCalls(llvm::Function &F);
bool isPixelShader(const llvm::Function &F);
bool hasVariables(const llvm::Function &F);
bool usesHelpers(const llvm::Function &Shader, const ModuleTraits &Known);

/// Whether helpers could need anything from \p Call. If not, it will be exact.
bool mayMatterToHelpers(const llvm::CallInst &Call, Traits Has,
                        bool HasVariables);

} // namespace quadrille::wqm

#endif // QUADRILLE_WQM_CALLS_TRAITS_H

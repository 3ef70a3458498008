//===- IRGuard.h - What the file of a guard on IR provides ------*- C++ -*-===//

#ifndef QUADRILLE_GUARDS_IRGUARD_H
#define QUADRILLE_GUARDS_IRGUARD_H

#include "Guard.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/Target/TargetMachine.h"

namespace quadrille {

using IRGuard = BasicGuard<llvm::Instruction>;

/// Returns an empty guard for a function in which the fault cannot occur.
using IRGuardFactory = IRGuard(llvm::Function &, const llvm::TargetMachine &);

#define GUARD(...)
#define IR_GUARD(Name, Pass, Function, ...) IRGuardFactory Function;
#define GUARD_PASS(...)
#include "quadrille/Guards/Guards.def"

/// Null unless \p V calls one of \p IDs.
inline llvm::IntrinsicInst *
matchIntrinsic(llvm::Value *V, std::initializer_list<llvm::Intrinsic::ID> IDs) {
  auto *Call = llvm::dyn_cast<llvm::IntrinsicInst>(V);
  return Call && llvm::is_contained(IDs, Call->getIntrinsicID()) ? Call
                                                                 : nullptr;
}

/// An instruction that gives \p V, and leaves no code.
inline llvm::Value *buildCopy(llvm::Value *V, llvm::BasicBlock::iterator At) {
  if (V->getType()->isAggregateType())
    return new llvm::FreezeInst(V, "", At);
  return new llvm::BitCastInst(V, V->getType(), "", At);
}

/// Puts a cast that does nothing ahead of \p Input. That stops the patterns of
/// the next few passes, but not ScalarEvolution, and leaves no code.
inline void hideBehindCast(llvm::Use &Input) {
  auto *Reader = llvm::cast<llvm::Instruction>(Input.getUser());
  Input.set(buildCopy(Input, Reader->getIterator()));
}

/// Keeps LLVM from folding \p Call for constant inputs. Returns false if that
/// is so already.
inline bool forbidFolding(llvm::CallBase &Call) {
  if (Call.isNoBuiltin())
    return false;
  Call.addFnAttr(llvm::Attribute::NoBuiltin);
  return true;
}

/// Has the uniformity analysis take \p Input for divergent, by a select between
/// it and itself. Returns false if it is one already.
bool makeInputDivergent(llvm::Use &Input);

/// Gives the constants among \p Inputs the values that \p Reader takes them
/// for, in its denormal mode. Returns whether any has changed.
bool flushConstants(llvm::MutableArrayRef<llvm::Use> Inputs,
                    const llvm::Instruction &Reader);

/// Whether \p F may have a cycle. That has such an edge, in any order of the
/// blocks.
bool hasEdgeBack(const llvm::Function &F);

/// Whether amdgpu-lower-buffer-fat-pointers lowers values of type \p Ty.
bool isBufferPointer(const llvm::Type *Ty);

} // namespace quadrille

#endif // QUADRILLE_GUARDS_IRGUARD_H

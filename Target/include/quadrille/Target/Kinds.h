//===- Kinds.h - Integers and floats in MIR ---------------------*- C++ -*-===//
//
// From LLVM 23 on, the type of a value also says whether it is an integer or a
// float, and the selector's patterns ask. A rule says only how wide its values
// are, with types such as S32. Their kinds follow from the instructions that
// make and read them, and ShaderPass fills them in after each pass.
//
//===----------------------------------------------------------------------===//

#ifndef QUADRILLE_TARGET_KINDS_H
#define QUADRILLE_TARGET_KINDS_H

#include "quadrille/Target/Subtarget.h"
#include "llvm/CodeGen/GlobalISel/MachineIRBuilder.h"

namespace quadrille {

/// Whether some value has a kind. None has in MIR that was written for LLVM 22.
bool hasKinds(const llvm::MachineFunction &MF);

/// Gives a kind to each value that has none, and adds a bitcast wherever an
/// instruction needs another kind than its operand has.
void settleKinds(llvm::MachineFunction &MF, const Subtarget &ST);

/// Whether \p From and \p To are f16 and i16, and the target has no legal
/// bitcast between them.
bool lacksBitcast(llvm::LLT To, llvm::LLT From, const Subtarget &ST);

/// Stands in for such a bitcast: two hints, with an s16 between them.
llvm::MachineInstrBuilder buildHalfCast(const llvm::DstOp &To,
                                        llvm::Register From,
                                        llvm::MachineIRBuilder &B);

/// Has integers carry the bfloats between the instructions that compute with
/// them. The target cannot legalize a cast to one, or take a vector apart.
bool carryBFloatsAsIntegers(llvm::MachineFunction &MF, const Subtarget &ST);

} // namespace quadrille

#endif // QUADRILLE_TARGET_KINDS_H

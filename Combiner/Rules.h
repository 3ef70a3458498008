//===- Rules.h - The combiner's rules ---------------------------*- C++ -*-===//
//
// A rule returns whether it changed the instruction. Rules.def has the table
// that says which opcodes each one is offered. Every rule keeps results exact.
//
//===----------------------------------------------------------------------===//

#ifndef QUADRILLE_COMBINER_RULES_H
#define QUADRILLE_COMBINER_RULES_H

#include "quadrille/Target/Generic.h"
#include "quadrille/Target/Subtarget.h"
#include "llvm/CodeGen/GlobalISel/GISelChangeObserver.h"
#include "llvm/CodeGen/GlobalISel/GISelValueTracking.h"
#include "llvm/CodeGen/GlobalISel/MachineIRBuilder.h"

namespace quadrille {

/// What in a function changes EXEC, other than its branches and WQM. These are
/// facts of the whole function, since later passes move and merge compares.
struct LaneFacts {
  /// Some instructions run with lanes on that control flow has turned off.
  bool HasStrictCode = false;
  /// Lanes may go off for good in the middle of a block.
  bool DropsLanes = false;

  static LaneFacts find(const llvm::MachineFunction &MF);
};

struct RuleContext {
  const Subtarget &ST;
  llvm::MachineRegisterInfo &MRI;
  /// Inserts ahead of the instruction that the rule was called for.
  llvm::MachineIRBuilder &B;
  llvm::GISelChangeObserver &Observer;
  const LaneFacts &Lanes;
  llvm::GISelValueTracking &Values;

  /// What defines the value of \p Reg. Looks through copies between banks, but
  /// not through those that save a value for each lane on leaving a loop.
  llvm::MachineInstr *defOf(llvm::Register Reg) const;
  /// Likewise, but null if the value has any other reader.
  llvm::MachineInstr *soleDefOf(llvm::Register Reg) const;
  /// Like defOf(), but null unless the inputs of the definition may be read at
  /// \p Reader. Past a divergent loop, an SGPR no longer has a lane's value.
  llvm::MachineInstr *openDefOf(llvm::Register Reg,
                                const llvm::MachineInstr &Reader) const;
  /// The definition of \p Reg, if it has this \p Opcode, is in the block of
  /// \p Reader, and would go with it.
  llvm::MachineInstr *matchPart(llvm::Register Reg, unsigned Opcode,
                                const llvm::MachineInstr &Reader) const;
  /// The register that \p Reg is a copy of, or else \p Reg.
  llvm::Register originOf(llvm::Register Reg) const;
  /// Whether \p Reg is an SGPR, or a copy of one.
  bool isScalar(llvm::Register Reg) const {
    return ST.bankOf(originOf(Reg)) == Bank::SGPR;
  }
  /// Whether the result of \p MI is a VGPR of type \p Ty.
  bool makesVector(const llvm::MachineInstr &MI, llvm::LLT Ty) const {
    return MRI.getType(MI.getOperand(0).getReg()) == Ty &&
           isVGPR(MI.getOperand(0).getReg());
  }
  /// The constant in operand \p Index of \p MI, if it is less than \p Limit.
  std::optional<unsigned> smallConstant(const llvm::MachineInstr &MI,
                                        unsigned Index, unsigned Limit) const;
  std::optional<llvm::APFloat> floatConstant(llvm::Register Reg) const {
    return matchFloatConstant(Reg, MRI);
  }
  std::optional<llvm::APInt> intConstant(llvm::Register Reg) const;

  /// The input of \p MI, if that flips the lowest bit of it and no other.
  llvm::Register matchNot(const llvm::MachineInstr &MI) const;
  /// Whether the readers of \p Mask stay right if a compare defines it. For
  /// some the selector then leaves out the AND with EXEC.
  bool mayBecomeCompare(llvm::Register Mask) const;

  bool isVGPR(llvm::Register Reg) const { return ST.bankOf(Reg) == Bank::VGPR; }
  llvm::Register inVGPR(llvm::Register Reg) const;
  llvm::DstOp vector(llvm::LLT Ty) const { return {&ST.bank(Bank::VGPR), Ty}; }
  llvm::DstOp scalar(llvm::LLT Ty) const { return {&ST.bank(Bank::SGPR), Ty}; }
  /// In a VGPR, as is the next.
  llvm::Register buildConstant(int64_t Value, llvm::LLT Ty = S32) const;
  llvm::Register buildFloatConstant(const llvm::APFloat &Value,
                                    llvm::LLT Ty) const;
  /// A copy of \p Reg for a selected instruction to read. That gives its inputs
  /// a register class, which the other readers of \p Reg should not get.
  llvm::Register copyForSelection(llvm::Register Reg) const;
  /// Replaces \p Old with \p New, a selected instruction not yet inserted.
  void select(llvm::MachineInstr &Old, llvm::MachineInstrBuilder New) const;

  /// Erases \p Old, whose readers get \p Value instead. Returns true.
  bool replace(llvm::MachineInstr &Old, llvm::Register Value) const;
  bool replace(llvm::MachineInstr &Old,
               const llvm::MachineInstrBuilder &New) const {
    return replace(Old, New.getReg(0));
  }
  void setOperand(llvm::MachineInstr &MI, unsigned Index,
                  llvm::Register Reg) const;
};

/// The register in the input of \p MI that has this \p Index.
inline llvm::Register input(const llvm::MachineInstr &MI, unsigned Index) {
  return MI.getOperand(MI.getNumExplicitDefs() + Index).getReg();
}

/// How many instructions lie between \p Earlier and \p Later. Nothing unless
/// they are in that order in one block, with no more than \p Limit in between,
/// and no obstacle.
std::optional<unsigned> findClearDistance(
    const llvm::MachineInstr &Earlier, const llvm::MachineInstr &Later,
    unsigned Limit,
    llvm::function_ref<bool(const llvm::MachineInstr &)> IsObstacle);

/// Whether a float operand can be \p K without a literal.
bool isInlineConstant(const llvm::APFloat &K);
/// The same for a dword operand of any type.
bool isInlineConstant(const llvm::APInt &Dword);

using Rule = bool(llvm::MachineInstr &MI, const RuleContext &Ctx);

/// A rule for a whole function calls this at each place that it changes.
using Announce = llvm::function_ref<void(const llvm::MachineInstr &)>;
using FunctionRule = void(llvm::MachineFunction &MF, const Subtarget &ST,
                          Announce Fired);

#define RULE(Name, Function, Opcodes, Remark) Rule Function;
#define EARLY_RULE RULE
#define LATE_RULE RULE
#define FUNCTION_RULE(Name, Function, Opcodes, Remark) FunctionRule Function;
#include "quadrille/Combiner/Rules.def"

/// The operands of llvm.amdgcn.update.dpp.
namespace UpdateDPP {
enum { Old = 2, Source, Control, RowMask, BankMask, ReadsZero };

inline bool masksNoLane(const llvm::MachineInstr &MI) {
  static constexpr int64_t AllFour = 0xF;
  return MI.getOperand(RowMask).getImm() == AllFour &&
         MI.getOperand(BankMask).getImm() == AllFour;
}
} // namespace UpdateDPP

} // namespace quadrille

#endif // QUADRILLE_COMBINER_RULES_H

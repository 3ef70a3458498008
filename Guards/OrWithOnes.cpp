//===- OrWithOnes.cpp - Keep x | -1 from becoming x -----------------------===//
//
// Stock pass: si-fold-operands
// Trigger:    An OR with all ones, which it turns into a move of the wrong
//             input. The generic combiners leave one only where they do not see
//             the constant: in a pair of halves, a lane mask, or one dword of a
//             wider value.
// Remedy:     Find every constant that si-fold-operands could find, and
//             replace an OR that gives all ones with a move of -1.
// Upstream:   llvm/llvm-project pull request 189655
// LLVM:       22
//
//===----------------------------------------------------------------------===//

#include "Guard.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"

using namespace llvm;
using namespace quadrille;

using Dword = std::optional<uint32_t>;

static constexpr uint32_t AllOnes = ~0U;

static bool isOr(Op Opcode) {
  return is_contained({Op::S_OR_B32, Op::V_OR_B32_e32, Op::V_OR_B32_e64},
                      Opcode);
}

static bool isAnd(Op Opcode) {
  return is_contained({Op::S_AND_B32, Op::V_AND_B32_e32, Op::V_AND_B32_e64},
                      Opcode);
}

static Dword foldBinary(Op Opcode, Dword Left, Dword Right) {
  if (isOr(Opcode) && (Left == AllOnes || Right == AllOnes))
    return AllOnes;
  if (isAnd(Opcode) && (Left == 0U || Right == 0U))
    return 0;
  if (!Left || !Right)
    return std::nullopt;
  uint32_t A = *Left, B = *Right;
  if (isOr(Opcode))
    return A | B;
  if (isAnd(Opcode))
    return A & B;
  switch (Opcode) {
  case Op::S_XOR_B32:
  case Op::V_XOR_B32_e32:
  case Op::V_XOR_B32_e64:
    return A ^ B;
  case Op::S_XNOR_B32:
    return ~(A ^ B);
  case Op::S_NAND_B32:
    return ~(A & B);
  case Op::S_NOR_B32:
    return ~(A | B);
  case Op::S_ANDN2_B32:
    return A & ~B;
  case Op::S_ORN2_B32:
    return A | ~B;
  case Op::S_LSHL_B32:
    return A << B % 32;
  case Op::S_LSHR_B32:
    return A >> B % 32;
  case Op::S_ASHR_I32:
    return int32_t(A) >> B % 32;
  case Op::V_LSHLREV_B32_e64:
    return B << A % 32;
  case Op::V_LSHRREV_B32_e64:
    return B >> A % 32;
  case Op::V_ASHRREV_I32_e64:
    return int32_t(B) >> A % 32;
  default:
    return std::nullopt;
  }
}

namespace {

/// The dwords of virtual registers that hold a constant.
class KnownDwords {
public:
  KnownDwords(MachineFunction &MF, const Subtarget &ST) : ST(ST) {
    for (const MachineBasicBlock *MBB : ReversePostOrderTraversal(&MF))
      for (const MachineInstr &MI : *MBB)
        visit(MI);
  }

  Dword read(const MachineOperand &MO, unsigned Index = 0) const;

private:
  /// Takes note of the result of \p MI, whose inputs have had their turn.
  void visit(const MachineInstr &MI);
  Dword evaluate(const MachineInstr &MI, unsigned Index) const;

  const Subtarget &ST;
  DenseMap<std::pair<Register, unsigned>, uint32_t> Values;
};

} // namespace

Dword KnownDwords::read(const MachineOperand &MO, unsigned Index) const {
  if (MO.isImm())
    return Index ? Hi_32(MO.getImm()) : Lo_32(MO.getImm());
  if (!MO.isReg())
    return std::nullopt;
  if (unsigned Part = MO.getSubReg()) {
    if (ST.TRI.getSubRegIdxSize(Part) < 32)
      return std::nullopt;
    Index += ST.TRI.getSubRegIdxOffset(Part) / 32;
  }
  auto Found = Values.find({MO.getReg(), Index});
  return Found == Values.end() ? Dword() : Found->second;
}

Dword KnownDwords::evaluate(const MachineInstr &MI, unsigned Index) const {
  auto Input = [&](unsigned I) { return read(MI.getOperand(I), Index); };
  if (MI.isRegSequence()) {
    for (unsigned I = 1; I != MI.getNumExplicitOperands(); I += 2) {
      unsigned Part = MI.getOperand(I + 1).getImm();
      unsigned First = ST.TRI.getSubRegIdxOffset(Part) / 32;
      if (Index >= First && Index < First + ST.TRI.getSubRegIdxSize(Part) / 32)
        return read(MI.getOperand(I), Index - First);
    }
    return std::nullopt;
  }
  if (MI.isCopy())
    return Input(1);

  switch (Op Opcode = ST.identify(MI)) {
  case Op::S_MOV_B32:
  case Op::S_MOV_B64:
  case Op::S_MOV_B64_IMM_PSEUDO:
  case Op::V_MOV_B32_e32:
  case Op::V_MOV_B64_PSEUDO:
  case Op::V_READFIRSTLANE_B32:
  case Op::V_READLANE_B32:
    return Input(1);
  case Op::S_NOT_B32:
  case Op::V_NOT_B32_e32:
  case Op::V_NOT_B32_e64:
    if (Dword Bits = Input(1))
      return ~*Bits;
    return std::nullopt;
  case Op::V_CNDMASK_B32_e64:
    // Each input follows its modifiers.
    return Input(1) == 0U && Input(3) == 0U && Input(2) == Input(4) ? Input(2)
                                                                    : Dword();
  default:
    return MI.getNumExplicitOperands() == 3
               ? foldBinary(Opcode, Input(1), Input(2))
               : Dword();
  }
}

void KnownDwords::visit(const MachineInstr &MI) {
  if (MI.getNumExplicitDefs() != 1 ||
      (!MI.isCopy() && !MI.isRegSequence() && ST.identify(MI) == Op::Other))
    return;
  Register Result = MI.getOperand(0).getReg();
  if (!Result.isVirtual() || !ST.MRI.hasOneDef(Result))
    return;
  for (unsigned Index :
       seq<unsigned>(ST.TRI.getRegSizeInBits(Result, ST.MRI) / 32))
    if (Dword Bits = evaluate(MI, Index))
      Values[{Result, Index}] = *Bits;
}

Guard quadrille::guardOrWithOnes(MachineFunction &MF, const Subtarget &ST) {
  return Guard({Op::S_OR_B32, Op::V_OR_B32_e32, Op::V_OR_B32_e64},
               [&MF, &ST, Known = std::optional<KnownDwords>()](
                   MachineInstr &MI) mutable {
                 // That pass leaves an OR whose SCC is read.
                 if (!MI.allImplicitDefsAreDead())
                   return Outcome::Unchanged;
                 if (!Known)
                   Known.emplace(MF, ST);
                 if (Known->read(MI.getOperand(0)) != AllOnes)
                   return Outcome::Unchanged;
                 Op Move = ST.is(MI, Op::S_OR_B32) ? Op::S_MOV_B32
                                                   : Op::V_MOV_B32_e32;
                 BuildMI(*MI.getParent(), MI, MI.getDebugLoc(), ST.desc(Move),
                         MI.getOperand(0).getReg())
                     .addImm(-1);
                 MI.eraseFromParent();
                 return Outcome::Erased;
               });
}

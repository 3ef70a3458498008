//===- Function.cpp - Says in IR what a machine function does -------------===//

#include "MIR/Function.h"
#include "IR/Attributes.h"
#include "MIR/Lifter.h"
#include "Versions.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/CodeGen/RegisterBank.h"
#include "llvm/CodeGen/TargetRegisterInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Verifier.h"
#include "llvm/Transforms/Utils/PromoteMemToReg.h"

using namespace llvm;
using namespace quadrille::check;

static bool copiesPhysical(const MachineInstr &MI, unsigned Index) {
  return MI.isCopy() && MI.getOperand(Index).getReg().isPhysical();
}

static bool onlyShowsValues(const Lifter &L) {
  return (L.instr().isReturn() && !L.instr().isCall()) ||
         L.opcodeName() == "S_NOP";
}

/// The operands of the current instruction that are results of the function.
static SmallVector<const MachineOperand *> shownOperands(const Lifter &L) {
  SmallVector<const MachineOperand *> Shown;
  if (copiesPhysical(L.instr(), 0))
    Shown.push_back(&L.instr().getOperand(1));
  else if (onlyShowsValues(L))
    for (const MachineOperand &Use : L.instr().all_uses())
      if (Use.getReg().isVirtual())
        Shown.push_back(&Use);
  return Shown;
}

static bool isIn(StringRef Bank, Register Reg, const MachineRegisterInfo &MRI) {
  if (Reg.isPhysical())
    return StringRef(MRI.getTargetRegisterInfo()->getName(Reg))
        .starts_with(Bank);
  const RegisterBank *Assigned = MRI.getRegBankOrNull(Reg);
  return Assigned && Assigned->getName() == Bank;
}

static const Port *findPort(ArrayRef<Port> Ports, Register Physical) {
  const Port *Found = find_if(
      Ports, [&](const Port &P) { return P.Physical == Physical.id(); });
  return Found == Ports.end() ? nullptr : Found;
}

Interface quadrille::check::findInterface(const MachineFunction &MF,
                                          Module &Into) {
  Lifter L(MF, Into.getContext());
  auto Add = [&](std::vector<Port> &Ports, Register Physical, Register Held) {
    if (Physical && findPort(Ports, Physical))
      return;
    Type *Ty = L.plainType(L.MRI.getType(Held));
    // A boolean with a register class is a mask, whose every bit counts.
    if (Ty->isIntegerTy(1) && L.MRI.getRegClassOrNull(Held))
      Ty = L.maskType();
    std::string Name;
    raw_string_ostream(Name)
        << printReg(Held, L.MRI.getTargetRegisterInfo(), 0, &L.MRI);
    Ports.push_back({Physical.asMCReg(), Ty, Name});
  };

  Interface Found;
  for (const MachineBasicBlock &MBB : MF)
    for (const MachineInstr &MI : MBB) {
      L.moveTo(MI);
      if (copiesPhysical(MI, 1))
        Add(Found.Inputs, MI.getOperand(1).getReg(), MI.getOperand(0).getReg());
      for (const MachineOperand *Shown : shownOperands(L))
        Add(Found.Results, MI.isCopy() ? MI.getOperand(0).getReg() : Register(),
            Shown->getReg());
    }
  return Found;
}

namespace {

class FunctionLifter {
public:
  FunctionLifter(const MachineFunction &MF, const Interface &Ports,
                 Module &Into)
      : L(MF, Into.getContext()), Ports(Ports), Into(Into) {}

  Expected<Function *> run();

private:
  void declare();
  bool placeResults();
  void liftBlock(const MachineBasicBlock &MBB);
  void liftInstruction(const MachineInstr &MI);
  Value *readInput();
  Value *readCopied();
  void leave(const MachineBasicBlock &MBB);
  void completePhi(const MachineInstr &MI, PHINode &Phi);

  Lifter L;
  const Interface &Ports;
  Module &Into;
  Function *F = nullptr;
  DenseMap<const MachineBasicBlock *, BasicBlock *> Blocks;
  SmallVector<std::pair<const MachineInstr *, PHINode *>> Phis;
  /// A variable for each result, and the one that each operand goes to.
  SmallVector<AllocaInst *> Slots;
  DenseMap<const MachineOperand *, AllocaInst *> SlotOf;
};

} // namespace

void FunctionLifter::declare() {
  auto TypesOf = [](ArrayRef<Port> List) {
    return to_vector(map_range(List, [](const Port &P) { return P.Ty; }));
  };
  Type *Results =
      Ports.Results.empty()
          ? L.B.getVoidTy()
          : StructType::get(Into.getContext(), TypesOf(Ports.Results));
  F = Function::Create(FunctionType::get(Results, TypesOf(Ports.Inputs), false),
                       Function::ExternalLinkage, L.MF.getName(), Into);

  // A kernel would have its arguments in memory, and no results.
  const Function &Original = L.MF.getFunction();
  if (Original.getCallingConv() != CallingConv::AMDGPU_KERNEL)
    F->setCallingConv(Original.getCallingConv());
  for (Attribute Setting : Original.getAttributes().getFnAttrs())
    if (Setting.isStringAttribute())
      F->addFnAttr(Setting.getKindAsString(), Setting.getValueAsString());
  F->addFnAttr(ResultsPerLane);
  for (auto [Arg, Input] : zip_equal(F->args(), Ports.Inputs)) {
    Arg.setName(StringRef(Input.Name).drop_front());
    if (!isIn("VGPR", Input.Physical, L.MRI))
      Arg.addAttr(Attribute::InReg);
  }
}

/// Returns whether the function has the results that the interface lists.
bool FunctionLifter::placeResults() {
  SmallVector<AllocaInst *> Implicit;
  for (const Port &Result : Ports.Results) {
    Slots.push_back(L.B.CreateAlloca(Result.Ty));
    // On a path that does not set it, both versions then agree.
    L.B.CreateStore(Constant::getNullValue(Result.Ty), Slots.back());
    if (!Result.Physical)
      Implicit.push_back(Slots.back());
  }

  unsigned Next = 0;
  for (const MachineBasicBlock &MBB : L.MF)
    for (const MachineInstr &MI : MBB) {
      L.moveTo(MI);
      for (const MachineOperand *Shown : shownOperands(L))
        if (!MI.isCopy()) {
          if (Next == Implicit.size())
            return false;
          SlotOf[Shown] = Implicit[Next++];
        } else if (const Port *Result =
                       findPort(Ports.Results, MI.getOperand(0).getReg())) {
          SlotOf[Shown] = Slots[Result - Ports.Results.data()];
        } else {
          return false;
        }
    }
  return Next == Implicit.size();
}

Value *FunctionLifter::readInput() {
  const MachineInstr &MI = L.instr();
  const TargetRegisterInfo *TRI = L.MRI.getTargetRegisterInfo();
  Register Physical = MI.getOperand(1).getReg();
  const Port *Input = findPort(Ports.Inputs, Physical);
  bool IsFresh =
      MI.getParent()->isEntryBlock() &&
      none_of(make_range(MI.getParent()->instr_begin(), MI.getIterator()),
              [&](const MachineInstr &Earlier) {
                return Earlier.modifiesRegister(Physical, TRI);
              });
  if (Input && IsFresh &&
      (isIn("VGPR", Physical, L.MRI) || isIn("SGPR", Physical, L.MRI)))
    return F->getArg(Input - Ports.Inputs.data());
  return L.refuse("$" + StringRef(TRI->getName(Physical)).lower() +
                      ", which is no input, in ",
                  L.B.getInt32Ty());
}

Value *FunctionLifter::readCopied() {
  const MachineInstr &MI = L.instr();
  Value *Source = copiesPhysical(MI, 1) ? readInput() : L.operand(1);
  // An SGPR has room for one lane.
  if (isIn("SGPR", MI.getOperand(0).getReg(), L.MRI) &&
      isIn("VGPR", MI.getOperand(1).getReg(), L.MRI))
    return L.B.CreateUnaryIntrinsic(Intrinsic::amdgcn_readfirstlane, Source);
  return Source;
}

void FunctionLifter::liftInstruction(const MachineInstr &MI) {
  for (const MachineOperand *Shown : shownOperands(L)) {
    AllocaInst *Slot = SlotOf.at(Shown);
    Value *Result =
        MI.isCopy() ? readCopied() : L.operand(Shown->getOperandNo());
    L.B.CreateStore(L.convert(Result, Slot->getAllocatedType()), Slot);
  }
  if (copiesPhysical(MI, 0) || onlyShowsValues(L) || MI.isDebugInstr() ||
      is_contained({TargetOpcode::G_BR, TargetOpcode::G_BRCOND},
                   MI.getOpcode()))
    return;

  if (MI.isCopy())
    return L.define(0, readCopied());
  if (MI.isPHI()) {
    Type *Ty = L.plainType(0);
    if (Ty->isIntegerTy(1) &&
        L.MRI.getRegClassOrNull(MI.getOperand(0).getReg()))
      Ty = L.maskType();
    Phis.emplace_back(&MI, L.B.CreatePHI(Ty, 2));
    return L.define(0, Phis.back().second);
  }
  for (auto *Find : {findArithmetic, findMovement, findTargetInstruction})
    if (Lifting Lift = Find(L)) {
      if (Value *Result = Lift(L))
        L.define(0, Result);
      return;
    }
  L.refuse();
}

void FunctionLifter::leave(const MachineBasicBlock &MBB) {
  if (MBB.succ_empty()) {
    SmallVector<Value *> Results;
    for (AllocaInst *Slot : Slots)
      Results.push_back(L.B.CreateLoad(Slot->getAllocatedType(), Slot));
    if (Results.empty())
      L.B.CreateRetVoid();
    else
      returnAll(Results, L.B);
    return;
  }

  BasicBlock *Otherwise = Blocks.lookup(MBB.getNextNode()), *Taken = nullptr;
  Value *Condition = nullptr;
  for (const MachineInstr &MI : MBB.terminators()) {
    L.moveTo(MI);
    if (MI.getOpcode() == TargetOpcode::G_BR) {
      Otherwise = Blocks.lookup(MI.getOperand(0).getMBB());
    } else if (MI.getOpcode() == TargetOpcode::G_BRCOND && !Condition) {
      Condition = L.condition(0);
      Taken = Blocks.lookup(MI.getOperand(1).getMBB());
    } else {
      L.refuse("a block that goes on after ");
    }
  }
  // Without a terminator the function does not verify.
  if (Otherwise && Taken)
    L.B.CreateCondBr(Condition, Taken, Otherwise);
  else if (Otherwise && !Condition)
    L.B.CreateBr(Otherwise);
}

void FunctionLifter::liftBlock(const MachineBasicBlock &MBB) {
  L.B.SetInsertPoint(Blocks.at(&MBB));
  for (const MachineInstr &MI : MBB) {
    L.moveTo(MI);
    liftInstruction(MI);
    if (!L.refusal().empty())
      return;
  }
  leave(MBB);
}

void FunctionLifter::completePhi(const MachineInstr &MI, PHINode &Phi) {
  L.moveTo(MI);
  for (unsigned Index = 1; Index != MI.getNumOperands(); Index += 2) {
    BasicBlock *From = Blocks.lookup(MI.getOperand(Index + 1).getMBB());
    if (!From || !From->getTerminator())
      continue;
    L.B.SetInsertPoint(From->getTerminator());
    Value *Incoming = L.as(Phi.getType(), Index);
    // IR has an entry for each edge, and MIR one for each block.
    for (const BasicBlock *To : successors(From))
      if (To == Phi.getParent())
        Phi.addIncoming(Incoming, From);
  }
}

Expected<Function *> FunctionLifter::run() {
  if (L.MF.empty())
    return createStringError("the function is empty");
  declare();
  L.B.SetInsertPoint(BasicBlock::Create(Into.getContext(), "", F));
  if (!placeResults())
    return createStringError("the two versions have different results");

  ReversePostOrderTraversal<const MachineFunction *> Order(&L.MF);
  for (const MachineBasicBlock *MBB : Order)
    Blocks[MBB] = BasicBlock::Create(Into.getContext(),
                                     "bb." + Twine(MBB->getNumber()), F);
  L.B.CreateBr(Blocks.at(&L.MF.front()));
  for (const MachineBasicBlock *MBB : Order)
    if (L.refusal().empty())
      liftBlock(*MBB);
  for (auto [MI, Phi] : Phis)
    completePhi(*MI, *Phi);
  if (!L.refusal().empty())
    return createStringError(L.refusal());

  std::string Fault;
  raw_string_ostream OS(Fault);
  if (verifyFunction(*F, &OS))
    return createStringError("the function has no meaning as IR: " +
                             StringRef(Fault).split('\n').first);
  DominatorTree Dominators(*F);
  PromoteMemToReg(Slots, Dominators);
  return F;
}

Expected<Function *> quadrille::check::liftFunction(const MachineFunction &MF,
                                                    const Interface &Ports,
                                                    Module &Into) {
  return FunctionLifter(MF, Ports, Into).run();
}

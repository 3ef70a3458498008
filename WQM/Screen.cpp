//===- Screen.cpp - The mark on an address that is safe in WQM ------------===//

#include "Screen.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace quadrille;
using namespace quadrille::wqm;

static constexpr StringLiteral Mark = "; quadrille.screened";

bool wqm::isAddressOrDescriptor(const Value *Operand) {
  Type *Ty = Operand->getType();
  auto *Vector = dyn_cast<FixedVectorType>(Ty);
  return Vector ? Vector->getElementType()->isIntegerTy(32) &&
                      is_contained({4u, 8u}, Vector->getNumElements())
                : Ty->isPointerTy() && !isa<Function>(Operand);
}

static bool isScreened(const Value *Address) {
  while (const auto *Cast = dyn_cast<CastInst>(Address))
    Address = Cast->getOperand(0);
  const auto *Call = dyn_cast<CallInst>(Address);
  return Call && Call->isInlineAsm() &&
         cast<InlineAsm>(Call->getCalledOperand())->getAsmString() == Mark;
}

bool wqm::needsScreen(const Instruction &I, const GarbageFlow &Flow) {
  const auto *Call = dyn_cast<IntrinsicInst>(&I);
  if (!isa<LoadInst>(I) &&
      !(Call && Call->mayReadFromMemory() && Call->onlyReadsMemory()))
    return false;
  return any_of(I.operands(), [&](const Use &Operand) {
    return isAddressOrDescriptor(Operand) && Flow.reaches(Operand) &&
           !isScreened(Operand);
  });
}

Value *wqm::markScreened(Value *Address, IRBuilderBase &B) {
  Type *Ty = Address->getType();
  unsigned Bits = B.GetInsertBlock()->getDataLayout().getTypeSizeInBits(Ty);
  Type *Number = Ty->isPointerTy() ? B.getIntNTy(Bits) : Ty;
  Type *Dwords =
      Bits > 64 ? FixedVectorType::get(B.getInt32Ty(), Bits / 32) : Number;
  CallInst *Marked = B.CreateCall(
      InlineAsm::get(FunctionType::get(Dwords, Dwords, /*isVarArg=*/false),
                     Mark, "=v,0", /*hasSideEffects=*/false),
      B.CreateBitCast(B.CreateBitOrPointerCast(Address, Number), Dwords));
  Marked->setDoesNotAccessMemory();
  Marked->setDoesNotThrow();
  // So that it goes with a load that turns out dead.
  Marked->addFnAttr(Attribute::WillReturn);
  return B.CreateBitOrPointerCast(B.CreateBitCast(Marked, Number), Ty);
}

bool wqm::isScreen(const MachineInstr &MI) {
  return MI.isInlineAsm() &&
         MI.getOperand(InlineAsm::MIOp_AsmString).getSymbolName() == Mark;
}

void wqm::lowerScreen(MachineInstr &Screen) {
  Screen.getOperand(InlineAsm::MIOp_AsmString).ChangeToES("");
}

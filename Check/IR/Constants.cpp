//===- Constants.cpp - The values of constants ----------------------------===//

#include "IR/Constants.h"
#include "IR/Shape.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/DataLayout.h"
#include "llvm/IR/GlobalAlias.h"
#include "llvm/IR/Operator.h"
#include "llvm/Support/AMDGPUAddrSpace.h"

using namespace llvm;
using namespace quadrille::check;
using namespace quadrille::check::ir;

const WaveValue &Constants::undefOf(Type &Ty) {
  const WaveValue *&Found = Undefs[&Ty];
  if (!Found) {
    Leaves Value;
    if (fitsInRegister(Ty, Layout))
      for (Type *Leaf : leafTypes(Ty))
        Value.push_back(Scalar::undef(widthOfLeaf(*Leaf, Layout)));
    Found = &Storage.emplace_back(Value);
  }
  return *Found;
}

const WaveValue *Constants::valueOf(const Constant &C) {
  SmallVector<const Constant *> Pending = {&C};
  while (!Pending.empty()) {
    const Constant *Next = Pending.back();
    if (Known.contains(Next)) {
      Pending.pop_back();
      continue;
    }
    size_t Before = Pending.size();
    if (isa<ConstantAggregate, ConstantExpr, GlobalAlias>(Next))
      for (const Value *Part : Next->operand_values())
        if (!Known.contains(cast<Constant>(Part)))
          Pending.push_back(cast<Constant>(Part));
    if (Pending.size() == Before) {
      std::optional<Leaves> Value = evaluate(*Next);
      Known[Next] = Value ? &Storage.emplace_back(*Value) : nullptr;
    }
  }
  return Known.lookup(&C);
}

std::optional<Leaves> Constants::evaluate(const Constant &C) {
  Type &Ty = *C.getType();
  if (!fitsInRegister(Ty, Layout))
    return {};
  Leaves Value((undefOf(Ty))[0]);
  auto Splat = [&](const APInt &Bits) {
    return Leaves(Value.size(), Scalar(Bits));
  };

  if (const auto *Integer = dyn_cast<ConstantInt>(&C))
    return Splat(Integer->getValue());
  if (const auto *Real = dyn_cast<ConstantFP>(&C))
    return Splat(Real->getValue().bitcastToAPInt());
  if (isa<UndefValue>(C) || C.isNullValue()) {
    for (Scalar &Leaf : Value)
      if (isa<PoisonValue>(C))
        Leaf.IsPoison = true;
      else if (C.isNullValue())
        Leaf.Open.clearAllBits();
    return Value;
  }
  if (const auto *Data = dyn_cast<ConstantDataSequential>(&C)) {
    for (auto [I, Leaf] : enumerate(Value))
      Leaf = Scalar(Data->getElementType()->isIntegerTy()
                        ? Data->getElementAsAPInt(I)
                        : Data->getElementAsAPFloat(I).bitcastToAPInt());
    return Value;
  }
  if (const auto *Object = dyn_cast<GlobalObject>(&C)) {
    if (std::optional<uint64_t> Address = Objects.of(*Object))
      return Splat(APInt(Value[0].width(), *Address, false, true));
    return {};
  }

  if (!isa<ConstantAggregate, ConstantExpr, GlobalAlias>(C))
    return {};
  Leaves Parts;
  for (const llvm::Value *Operand : C.operand_values()) {
    const WaveValue *Part = Known.lookup(cast<Constant>(Operand));
    if (!Part)
      return {};
    append_range(Parts, (*Part)[0]);
  }
  const auto *Expression = dyn_cast<ConstantExpr>(&C);
  if (!Expression)
    return Parts;
  if (Expression->getOpcode() == Instruction::BitCast) {
    Scalar Whole = concatenate(Parts);
    for (auto [I, Leaf] : enumerate(Value))
      Leaf = extractBits(Whole, I * Leaf.width(), Leaf.width());
    return Value;
  }
  if (Value.size() == 1 && Parts.size() == C.getNumOperands())
    if (std::optional<Scalar> Result = evaluateExpression(*Expression))
      return Leaves{*Result};
  return {};
}

std::optional<Scalar> Constants::evaluateExpression(const ConstantExpr &E) {
  auto OperandAt = [&](unsigned I) -> const Scalar & {
    return (*Known.lookup(E.getOperand(I)))[0][0];
  };
  const Scalar &A = OperandAt(0);
  Type &From = *E.getOperand(0)->getType();
  unsigned Width = widthOfLeaf(*E.getType(), Layout);
  if (E.getOpcode() == Instruction::AddrSpaceCast) {
    // The high half of such a pointer depends on the function.
    if (From.getPointerAddressSpace() == AMDGPUAS::CONSTANT_ADDRESS_32BIT ||
        E.getType()->getPointerAddressSpace() ==
            AMDGPUAS::CONSTANT_ADDRESS_32BIT)
      return {};
    return castPointer(A, From.getPointerAddressSpace(),
                       E.getType()->getPointerAddressSpace(), 0);
  }
  for (unsigned I = 0; I != E.getNumOperands(); ++I)
    if (!OperandAt(I).isExact())
      return Scalar::undef(Width);

  switch (E.getOpcode()) {
  case Instruction::GetElementPtr: {
    APInt Offset(Layout.getIndexTypeSizeInBits(E.getType()), 0);
    if (!cast<GEPOperator>(E).accumulateConstantOffset(Layout, Offset))
      return {};
    Scalar Result = A;
    Result.Bits.insertBits(A.Bits.trunc(Offset.getBitWidth()) + Offset, 0);
    return Result;
  }
  case Instruction::PtrToInt:
  case Instruction::PtrToAddr:
    if (Objects.isChosen(A.Bits, From.getPointerAddressSpace()))
      return Scalar::undef(Width);
    [[fallthrough]];
  case Instruction::IntToPtr:
  case Instruction::Trunc:
    return Scalar(A.Bits.zextOrTrunc(Width));
  case Instruction::Add:
    return Scalar(A.Bits + OperandAt(1).Bits);
  case Instruction::Sub:
    return Scalar(A.Bits - OperandAt(1).Bits);
  case Instruction::Xor:
    return Scalar(A.Bits ^ OperandAt(1).Bits);
  default:
    return {};
  }
}

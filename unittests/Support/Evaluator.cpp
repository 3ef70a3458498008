#include "Evaluator.h"
#include "llvm/ADT/APSInt.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"
#include "llvm/CodeGen/LowLevelTypeUtils.h"
#include "llvm/CodeGen/TargetInstrInfo.h"
#include "gtest/gtest.h"

using namespace llvm;
using namespace llvm::TargetOpcode;
using namespace quadrille;

static constexpr RoundingMode Nearest = RoundingMode::NearestTiesToEven;

static APInt junk(unsigned Width) {
  return APInt::getSplat(std::max(Width, 8U), APInt(8, 0xA5))
      .zextOrTrunc(Width);
}

static const fltSemantics &semantics(unsigned Width) {
  return getFltSemanticForLLT(LLT::scalar(Width));
}

static APInt evaluateElement(const MachineInstr &MI, ArrayRef<APInt> In,
                             unsigned Width) {
  auto Float = [&](unsigned I) {
    return APFloat(semantics(In[I].getBitWidth()), In[I]);
  };
  auto Predicate = [&] { return cast<GAnyCmp>(MI).getCond(); };
  bool Inexact;
  switch (MI.getOpcode()) {
  case G_ADD:
  case G_PTR_ADD:
    return In[0] + In[1];
  case G_SUB:
    return In[0] - In[1];
  case G_MUL:
    return In[0] * In[1];
  case G_UMULH:
    return APIntOps::mulhu(In[0], In[1]);
  case G_AND:
    return In[0] & In[1];
  case G_OR:
    return In[0] | In[1];
  case G_XOR:
    return In[0] ^ In[1];
  case G_SHL:
    return In[0].shl(In[1]);
  case G_LSHR:
    return In[0].lshr(In[1]);
  case G_ASHR:
    return In[0].ashr(In[1]);
  case G_SMIN:
    return APIntOps::smin(In[0], In[1]);
  case G_SMAX:
    return APIntOps::smax(In[0], In[1]);
  case G_UMIN:
    return APIntOps::umin(In[0], In[1]);
  case G_UMAX:
    return APIntOps::umax(In[0], In[1]);
  case G_CTLZ:
    return {Width, In[0].countl_zero()};
  case G_CTTZ:
  case G_CTTZ_ZERO_UNDEF:
    return {Width, In[0].countr_zero()};
  case G_CTPOP:
    return {Width, In[0].popcount()};
  case G_BITREVERSE:
    return In[0].reverseBits();
  case G_BSWAP:
    return In[0].byteSwap();
  case G_INTTOPTR:
  case G_PTRTOINT:
  case G_TRUNC:
  case G_ZEXT:
    return In[0].zextOrTrunc(Width);
  case G_SEXT:
    return In[0].sext(Width);
  case G_ANYEXT:
    return junk(Width - In[0].getBitWidth()).concat(In[0]);
  case G_SEXT_INREG:
    return In[0].trunc(MI.getOperand(2).getImm()).sext(Width);
  case G_SELECT:
    return In[0].isOne() ? In[1] : In[2];
  case G_ICMP:
    return {1, ICmpInst::compare(In[0], In[1], Predicate())};
  case G_FCMP:
    return {1, FCmpInst::compare(Float(0), Float(1), Predicate())};
  case G_FADD:
    return (Float(0) + Float(1)).bitcastToAPInt();
  case G_FMUL:
    return (Float(0) * Float(1)).bitcastToAPInt();
  case G_FMINNUM:
    return minnum(Float(0), Float(1)).bitcastToAPInt();
  case G_FMAXNUM:
    return maxnum(Float(0), Float(1)).bitcastToAPInt();
  case G_FRINT: {
    APFloat Result = Float(0);
    Result.roundToIntegral(Nearest);
    return Result.bitcastToAPInt();
  }
  case G_FPEXT:
  case G_FPTRUNC: {
    APFloat Result = Float(0);
    Result.convert(semantics(Width), Nearest, &Inexact);
    return Result.bitcastToAPInt();
  }
  case G_FPTOSI:
  case G_FPTOUI: {
    APSInt Result(Width, MI.getOpcode() == G_FPTOUI);
    if (Float(0).convertToInteger(Result, RoundingMode::TowardZero, &Inexact) ==
        APFloat::opInvalidOp)
      return junk(Width);
    return std::move(Result);
  }
  default:
    ADD_FAILURE() << "cannot evaluate "
                  << MI.getMF()
                         ->getSubtarget()
                         .getInstrInfo()
                         ->getName(MI.getOpcode())
                         .str();
    return junk(Width);
  }
}

APInt Evaluator::access(const MachineInstr &MI, unsigned Width) {
  const auto &Access = cast<GLoadStore>(MI);
  uint64_t Address = valueOf(Access.getPointerReg()).getZExtValue();
  unsigned Bytes = Access.getMemSize().getValue();
  APInt Bits = isa<GStore>(MI)
                   ? valueOf(Access.getReg(0)).zextOrTrunc(8 * Bytes)
                   : junk(std::max(Width, 8 * Bytes));
  for (unsigned I : seq(Bytes))
    if (isa<GStore>(MI))
      Memory[Address + I] = Bits.extractBitsAsZExtValue(8, 8 * I);
    else if (Memory.count(Address + I))
      Bits.insertBits(Memory[Address + I], 8 * I, 8);
    else
      ADD_FAILURE() << "read of byte " << Address + I;
  return Bits.zextOrTrunc(Width);
}

/// All the results of \p MI, the first lowest.
APInt Evaluator::evaluate(const MachineInstr &MI,
                          const MachineRegisterInfo &MRI) {
  LLT Ty = MRI.getType(MI.getOperand(0).getReg());
  unsigned Width = Ty.getSizeInBits();
  if (isa<GLoad, GStore>(MI))
    return access(MI, Width);
  if (isa<GImplicitDef>(MI))
    return junk(Width);
  if (MI.getOpcode() == G_CONSTANT)
    return MI.getOperand(1).getCImm()->getValue();
  if (MI.getOpcode() == G_FCONSTANT)
    return MI.getOperand(1).getFPImm()->getValue().bitcastToAPInt();

  APInt Result = APInt::getZeroWidth();
  if (isa<GMergeLikeInstr, GUnmerge, GFreeze>(MI) || MI.isCopy() ||
      MI.getOpcode() == G_BITCAST) {
    for (const MachineOperand &Use : MI.uses())
      Result = valueOf(Use.getReg()).concat(Result);
    return Result;
  }
  for (unsigned I : seq(Ty.isVector() ? Ty.getNumElements() : 1U)) {
    SmallVector<APInt> In;
    for (const MachineOperand &Use : MI.all_uses()) {
      LLT UseTy = MRI.getType(Use.getReg());
      unsigned Bits = UseTy.getScalarSizeInBits();
      In.push_back(valueOf(Use.getReg())
                       .extractBits(Bits, UseTy.isVector() ? I * Bits : 0));
    }
    Result = evaluateElement(MI, In, Ty.getScalarSizeInBits()).concat(Result);
  }
  return Result;
}

APInt Evaluator::run(const MachineFunction &MF, StringRef Result) {
  const MachineRegisterInfo &MRI = MF.getRegInfo();
  std::optional<APInt> Found;
  for (const MachineInstr &MI : MF.front()) {
    auto Given = Inputs.find(MRI.getVRegName(MI.getOperand(0).getReg()));
    APInt Bits = Given != Inputs.end() && MI.getNumDefs() ? Given->second
                                                          : evaluate(MI, MRI);
    for (const MachineOperand &Def : MI.defs()) {
      unsigned Width = MRI.getType(Def.getReg()).getSizeInBits();
      Values[Def.getReg()] = Bits.trunc(Width);
      if (MRI.getVRegName(Def.getReg()) == Result)
        Found = Bits.trunc(Width);
      Bits.lshrInPlace(Width);
    }
  }
  EXPECT_TRUE(Found) << "no register is named " << Result.str();
  return Found.value_or(APInt());
}

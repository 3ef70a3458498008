//===- NativeBFloat.cpp - The processor's own operations on bfloat --------===//
//
// The IRTranslator refuses them for their type alone. So they pass it as calls
// do, and are translated here. The selector has no patterns for them either:
// most become their twin on halves, whose opcode quadrille-image-fixup changes.
//
//===----------------------------------------------------------------------===//

#include "Boundaries.h"
#include "quadrille/Target/Subtarget.h"
#include "quadrille/Target/Vectors.h"
#include "quadrille/Target/Versions.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/CodeGen/LowLevelTypeUtils.h"
#include "llvm/CodeGen/TargetLowering.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"

using namespace llvm;
using namespace quadrille;

static bool isBFloat(const Value *V) {
  return V->getType()->getScalarType()->isBFloatTy();
}

static bool isBufferAdd(Intrinsic::ID ID) {
  return Intrinsic::getBaseName(ID).ends_with(".buffer.atomic.fadd");
}

static bool isFloatDot(Intrinsic::ID ID) {
  return ID == Intrinsic::amdgcn_fdot2_f32_bf16 ||
         ID == Intrinsic::amdgcn_fdot2c_f32_bf16;
}

static bool isFunction(Intrinsic::ID ID) {
  using namespace Intrinsic;
  return is_contained({amdgcn_cos, amdgcn_exp2, amdgcn_log, amdgcn_rcp,
                       amdgcn_rsq, amdgcn_sin, amdgcn_sqrt, amdgcn_tanh},
                      ID);
}

/// The intrinsic that has f16 in its name wherever \p ID has bf16, if any.
static Intrinsic::ID findTwin(Intrinsic::ID ID) {
  if (isFunction(ID))
    return ID;
  SmallVector<StringRef> Parts(split(Intrinsic::getBaseName(ID), "bf16"));
  std::string Name = join(Parts, "f16");
  Intrinsic::ID Twin = Intrinsic::lookupIntrinsicID(Name);
  return Parts.size() > 1 && Twin && Intrinsic::getBaseName(Twin) == Name
             ? Twin
             : Intrinsic::not_intrinsic;
}

bool quadrille::isNativeBFloat(const Instruction &I) {
  bool IsPair = isBFloat(&I) && I.getType()->getPrimitiveSizeInBits() == 32;
  if (isa<FPTruncInst>(I))
    return isBFloat(&I) &&
           I.getOperand(0)->getType()->getScalarType()->isFloatTy();
  if (const auto *Update = dyn_cast<AtomicRMWInst>(&I))
    return IsPair && Update->getOperation() == AtomicRMWInst::FAdd;
  const auto *Call = dyn_cast<IntrinsicInst>(&I);
  // Where MIR has a type for bfloat, an intrinsic selects as it is.
  if (!Call || TypesHaveKinds ||
      (!isBFloat(Call) && none_of(Call->args(), isBFloat)))
    return false;
  if (isBufferAdd(Call->getIntrinsicID()))
    return IsPair;
  return isFloatDot(Call->getIntrinsicID()) ||
         (Call->doesNotAccessMemory() && findTwin(Call->getIntrinsicID()));
}

/// Builds a VOP3 instruction on dwords that no generic opcode stands for.
static Register buildSelected(Op Opcode, ArrayRef<Register> Inputs,
                              unsigned Modifiers, bool Clamps,
                              MachineIRBuilder &B) {
  Subtarget ST(B.getMF());
  const TargetRegisterClass *VGPR = &ST.regClass(RegClass::VGPR_32);
  auto Built = B.buildInstrNoInsert(ST.opcode(Opcode))
                   .addDef(B.getMRI()->createVirtualRegister(VGPR));
  for (Register Input : Inputs)
    Built.addImm(Modifiers).addUse(B.buildCopy(VGPR, Input).getReg(0));
  Built.addImm(Clamps);
  for (size_t Next = 2 * Inputs.size() + 2;
       Next < ST.desc(Opcode).getNumOperands(); ++Next)
    Built.addImm(0);
  return B.buildCopy(S32, B.insertInstr(Built).getReg(0)).getReg(0);
}

static void buildConversion(Register Result, Register Input,
                            MachineIRBuilder &B) {
  Registers Floats = buildElements(Input, B), Pairs;
  for (size_t I = 0; I < Floats.size(); I += 2)
    Pairs.push_back(
        buildSelected(Op::V_CVT_PK_BF16_F32_e64,
                      {Floats[I], Floats[std::min(I + 1, Floats.size() - 1)]},
                      /*Modifiers=*/0, /*Clamps=*/false, B));
  Registers Halves = buildHalves(Pairs, B);
  buildFromParts(Result, ArrayRef(Halves).take_front(Floats.size()), B);
}

// The twin of this one may get an opcode that has no form for bfloat.
static bool buildFloatDot(const IntrinsicInst &Call, Register Result,
                          ArrayRef<Register> Inputs, MachineIRBuilder &B) {
  if (!Subtarget(B.getMF()).has(Feature::BFloatDot))
    return false;
  constexpr unsigned HighFromHigh = 8;
  B.buildCopy(
      Result,
      buildSelected(Op::V_DOT2_F32_BF16, Inputs.take_front(3), HighFromHigh,
                    cast<ConstantInt>(Call.getArgOperand(3))->isOne(), B));
  return true;
}

static void buildAtomicAdd(const AtomicRMWInst &Add, Register Result,
                           ArrayRef<Register> Inputs, MachineIRBuilder &B) {
  MachineFunction &MF = B.getMF();
  const TargetLowering &TLI = *MF.getSubtarget().getTargetLowering();
  B.buildAtomicRMWFAdd(
      Result, Inputs[0], Inputs[1],
      *MF.getMachineMemOperand(
          MachinePointerInfo(Add.getPointerOperand()),
          TLI.getAtomicMemOperandFlags(Add, MF.getDataLayout()),
          BFloatPairMemory, Add.getAlign(), Add.getAAMetadata(), nullptr,
          Add.getSyncScopeID(), Add.getOrdering()));
}

/// Passes \p Input through a register with no type, which nothing looks past.
/// So a twin is not merged with the real operation on the same bits, and the
/// selector does not take a constant for halves.
static Register disguise(Register Input, MachineIRBuilder &B) {
  LLT Ty = B.getMRI()->getType(Input);
  if (Ty == S16)
    return B.buildTrunc(S16, disguise(B.buildAnyExt(S32, Input).getReg(0), B))
        .getReg(0);
  const TargetRegisterClass *Class =
      B.getMF().getSubtarget().getTargetLowering()->getRegClassFor(
          getMVTForLLT(dwords(Ty.getSizeInBits() / 32)), /*isDivergent=*/true);
  return B.buildCopy(Ty, B.buildCopy(Class, Input).getReg(0)).getReg(0);
}

static void buildCall(const IntrinsicInst &Call, ArrayRef<Register> Results,
                      ArrayRef<Register> Inputs, MachineIRBuilder &B) {
  MachineFunction &MF = B.getMF();
  Intrinsic::ID Twin = findTwin(Call.getIntrinsicID());
  Registers Operands(Inputs);
  for (auto [Index, Operand] : enumerate(Operands))
    if (Twin && !Call.paramHasAttr(Index, Attribute::ImmArg) &&
        (Index == 0 || isBFloat(Call.getArgOperand(Index))))
      Operand = disguise(Operand, B);
  auto Built = B.buildIntrinsic(Twin ? Twin : Call.getIntrinsicID(), Results);
  if (Twin)
    Built->setPCSections(MF, getBFloatTag(B.getContext()));
  Built->copyIRFlags(Call);
  for (auto [Index, Input] : enumerate(Operands))
    if (Call.paramHasAttr(Index, Attribute::ImmArg))
      Built.addImm(
          cast<ConstantInt>(Call.getArgOperand(Index))->getSExtValue());
    else
      Built.addUse(Input);

  std::optional<TargetLowering::IntrinsicInfo> Access =
      findMemoryAccess(Call, MF);
  if (!Access)
    return;
  MachinePointerInfo Place =
      Access->ptrVal
          ? MachinePointerInfo(Access->ptrVal, Access->offset)
          : MachinePointerInfo(Access->fallbackAddressSpace.value_or(0));
  Built.addMemOperand(MF.getMachineMemOperand(
      Place, Access->flags, BFloatPairMemory, Access->align.value_or(Align(4)),
      Call.getAAMetadata(), nullptr, Access->ssid, Access->order));
}

bool quadrille::buildNativeBFloat(const Instruction &I,
                                  ArrayRef<Register> Results,
                                  ArrayRef<Register> Inputs,
                                  MachineIRBuilder &B) {
  const auto *Call = dyn_cast<IntrinsicInst>(&I);
  if (Call && isFloatDot(Call->getIntrinsicID()))
    return buildFloatDot(*Call, Results.front(), Inputs, B);
  if (Call && isFunction(Call->getIntrinsicID()) &&
      (I.getType()->isVectorTy() ||
       !Subtarget(B.getMF()).has(Feature::BFloatFunctions)))
    return false;
  if (Call)
    buildCall(*Call, Results, Inputs, B);
  else if (const auto *Add = dyn_cast<AtomicRMWInst>(&I))
    buildAtomicAdd(*Add, Results.front(), Inputs, B);
  else
    buildConversion(Results.front(), Inputs.front(), B);
  return true;
}

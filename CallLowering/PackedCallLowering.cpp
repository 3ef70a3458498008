//===- PackedCallLowering.cpp - 16-bit values, two to a register ----------===//

#include "quadrille/CallLowering/PackedCallLowering.h"
#include "Boundaries.h"
#include "Parts.h"
#include "quadrille/Target/Generic.h"
#include "quadrille/Target/Subtarget.h"
#include "quadrille/Target/Versions.h"
#include "llvm/CodeGen/FunctionLoweringInfo.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"
#include "llvm/CodeGen/GlobalISel/Utils.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace quadrille;

namespace {

/// A value as the target gets to see it: a struct of its leaves, in which parts
/// stand for the 16-bit ones.
class Repacked {
public:
  Repacked(Type &Ty, ArrayRef<Register> Regs, CallingConv::ID Convention,
           MachineIRBuilder &B);

  Type *type() const { return NewType; }
  /// Builds the parts of a value that goes out.
  SmallVector<Register, 4> split(unsigned Extension);
  /// Makes registers for the parts of a value that comes in.
  ArrayRef<Register> createParts();
  /// Defines that value, once the parts are.
  void join(std::optional<unsigned> Assertion = std::nullopt);

private:
  MachineIRBuilder &B;
  Type *NewType;
  SmallVector<std::pair<Register, std::optional<PartLayout>>, 2> Leaves;
  SmallVector<Register, 4> Parts;
};

} // namespace

Repacked::Repacked(Type &Ty, ArrayRef<Register> Regs,
                   CallingConv::ID Convention, MachineIRBuilder &B)
    : B(B), NewType(&Ty) {
  bool Has16BitInstructions = Subtarget(B.getMF()).has(Feature::Insts16Bit);
  LLVMContext &Context = Ty.getContext();
  SmallVector<Type *> Members;
  bool HasParts = false;
  for (auto [Leaf, Reg] : zip(getLeafTypes(Ty, B.getDataLayout()), Regs)) {
    std::optional<PartLayout> Layout =
        getPartLayout(*Leaf, Convention, Has16BitInstructions);
    Leaves.emplace_back(Reg, Layout);
    HasParts |= Layout.has_value();
    if (Layout)
      Members.append(Layout->NumParts, Layout->IsFloat
                                           ? Type::getFloatTy(Context)
                                           : Type::getInt32Ty(Context));
    else
      Members.push_back(Leaf);
  }
  if (HasParts)
    NewType = Members.size() == 1 ? Members.front()
                                  : StructType::get(Context, Members);
}

SmallVector<Register, 4> Repacked::split(unsigned Extension) {
  for (auto [Reg, Layout] : Leaves)
    if (Layout)
      append_range(Parts, buildSplit(Reg, *Layout, Extension, B));
    else
      Parts.push_back(Reg);
  return Parts;
}

ArrayRef<Register> Repacked::createParts() {
  for (auto [Reg, Layout] : Leaves)
    for (unsigned Left = Layout ? Layout->NumParts : 1; Left; --Left)
      Parts.push_back(Layout ? B.getMRI()->createGenericVirtualRegister(S32)
                             : Reg);
  return Parts;
}

void Repacked::join(std::optional<unsigned> Assertion) {
  MutableArrayRef<Register> Rest = Parts;
  for (auto [Reg, Layout] : Leaves) {
    // STOCK-FAULT(half-slot-write): A caller that stock GlobalISel has compiled
    // writes only half of a stack slot, so we assume nothing of the upper half
    // of a part from the stack.
    if (Layout && Assertion && Layout->Form == PartLayout::Encoding::LowHalf &&
        !getOpcodeDef<GLoad>(Rest.front(), *B.getMRI()))
      Rest.front() =
          B.buildAssertInstr(*Assertion, S32, Rest.front(), 16).getReg(0);
    if (Layout)
      buildJoin(Reg, Rest.take_front(Layout->NumParts), *Layout, B);
    Rest = Rest.drop_front(Layout ? Layout->NumParts : 1);
  }
}

static unsigned getExtension(bool IsSigned, bool IsUnsigned) {
  return IsSigned     ? TargetOpcode::G_SEXT
         : IsUnsigned ? TargetOpcode::G_ZEXT
                      : TargetOpcode::G_ANYEXT;
}

/// What the other side has promised about the upper half of a lone integer.
/// Only the C conventions keep that promise whoever compiled it.
static std::optional<unsigned> getAssertion(const Type &Ty,
                                            CallingConv::ID Convention,
                                            bool IsSigned, bool IsUnsigned) {
  if (!Ty.isIntegerTy() || (!IsSigned && !IsUnsigned) ||
      !is_contained({CallingConv::C, CallingConv::Fast, CallingConv::Cold},
                    Convention))
    return std::nullopt;
  return IsSigned ? TargetOpcode::G_ASSERT_SEXT : TargetOpcode::G_ASSERT_ZEXT;
}

bool PackedCallLowering::lowerFormalArguments(
    MachineIRBuilder &B, const Function &F, ArrayRef<ArrayRef<Register>> VRegs,
    FunctionLoweringInfo &FLI) const {
  const DataLayout &DL = F.getDataLayout();
  SmallVector<std::pair<const Argument *, Repacked>, 0> Arguments;
  SmallVector<Type *> Types;
  for (const Argument &Arg : F.args()) {
    Types.push_back(Arg.getType());
    // An empty argument has no entry in VRegs.
    if (DL.getTypeStoreSize(Arg.getType()).isZero())
      continue;
    Repacked Value(*Arg.getType(), VRegs[Arguments.size()], F.getCallingConv(),
                   B);
    Types.back() = Value.type();
    Arguments.emplace_back(&Arg, std::move(Value));
  }
  if (equal(Types, F.getFunctionType()->params()))
    return Base.lowerFormalArguments(B, F, VRegs, FLI);

  // The target takes the types from a function, so it gets one with ours.
  Module Scratch("", F.getContext());
  Scratch.setDataLayout(DL);
  Function *Surrogate = Function::Create(
      FunctionType::get(F.getReturnType(), Types, F.isVarArg()),
      GlobalValue::ExternalLinkage, F.getName(), Scratch);
  Surrogate->setCallingConv(F.getCallingConv());
  Surrogate->setAttributes(F.getAttributes());
  // A pixel shader gets only the inputs that it uses.
  BasicBlock *Uses = BasicBlock::Create(F.getContext(), "", Surrogate);
  for (auto [Real, Own] : zip(F.args(), Surrogate->args()))
    if (!Real.use_empty())
      new FreezeInst(&Own, "", Uses);

  SmallVector<ArrayRef<Register>> Parts;
  for (auto &[Arg, Value] : Arguments)
    Parts.push_back(Value.createParts());
  if (!Base.lowerFormalArguments(B, *Surrogate, Parts, FLI))
    return false;
  for (auto &[Arg, Value] : Arguments)
    Value.join(getAssertion(*Arg->getType(), F.getCallingConv(),
                            Arg->hasSExtAttr(), Arg->hasZExtAttr()));
  return true;
}

bool PackedCallLowering::lowerReturn(MachineIRBuilder &B, const Value *Val,
                                     ArrayRef<Register> VRegs,
                                     FunctionLoweringInfo &FLI) const {
  // A result that goes through a hidden pointer keeps its memory layout.
  if (!Val || !FLI.CanLowerReturn ||
      !has16BitLeaf(*Val->getType(), B.getDataLayout()))
    return Base.lowerReturn(B, Val, VRegs, FLI, /*SwiftErrorVReg=*/Register());

  const Function &F = B.getMF().getFunction();
  Repacked Result(*Val->getType(), VRegs, F.getCallingConv(), B);
  unsigned Extension = getExtension(F.hasRetAttribute(Attribute::SExt),
                                    F.hasRetAttribute(Attribute::ZExt));
  return Base.lowerReturn(B, PoisonValue::get(Result.type()),
                          Result.split(Extension), FLI,
                          /*SwiftErrorVReg=*/Register());
}

// STOCK-FAULT(scalar-argument-registers): Under the C conventions a callee
// leaves s0 to s3 to the scratch descriptor, but a caller puts its first inreg
// arguments there. This gives those registers to arguments that it then erases.
static bool lowerAroundDescriptor(const CallLowering &Base, MachineIRBuilder &B,
                                  CallLowering::CallLoweringInfo &Info) {
  Subtarget ST(B.getMF());
  if (!mayMisplaceScalarArguments(Info.CallConv) ||
      ST.has(Feature::FlatScratch) || ST.has(Feature::ArchitectedFlatScratch) ||
      none_of(Info.OrigArgs, [](const CallLowering::ArgInfo &Arg) {
        return Arg.Flags[0].isInReg();
      }))
    return Base.lowerCall(B, Info);

  // A jump needs two of the 14 SGPRs that are left, for its target.
  uint64_t ScalarDwords = 0;
  for (const CallLowering::ArgInfo &Arg : Info.OrigArgs)
    if (Arg.Flags[0].isInReg())
      for (Register Part : Arg.Regs)
        ScalarDwords += divideCeil(ST.MRI.getType(Part).getSizeInBits(), 32);
  if (ScalarDwords > 12 && !Info.IsMustTailCall)
    Info.IsTailCall = false;
  if (!CallersIgnoreScratchDescriptor)
    return Base.lowerCall(B, Info);

  Register Filler = B.getMRI()->createGenericVirtualRegister(S32);
  B.buildUndef(Filler);
  CallLowering::ArgInfo Extra(Filler, Type::getInt32Ty(B.getContext()),
                              CallLowering::ArgInfo::NoArgIndex);
  Extra.Flags[0].setInReg();
  Info.OrigArgs.insert(Info.OrigArgs.begin(), 4, Extra);
  if (!Base.lowerCall(B, Info))
    return false;

  // The filler reaches each register through a readfirstlane.
  SmallVector<Register> Pending = {Filler};
  while (!Pending.empty())
    for (MachineInstr &Reader : make_early_inc_range(
             ST.MRI.use_instructions(Pending.pop_back_val()))) {
      if (Register Result = Reader.getOperand(0).getReg(); Result.isVirtual())
        Pending.push_back(Result);
      else
        Reader.eraseFromParent();
    }
  return true;
}

bool PackedCallLowering::lowerCall(MachineIRBuilder &B,
                                   CallLoweringInfo &Info) const {
  const DataLayout &DL = B.getDataLayout();
  for (ArgInfo &Arg : Info.OrigArgs) {
    if (!has16BitLeaf(*Arg.Ty, DL))
      continue;
    Repacked Value(*Arg.Ty, Arg.Regs, Info.CallConv, B);
    Arg.Regs =
        Value.split(getExtension(Arg.Flags[0].isSExt(), Arg.Flags[0].isZExt()));
    Arg.Ty = Value.type();
  }

  ArgInfo &Ret = Info.OrigRet;
  Type &ResultTy = *Ret.Ty;
  if (!Info.CanLowerReturn || !has16BitLeaf(ResultTy, DL))
    return lowerAroundDescriptor(Base, B, Info);

  Repacked Result(ResultTy, Ret.Regs, Info.CallConv, B);
  Ret.Regs = to_vector<4>(Result.createParts());
  Ret.Ty = Result.type();
  if (!lowerAroundDescriptor(Base, B, Info))
    return false;
  if (!Info.LoweredTailCall)
    Result.join(getAssertion(ResultTy, Info.CallConv, Ret.Flags[0].isSExt(),
                             Ret.Flags[0].isZExt()));
  return true;
}

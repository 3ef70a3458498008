//===- HalfVectors.cpp - Rules for vectors of 16-bit elements -------------===//

#include "HalfVectors.h"
#include "Constants.h"
#include "quadrille/Target/Subtarget.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"
#include "llvm/CodeGen/GlobalISel/Utils.h"

using namespace llvm;
using namespace quadrille;

static constexpr LLT S16 = LLT::scalar(16);
static constexpr LLT S32 = LLT::scalar(32);
static constexpr LLT V2S16 = LLT::fixed_vector(2, 16);

using Registers = SmallVector<Register, 8>;

static Registers buildElements(Register Vector, MachineIRBuilder &B) {
  Registers Elements;
  extractParts(Vector, S16, B.getMRI()->getType(Vector).getNumElements(),
               Elements, B, *B.getMRI());
  return Elements;
}

static Registers buildPairs(Registers Elements, MachineIRBuilder &B) {
  if (Elements.size() % 2)
    Elements.push_back(B.buildUndef(S16).getReg(0));
  Registers Pairs;
  for (size_t I = 0; I != Elements.size(); I += 2)
    Pairs.push_back(
        B.buildBuildVector(V2S16, ArrayRef(Elements).slice(I, 2)).getReg(0));
  return Pairs;
}

/// The pair that \p Element was taken from, at position \p Half.
static Register findPair(Register Element, unsigned Half,
                         const MachineRegisterInfo &MRI) {
  const auto *Unmerge = dyn_cast<GUnmerge>(MRI.getVRegDef(Element));
  return Unmerge && MRI.getType(Unmerge->getSourceReg()) == V2S16 &&
                 Unmerge->getReg(Half) == Element
             ? Unmerge->getSourceReg()
             : Register();
}

bool quadrille::simplifyPair(MachineInstr &MI, MachineIRBuilder &B) {
  const MachineRegisterInfo &MRI = *B.getMRI();
  Register Result = MI.getOperand(0).getReg();
  Register Low = findOrigin(MI.getOperand(1).getReg(), MRI);
  Register High = findOrigin(MI.getOperand(2).getReg(), MRI);
  bool IsPadded = isa<GImplicitDef>(MRI.getVRegDef(High));
  Register Pair = findPair(Low, 0, MRI);

  if (Pair && (IsPadded || Pair == findPair(High, 1, MRI)))
    B.buildCopy(Result, Pair);
  else if (IsPadded && !getAnyConstantVRegValWithLookThrough(Low, MRI))
    B.buildBitcast(Result, B.buildAnyExt(S32, Low));
  else
    return false;
  MI.eraseFromParent();
  return true;
}

bool quadrille::splitIntoPairs(MachineInstr &MI, MachineIRBuilder &B) {
  Register Result = MI.getOperand(0).getReg();
  unsigned Count = B.getMRI()->getType(Result).getNumElements();
  bool IsBitwise = isa<GLogicalBinOp>(MI);
  if (!IsBitwise && !Subtarget(B.getMF()).has(Feature::PackedMath))
    return false;

  SmallVector<Registers, 3> Inputs;
  for (const MachineOperand &Input : MI.explicit_uses())
    Inputs.push_back(buildPairs(buildElements(Input.getReg(), B), B));
  Registers Elements;
  for (unsigned I : seq(divideCeil(Count, 2U))) {
    SmallVector<SrcOp, 3> Operands;
    for (const Registers &Pairs : Inputs)
      Operands.push_back(Pairs[I]);
    // The padding may break what a flag promises, but that spoils only itself.
    append_range(Elements, buildElements(B.buildInstr(MI.getOpcode(), {V2S16},
                                                      Operands, MI.getFlags())
                                             .getReg(0),
                                         B));
  }
  B.buildBuildVector(Result, ArrayRef(Elements).take_front(Count));
  MI.eraseFromParent();
  return true;
}

bool quadrille::splitOddAccess(MachineInstr &MI, MachineIRBuilder &B) {
  auto &Access = cast<GLoadStore>(MI);
  MachineRegisterInfo &MRI = *B.getMRI();
  Register Value = Access.getReg(0);
  LLT Ty = MRI.getType(Value);
  if (!Access.isSimple() || Access.getMMO().getMemoryType() != Ty ||
      Access.getAlign() < 4)
    return false;

  // The whole dwords, and then the last element.
  unsigned NumPairs = Ty.getNumElements() / 2, TailOffset = 4 * NumPairs;
  LLT HeadTy = LLT::scalarOrVector(ElementCount::getFixed(NumPairs), S32);
  Register Pointer = Access.getPointerReg();
  LLT PointerTy = MRI.getType(Pointer);
  auto TailPointer = B.buildObjectPtrOffset(
      PointerTy, Pointer,
      B.buildConstant(LLT::scalar(B.getDataLayout().getIndexSizeInBits(
                          PointerTy.getAddressSpace())),
                      TailOffset));
  MachineMemOperand &Head =
      *B.getMF().getMachineMemOperand(&Access.getMMO(), 0, HeadTy);
  MachineMemOperand &Tail =
      *B.getMF().getMachineMemOperand(&Access.getMMO(), TailOffset, S16);

  Registers Dwords, Elements;
  if (isa<GStore>(MI)) {
    Elements = buildElements(Value, B);
    Register Last = Elements.pop_back_val();
    for (Register Pair : buildPairs(Elements, B))
      Dwords.push_back(B.buildBitcast(S32, Pair).getReg(0));
    B.buildStore(NumPairs == 1 ? Dwords.front()
                               : B.buildBuildVector(HeadTy, Dwords).getReg(0),
                 Pointer, Head);
    B.buildStore(Last, TailPointer, Tail);
  } else {
    Register Loaded = B.buildLoad(HeadTy, Pointer, Head).getReg(0);
    if (NumPairs == 1)
      Dwords.push_back(Loaded);
    else
      extractParts(Loaded, S32, NumPairs, Dwords, B, MRI);
    for (Register Dword : Dwords)
      append_range(Elements,
                   buildElements(B.buildBitcast(V2S16, Dword).getReg(0), B));
    Elements.push_back(B.buildLoad(S16, TailPointer, Tail).getReg(0));
    B.buildBuildVector(Value, Elements);
  }
  MI.eraseFromParent();
  return true;
}

//===- Purpose.cpp - What a program does with an input --------------------===//

#include "World/Purpose.h"
#include "Versions.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/AMDGPUAddrSpace.h"

using namespace llvm;
using namespace quadrille::check;

static bool isReal(const Type &Ty) {
  return Ty.is16bitFPTy() || Ty.isFloatTy() || Ty.isDoubleTy();
}

Purposes::Purposes(const Function &F) : Entry(F) {
  SetVector<const Function *> Reached;
  Reached.insert(&F);
  SetVector<const Constant *> Constants;
  for (size_t Next = 0; Next != Reached.size(); ++Next) {
    auto &Body = const_cast<Function &>(*Reached[Next]);
    LoopInfo Loops{DominatorTree(Body)};
    for (const BasicBlock &Block : Body)
      if (const Loop *Around = Loops.getLoopFor(&Block);
          Around && Around->isLoopExiting(&Block))
        LoopExits.insert(&Block);

    for (const Instruction &I : instructions(Body)) {
      HasAtomics |= I.isAtomic();
      if (const auto *Call = dyn_cast<IntrinsicInst>(&I)) {
        if (Call->getIntrinsicID() == Intrinsic::amdgcn_workitem_id_y)
          Dimensions = std::max(Dimensions, 2u);
        if (Call->getIntrinsicID() == Intrinsic::amdgcn_workitem_id_z)
          Dimensions = 3;
      }
      if (const auto *Switch = dyn_cast<SwitchInst>(&I))
        for (const auto &Case : Switch->cases())
          Constants.insert(Case.getCaseValue());
      for (const Value *Operand : I.operands()) {
        if (const auto *Callee = dyn_cast<Function>(Operand);
            Callee && !Callee->isDeclaration())
          Reached.insert(Callee);
        else if (const auto *Vector = dyn_cast<ConstantDataVector>(Operand))
          for (unsigned Element = 0; Element != Vector->getNumElements();
               ++Element)
            Constants.insert(Vector->getElementAsConstant(Element));
        else if (isa<ConstantInt, ConstantFP>(Operand))
          Constants.insert(cast<Constant>(Operand));
      }
    }
  }
  for (const Constant *C : Constants)
    if (const auto *Integer = dyn_cast<ConstantInt>(C))
      Integers.push_back(Integer->getValue().sextOrTrunc(64).getZExtValue());
    else if (isReal(*C->getType()->getScalarType()))
      Reals.push_back(cast<ConstantFP>(C)->getValueAPF().convertToDouble());
}

namespace {

/// A value that holds the leaf, or was computed from it.
struct Trail {
  const Value *Holder;
  /// Where the leaf's bits are in it, while they are unchanged.
  std::optional<unsigned> Offset;
  bool IsScaled = false, IsFactor = false;
};

/// Follows the uses of one leaf, breadth first.
class Tracer {
public:
  Tracer(Purpose &Found, const DataLayout &Layout,
         const DenseSet<const BasicBlock *> &LoopExits)
      : Found(Found), Layout(Layout), LoopExits(LoopExits) {}

  void trace(Trail Start) {
    constexpr size_t Reach = 400;
    follow(Start);
    // A load is often repeated after a store that might have changed it.
    if (const auto *Load = dyn_cast<LoadInst>(Start.Holder);
        Load && !isa<Constant>(Load->getPointerOperand()))
      for (const User *Again : Load->getPointerOperand()->users())
        if (isa<LoadInst>(Again) && Again->getType() == Load->getType())
          follow({Again, Start.Offset});
    for (size_t Next = 0; Next != Trails.size() && Next != Reach; ++Next) {
      Trail From = Trails[Next];
      if (From.Offset)
        noteType(From);
      for (const Use &U : From.Holder->uses())
        visit(From, U);
    }
    // Drivers load integers as floats too.
    if (Found.Kind == Purpose::Real && !IsUsedAsReal &&
        (Found.IsIndex || Found.IsBound || Found.EndsLoop || IsConverted)) {
      Found.Kind = Purpose::Integer;
      Found.IsBound |= IsConverted;
    }
  }

private:
  unsigned elementWidth(const Value &V) const {
    Type *Element = V.getType()->getScalarType();
    return Element->isSingleValueType()
               ? Layout.getTypeSizeInBits(Element).getFixedValue()
               : 1;
  }

  void follow(Trail Next) {
    if (Seen.insert({Next.Holder, Next.Offset.value_or(~0u - Next.IsScaled)})
            .second)
      Trails.push_back(Next);
  }
  void followBits(Trail From, const Value &To, unsigned Offset) {
    follow({&To, Offset, From.IsScaled, From.IsFactor});
  }

  void noteType(const Trail &At);
  void visit(Trail From, const Use &U);
  bool moveBits(const Trail &From, const Use &U);
  void visitCall(Trail From, const Use &U, const CallBase &Call);
  void noteIndex(const Trail &From, bool CountsBytes) {
    Found.IsIndex = true;
    Found.IsByteOffset |= CountsBytes && !From.IsScaled;
    Found.IsFactor |= From.IsFactor;
  }

  Purpose &Found;
  const DataLayout &Layout;
  const DenseSet<const BasicBlock *> &LoopExits;
  SmallVector<Trail> Trails;
  bool IsUsedAsReal = false, IsConverted = false;
  DenseSet<std::pair<const Value *, unsigned>> Seen;
};

} // namespace

void Tracer::noteType(const Trail &At) {
  Type *Element = At.Holder->getType()->getScalarType();
  if (Found.Kind != Purpose::Integer)
    return;
  if (isReal(*Element)) {
    Found.Kind = Purpose::Real;
    Found.RealFormat = formatOf(*Element);
  } else if (Element->isPointerTy()) {
    Found.AddressSpace = Element->getPointerAddressSpace();
    Found.Kind = Found.AddressSpace == AMDGPUAS::BUFFER_RESOURCE
                     ? Purpose::BufferWord
                     : Purpose::Address;
    Found.Dword = *At.Offset % elementWidth(*At.Holder) / 32;
  }
}

/// Follows an instruction that only moves bits about. Returns false for others.
bool Tracer::moveBits(const Trail &From, const Use &U) {
  const auto &User = cast<Instruction>(*U.getUser());
  unsigned Offset = *From.Offset, Width = elementWidth(*From.Holder);
  auto ConstantOperand = [&](unsigned Index) -> std::optional<uint64_t> {
    if (const auto *C = dyn_cast<ConstantInt>(User.getOperand(Index)))
      return C->getLimitedValue(1 << 16);
    return {};
  };

  if (isa<BitCastInst, IntToPtrInst, PtrToIntInst, FreezeInst, PHINode>(User) ||
      (isa<SelectInst>(User) && U.getOperandNo()) ||
      (isa<TruncInst, ZExtInst, SExtInst>(User) && Offset < Width)) {
    followBits(From, User, Offset);
  } else if (isa<ExtractElementInst>(User) && !U.getOperandNo()) {
    if (ConstantOperand(1).value_or(Offset / Width) == Offset / Width)
      followBits(From, User, Offset % Width);
  } else if (isa<InsertElementInst>(User) && U.getOperandNo() != 2) {
    followBits(From, User,
               Offset +
                   U.getOperandNo() * ConstantOperand(2).value_or(0) * Width);
  } else if (const auto *Shuffle = dyn_cast<ShuffleVectorInst>(&User)) {
    int Source = Offset / Width +
                 U.getOperandNo() *
                     cast<FixedVectorType>(U->getType())->getNumElements();
    for (auto [Index, Picked] : enumerate(Shuffle->getShuffleMask()))
      if (Picked == Source)
        followBits(From, User, Index * Width + Offset % Width);
  } else if (isa<ExtractValueInst>(User)) {
    followBits(From, User, 0);
  } else {
    return false;
  }
  return true;
}

void Tracer::visit(Trail From, const Use &U) {
  const auto &User = cast<Instruction>(*U.getUser());
  if (From.Offset && moveBits(From, U))
    return;
  if (From.Offset && !isa<StoreInst>(User) && U->getType()->isFPOrFPVectorTy())
    IsUsedAsReal = true;
  // A uniform that is converted is mostly the size of an image.
  IsConverted |= From.Offset && isa<SIToFPInst, UIToFPInst>(User);
  if (const auto *Call = dyn_cast<CallBase>(&User))
    return visitCall(From, U, *Call);
  if (isBranch(&User) || isa<SwitchInst>(User)) {
    Found.EndsLoop |= LoopExits.contains(User.getParent());
    return;
  }
  if (const auto *Step = dyn_cast<GetElementPtrInst>(&User)) {
    if (U.getOperandNo())
      noteIndex(From, Step->getSourceElementType()->isIntegerTy(8));
    return;
  }
  if (isa<IntToPtrInst, AllocaInst>(User))
    return noteIndex(From, true);
  if (isa<ExtractElementInst, InsertElementInst>(User) &&
      U.getOperandNo() == User.getNumOperands() - 1) {
    Found.PicksLane |= From.Offset.has_value();
    return;
  }
  if (User.mayReadOrWriteMemory() || User.isTerminator())
    return;

  bool HasConstant = any_of(User.operands(), IsaPred<Constant>);
  if (const auto *Compare = dyn_cast<ICmpInst>(&User))
    Found.IsBound |=
        Compare->isRelational() && !HasConstant && !From.IsScaled &&
        !From.IsFactor &&
        any_of(User.users(),
               [](const Value *V) {
                 return isBranch(V) || isa<BinaryOperator, SelectInst>(V);
               }) &&
        User.getFunction()->size() > 1;
  Found.Divides |= User.isIntDivRem() && U.getOperandNo();
  if (User.getOpcode() == Instruction::Mul ||
      User.getOpcode() == Instruction::Shl)
    (HasConstant ? From.IsScaled : From.IsFactor) = true;
  // A choice between addresses takes nothing from the size of its condition.
  if (isa<SelectInst>(User) && !U.getOperandNo() &&
      !User.getType()->isIntegerTy(1))
    return;
  follow({&User, {}, From.IsScaled, From.IsFactor});
}

static Dimension dimensionNamedIn(StringRef Intrinsic) {
  static constexpr StringLiteral Names[] = {
      "1d", "2d", "3d", "cube", "1darray", "2darray", "2dmsaa", "2darraymsaa"};
  for (StringRef Part : split(Intrinsic, '.'))
    if (const auto *Found = find(Names, Part); Found != std::end(Names))
      return Dimension(Found - Names);
  return Dimension::D2;
}

void Tracer::visitCall(Trail From, const Use &U, const CallBase &Call) {
  const Function *Callee = Call.getCalledFunction();
  unsigned Index = U.getOperandNo();
  if (!Call.isArgOperand(&U))
    return;
  if (Callee && !Callee->isIntrinsic()) {
    if (Index < Callee->arg_size())
      follow(
          {Callee->getArg(Index), From.Offset, From.IsScaled, From.IsFactor});
    return;
  }

  StringRef Name = Callee ? Callee->getName() : "";
  bool IsImage = Name.starts_with("llvm.amdgcn.image.");
  if (IsImage ||
      (Name.contains("buffer.") &&
       Call.getIntrinsicID() != Intrinsic::amdgcn_make_buffer_rsrc)) {
    // A store or an atomic starts with its data.
    unsigned Data = Name.contains(".cmpswap")
                        ? 2
                        : Name.contains(".store") || Name.contains(".atomic");
    bool IsStructured = Name.contains(".struct.");
    bool IsDescriptor =
        IsImage ? Index >= Data && U->getType()->isVectorTy() : Index == Data;
    if (IsDescriptor && From.Offset) {
      Found.Kind = IsImage ? Purpose::ImageWord : Purpose::BufferWord;
      Found.Dword = *From.Offset / 32;
      Found.Dim = dimensionNamedIn(Name);
      Found.IsStructured |= IsStructured;
    } else if (Index >= Data && !IsDescriptor && U->getType()->isIntegerTy()) {
      noteIndex(From, !IsImage && !(IsStructured && Index == Data + 1));
    }
    return;
  }

  switch (Call.getIntrinsicID()) {
  case Intrinsic::amdgcn_readlane:
  case Intrinsic::amdgcn_writelane:
  case Intrinsic::amdgcn_wave_shuffle:
    if (Index == 1) {
      Found.PicksLane |= From.Offset.has_value();
      return;
    }
    [[fallthrough]];
  case Intrinsic::amdgcn_readfirstlane:
  case Intrinsic::amdgcn_wqm:
  case Intrinsic::not_intrinsic:
    return follow({&Call, From.Offset, From.IsScaled, From.IsFactor});
  case Intrinsic::amdgcn_mul_i24:
  case Intrinsic::amdgcn_mul_u24:
    From.IsFactor = true;
    break;
  default:
    if (isa<MemIntrinsic>(Call) && Index == 2)
      Found.EndsLoop = true;
  }
  follow({&Call, {}, From.IsScaled, From.IsFactor});
}

const Purpose &Purposes::of(Reader Leaf) {
  auto [Slot, IsNew] = Known.try_emplace({Leaf.Result, Leaf.Leaf});
  Purpose &Found = Slot->second;
  if (!IsNew)
    return Found;
  Found.Site = Known.size();
  SmallVector<Type *, 4> Types = leafTypes(*Leaf.Result->getType());
  if (Leaf.Leaf >= Types.size() || !Types[Leaf.Leaf]->isSized())
    return Found;

  const DataLayout &Layout = Entry.getDataLayout();
  Found.Ty = Types[Leaf.Leaf];
  unsigned Offset =
      Leaf.Leaf * Layout.getTypeSizeInBits(Found.Ty).getFixedValue();
  if (isReal(*Found.Ty)) {
    Found.Kind = Purpose::Real;
    Found.RealFormat = formatOf(*Found.Ty);
  } else if (Found.Ty->isPointerTy()) {
    Found.Kind = Purpose::Address;
    Found.AddressSpace = Found.Ty->getPointerAddressSpace();
  }
  Tracer(Found, Layout, LoopExits).trace({Leaf.Result, Offset});
  return Found;
}

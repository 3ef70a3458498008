//===- AddressRules.cpp - Addresses in fewer instructions -----------------===//

#include "Rules.h"
#include "llvm/Support/AMDGPUAddrSpace.h"

using namespace llvm;
using namespace llvm::TargetOpcode;
using namespace quadrille;

/// The most terms of an LDS address that are taken apart.
static constexpr unsigned MaxTerms = 8;
/// An LDS instruction adds a constant below this to its address.
static constexpr uint32_t OffsetLimit = 1 << 16;

namespace {

struct Sum {
  SmallVector<Register, 4> Terms;
  uint32_t Constant = 0;
};

} // namespace

static bool isSum(const MachineInstr &MI) {
  return MI.getOpcode() == G_PTR_ADD || MI.getOpcode() == G_ADD ||
         (MI.getOpcode() == G_OR && MI.getFlag(MachineInstr::Disjoint));
}

static std::optional<APInt> findConstant(Register Reg, const RuleContext &Ctx) {
  const MachineInstr &Def = *Ctx.defOf(Reg);
  return Ctx.intConstant(Def.getOpcode() == G_INTTOPTR ? input(Def, 0) : Reg);
}

/// Takes \p Address apart as far as that may bring a constant to light.
static Sum findTerms(Register Address, const MachineInstr &Access,
                     const RuleContext &Ctx) {
  Sum Found;
  SmallVector<Register, MaxTerms> Pending = {Address};
  for (unsigned Budget = MaxTerms; !Pending.empty(); Budget -= Budget != 0) {
    Register Term = Pending.pop_back_val();
    if (std::optional<APInt> K = findConstant(Term, Ctx)) {
      Found.Constant += K->getZExtValue();
      continue;
    }
    const MachineInstr *Def =
        Budget && !Ctx.isScalar(Term) ? Ctx.openDefOf(Term, Access) : nullptr;
    if (Def && Def->getOpcode() == G_INTTOPTR &&
        Ctx.MRI.getType(input(*Def, 0)) == S32)
      Pending.push_back(input(*Def, 0));
    // To redo a sum of two variables costs nothing only if the old one goes.
    else if (Def && isSum(*Def) &&
             (findConstant(input(*Def, 0), Ctx) ||
              findConstant(input(*Def, 1), Ctx) ||
              (Def->getParent() == Access.getParent() &&
               (Term == Address || Ctx.soleDefOf(Term)))))
      Pending.append({input(*Def, 1), input(*Def, 0)});
    else
      Found.Terms.push_back(Term);
  }
  return Found;
}

// From GFX7 on, the sum wraps as that of the IR does.
bool quadrille::useLDSOffset(MachineInstr &MI, const RuleContext &Ctx) {
  MachineOperand &Pointer = MI.getOperand(1);
  LLT Ty = Ctx.MRI.getType(Pointer.getReg());
  if (!Ty.isPointer() || Ty.getAddressSpace() != AMDGPUAS::LOCAL_ADDRESS ||
      !Ctx.ST.has(Feature::GFX8Insts))
    return false;
  auto [Terms, Constant] = findTerms(Pointer.getReg(), MI, Ctx);
  const MachineInstr &Old = *Ctx.defOf(Pointer.getReg());
  if (!Constant || Constant >= OffsetLimit ||
      (Old.getOpcode() == G_PTR_ADD && Ctx.isVGPR(Old.getOperand(0).getReg()) &&
       Ctx.smallConstant(Old, 2, OffsetLimit) == Constant))
    return false;

  // Constant addresses share a zero, which lets their accesses be paired.
  Register Base;
  for (Register Term : Terms) {
    Term = Ctx.inVGPR(Term);
    if (Ctx.MRI.getType(Term).isPointer())
      Term = Ctx.B.buildPtrToInt(Ctx.vector(S32), Term).getReg(0);
    Base = Base ? Ctx.B.buildAdd(Ctx.vector(S32), Base, Term).getReg(0) : Term;
  }
  auto Start = Base ? Ctx.B.buildIntToPtr(Ctx.vector(Ty), Base)
                    : Ctx.B.buildConstant(Ctx.vector(Ty), 0);
  Ctx.setOperand(
      MI, 1,
      Ctx.B.buildPtrAdd(Ctx.vector(Ty), Start, Ctx.buildConstant(Constant))
          .getReg(0));
  return true;
}

namespace {

/// A dword that has been extended to 64 bits.
struct Extended {
  Register Dword;
  bool IsSigned;
};

} // namespace

static std::optional<Extended> matchExtension(Register Wide,
                                              const MachineInstr &Reader,
                                              const RuleContext &Ctx) {
  const auto *Merge = dyn_cast_if_present<GMerge>(Ctx.openDefOf(Wide, Reader));
  if (!Merge || Merge->getNumSources() != 2)
    return std::nullopt;
  Register Low = Merge->getSourceReg(0), High = Merge->getSourceReg(1);
  if (std::optional<APInt> K = Ctx.intConstant(High); K && K->isZero())
    return Extended{Low, false};
  const MachineInstr &Sign = *Ctx.defOf(High);
  if (Sign.getOpcode() == G_ASHR && Ctx.smallConstant(Sign, 2, 32) == 31U &&
      Ctx.originOf(input(Sign, 0)) == Ctx.originOf(Low))
    return Extended{Low, true};
  return std::nullopt;
}

static bool isWideVectorSum(const MachineInstr &MI, const RuleContext &Ctx) {
  Register Result = MI.getOperand(0).getReg();
  LLT Ty = Ctx.MRI.getType(Result);
  return !Ty.isVector() && Ty.getSizeInBits() == 64 && Ctx.isVGPR(Result);
}

// An extension, a 64-bit shift and an add with a carry take five cycles, and a
// multiply-add takes four.
bool quadrille::scaleIndexInOneStep(MachineInstr &MI, const RuleContext &Ctx) {
  if (!isWideVectorSum(MI, Ctx) || Ctx.ST.has(Feature::WideAdd) ||
      !Ctx.ST.has(Feature::GFX9Insts))
    return false;
  const MachineInstr *Shift = Ctx.matchPart(input(MI, 1), G_SHL, MI);
  // A scale of up to 64 is an inline constant.
  std::optional<unsigned> Amount =
      Shift ? Ctx.smallConstant(*Shift, 2, 7) : std::nullopt;
  std::optional<Extended> Index =
      Amount ? matchExtension(input(*Shift, 0), MI, Ctx) : std::nullopt;
  if (!Index)
    return false;
  auto [Result, Ty] =
      std::pair(MI.getOperand(0).getReg(), Ctx.MRI.getType(input(MI, 0)));
  Register Base = input(MI, 0);
  if (Ty.isPointer()) {
    Register Origin = Ctx.originOf(Base);
    Base = Ctx.inVGPR(
        Ctx.B.buildPtrToInt({&Ctx.ST.bank(Ctx.ST.bankOf(Origin)), S64}, Origin)
            .getReg(0));
  }
  auto Sum = Ctx.B.buildInstr(
      Ctx.ST.opcode(Index->IsSigned ? Op::G_AMDGPU_MAD_I64_I32
                                    : Op::G_AMDGPU_MAD_U64_U32),
      {Ctx.vector(S64), DstOp(&Ctx.ST.bank(Bank::VCC), S1)},
      {Ctx.inVGPR(Index->Dword), Ctx.buildConstant(1 << *Amount), Base});
  Ctx.B.buildCast(Result, Sum.getReg(0));
  MI.eraseFromParent();
  return true;
}

/// Whether the selector can leave the sum \p MI to the accesses that read it.
static bool isAddressingMode(const MachineInstr &MI, const RuleContext &Ctx) {
  if (MI.getOpcode() != G_PTR_ADD)
    return false;
  std::optional<Extended> Offset = matchExtension(input(MI, 1), MI, Ctx);
  if (Offset && !Offset->IsSigned && Ctx.isScalar(input(MI, 0)))
    return true;
  return Ctx.intConstant(input(MI, 1)) &&
         any_of(Ctx.MRI.use_nodbg_instructions(MI.getOperand(0).getReg()),
                [](const MachineInstr &Reader) {
                  return Reader.mayLoadOrStore();
                });
}

/// The SGPR that the block of \p Reader copies to \p Reg. One that is copied in
/// a divergent loop no longer has a lane's value after it.
static Register findScalarAt(Register Reg, const MachineInstr &Reader,
                             const RuleContext &Ctx) {
  const MachineInstr &Copy = *Ctx.MRI.getVRegDef(Reg);
  return Copy.isCopy() && Copy.getParent() == Reader.getParent() &&
                 Ctx.isScalar(Reg) &&
                 Ctx.ST.bankOf(input(Copy, 0)) == Bank::SGPR &&
                 input(Copy, 0).isVirtual()
             ? input(Copy, 0)
             : Register();
}

/// The 64-bit value whose halves these are, as a 64-bit shift or load left it.
static Register joinHalves(Register Low, Register High,
                           const MachineInstr &Reader, const RuleContext &Ctx) {
  const auto *Split = dyn_cast_if_present<GUnmerge>(Ctx.openDefOf(Low, Reader));
  if (Split && Split->getNumDefs() == 2 &&
      Split->getReg(0) == Ctx.originOf(Low) &&
      Split->getReg(1) == Ctx.originOf(High) &&
      Ctx.MRI.getType(Split->getSourceReg()) == S64)
    return Split->getSourceReg();
  Register ScalarLow = findScalarAt(Low, Reader, Ctx),
           ScalarHigh = findScalarAt(High, Reader, Ctx);
  if (ScalarLow && ScalarHigh)
    return Ctx.B.buildMergeValues(Ctx.scalar(S64), {ScalarLow, ScalarHigh})
        .getReg(0);
  return Ctx.B
      .buildMergeValues(Ctx.vector(S64), {Ctx.inVGPR(Low), Ctx.inVGPR(High)})
      .getReg(0);
}

/// The add of the low halves, if \p High completes a sum that the legalizer has
/// split, and one instruction at its place could do both.
static MachineInstr *matchSplitSum(const MachineInstr &High,
                                   const RuleContext &Ctx) {
  MachineInstr *Low = Ctx.MRI.getVRegDef(input(High, 2));
  auto ReadsLow = [&](const MachineInstr &MI) {
    return MI.readsVirtualRegister(Low->getOperand(0).getReg());
  };
  if (Low->getOpcode() != G_UADDO || !Ctx.MRI.hasOneNonDBGUse(input(High, 2)) ||
      !Ctx.makesVector(High, S32) || !Ctx.makesVector(*Low, S32) ||
      !Ctx.MRI.use_nodbg_empty(High.getOperand(1).getReg()) ||
      !findClearDistance(*Low, High, /*Limit=*/8, ReadsLow) || ReadsLow(High))
    return nullptr;
  return Low;
}

static bool replaceSplitSum(MachineInstr &Low, MachineInstr &High, Register Sum,
                            const RuleContext &Ctx) {
  for (Register Moved : {Low.getOperand(0).getReg(), input(High, 2),
                         High.getOperand(1).getReg()})
    Ctx.MRI.markUsesInDebugValueAsUndef(Moved);
  Ctx.B.buildUnmerge({Low.getOperand(0).getReg(), High.getOperand(0).getReg()},
                     Sum);
  High.eraseFromParent();
  Low.eraseFromParent();
  return true;
}

static bool rejoinSum(MachineInstr &High, const RuleContext &Ctx) {
  MachineInstr *Low = matchSplitSum(High, Ctx);
  if (!Low)
    return false;
  Register Left = Ctx.inVGPR(
               joinHalves(input(*Low, 0), input(High, 0), High, Ctx)),
           Right = Ctx.inVGPR(
               joinHalves(input(*Low, 1), input(High, 1), High, Ctx));
  return replaceSplitSum(
      *Low, High, Ctx.B.buildAdd(Ctx.vector(S64), Left, Right).getReg(0), Ctx);
}

/// The multiply-add that makes \p Reg for \p Reader alone, if it adds nothing.
static const MachineInstr *
matchProduct(Register Reg, const MachineInstr &Reader, const RuleContext &Ctx) {
  for (Op Opcode : {Op::G_AMDGPU_MAD_U64_U32, Op::G_AMDGPU_MAD_I64_I32})
    if (const MachineInstr *Product =
            Ctx.matchPart(Reg, Ctx.ST.opcode(Opcode), Reader);
        Product && Ctx.smallConstant(*Product, 4, 1) &&
        Ctx.MRI.use_nodbg_empty(Product->getOperand(1).getReg()))
      return Product;
  return nullptr;
}

static Register buildWithAddend(const MachineInstr &Product, Register Addend,
                                const RuleContext &Ctx) {
  return Ctx.B
      .buildInstr(Product.getOpcode(),
                  {Ctx.vector(S64), DstOp(&Ctx.ST.bank(Bank::VCC), S1)},
                  {input(Product, 0), input(Product, 1), Addend})
      .getReg(0);
}

static bool addHalvesInProduct(MachineInstr &High, const RuleContext &Ctx) {
  MachineInstr *Low = matchSplitSum(High, Ctx);
  if (!Low)
    return false;
  for (unsigned Side : {0, 1}) {
    const auto *Halves = cast_if_present<GUnmerge>(
        Ctx.matchPart(input(*Low, Side), G_UNMERGE_VALUES, High));
    if (!Halves || Halves->getNumDefs() != 2 ||
        Halves->getReg(0) != Ctx.originOf(input(*Low, Side)) ||
        Halves->getReg(1) != Ctx.originOf(input(High, Side)) ||
        !Ctx.soleDefOf(input(High, Side)))
      continue;
    if (const MachineInstr *Product =
            matchProduct(Halves->getSourceReg(), High, Ctx)) {
      Register Addend = Ctx.inVGPR(
          joinHalves(input(*Low, 1 - Side), input(High, 1 - Side), High, Ctx));
      return replaceSplitSum(*Low, High, buildWithAddend(*Product, Addend, Ctx),
                             Ctx);
    }
  }
  return false;
}

bool quadrille::addInProduct(MachineInstr &MI, const RuleContext &Ctx) {
  if (MI.getOpcode() == G_UADDE)
    return addHalvesInProduct(MI, Ctx);
  if (!isWideVectorSum(MI, Ctx))
    return false;
  for (unsigned Side : {0, 1})
    if (const MachineInstr *Product = matchProduct(input(MI, Side), MI, Ctx))
      return Ctx.replace(MI,
                         buildWithAddend(*Product, input(MI, 1 - Side), Ctx));
  return false;
}

bool quadrille::addWideInOneStep(MachineInstr &MI, const RuleContext &Ctx) {
  static constexpr unsigned MaxShift = 4;
  if (!Ctx.ST.has(Feature::WideAdd))
    return false;
  if (MI.getOpcode() == G_UADDE)
    return rejoinSum(MI, Ctx);
  if (!isWideVectorSum(MI, Ctx) || isAddressingMode(MI, Ctx))
    return false;
  Register Shifted = input(MI, 1), Other = input(MI, 0);
  if (MI.getOpcode() == G_ADD && Ctx.matchPart(Other, G_SHL, MI))
    std::swap(Shifted, Other);
  unsigned Amount = 0;
  if (const MachineInstr *Shift = Ctx.openDefOf(Shifted, MI);
      Shift && Shift->getOpcode() == G_SHL && !Ctx.isScalar(Shifted))
    if (std::optional<unsigned> Small =
            Ctx.smallConstant(*Shift, 2, MaxShift + 1)) {
      Amount = *Small;
      Shifted = input(*Shift, 0);
    }
  Ctx.select(MI, Ctx.B.buildInstrNoInsert(Ctx.ST.opcode(Op::V_LSHL_ADD_U64_e64))
                     .addDef(MI.getOperand(0).getReg())
                     .addUse(Ctx.copyForSelection(Shifted))
                     .addImm(Amount)
                     .addUse(Ctx.copyForSelection(Other)));
  return true;
}

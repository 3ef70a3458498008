//===- KindRules.cpp - Which kinds an instruction takes -------------------===//

#include "KindRules.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"

using namespace llvm;
using namespace llvm::TargetOpcode;
using namespace quadrille;

namespace {

struct Signature {
  /// A letter for each type index: an Integer, a Float, better an integer, any
  /// kind (-), or that of the first operand (=).
  StringLiteral Kinds;
  std::initializer_list<unsigned> Opcodes;
};

} // namespace

// clang-format off
static const Signature Signatures[] = {
    {"II", {G_ADD, G_SUB, G_MUL, G_SDIV, G_UDIV, G_SREM, G_UREM, G_SDIVREM,
            G_UDIVREM, G_SMULH, G_UMULH, G_AND, G_OR, G_XOR, G_SHL, G_LSHR,
            G_ASHR, G_FSHL, G_FSHR, G_ROTL, G_ROTR, G_SMIN, G_SMAX, G_UMIN,
            G_UMAX, G_ABS, G_UADDO, G_UADDE, G_USUBO, G_USUBE, G_SADDO, G_SADDE,
            G_SSUBO, G_SSUBE, G_UMULO, G_SMULO, G_UADDSAT, G_SADDSAT, G_USUBSAT,
            G_SSUBSAT, G_CTLZ, G_CTTZ, LeadingZerosOfNonzero,
            TrailingZerosOfNonzero, G_CTPOP, G_BSWAP, G_BITREVERSE, G_SBFX,
            G_UBFX, G_SEXT, G_ZEXT, G_SEXT_INREG, G_ICMP, G_CONSTANT, G_PTR_ADD,
            G_PTRMASK, G_PTRTOINT, G_INTTOPTR, G_SEXTLOAD, G_ZEXTLOAD}},
    {"ii", {G_TRUNC, G_ANYEXT, G_MERGE_VALUES, G_BUILD_VECTOR_TRUNC}},
    {"FF", {G_FADD, G_FSUB, G_FMUL, G_FMA, G_FMAD, G_FDIV, G_FREM, G_FPOW,
            G_FEXP, G_FEXP2, G_FEXP10, G_FLOG, G_FLOG2, G_FLOG10, G_FNEG,
            G_FABS, G_FCOPYSIGN, G_FCANONICALIZE, G_FMINNUM, G_FMAXNUM,
            G_FMINNUM_IEEE, G_FMAXNUM_IEEE, G_FMINIMUM, G_FMAXIMUM,
            G_FMINIMUMNUM, G_FMAXIMUMNUM, G_FPEXT, G_FPTRUNC, G_FCEIL, G_FFLOOR,
            G_FRINT, G_FNEARBYINT, G_INTRINSIC_TRUNC, G_INTRINSIC_ROUND,
            G_INTRINSIC_ROUNDEVEN, G_INTRINSIC_FPTRUNC_ROUND, G_FSIN, G_FCOS,
            G_FSQRT, G_FCONSTANT, G_STRICT_FADD, G_STRICT_FSUB, G_STRICT_FMUL,
            G_STRICT_FMA, G_ATOMICRMW_FADD, G_ATOMICRMW_FMIN,
            G_ATOMICRMW_FMAX}},
    {"IF", {G_FCMP, G_IS_FPCLASS, G_FPTOSI, G_FPTOUI, G_FPTOSI_SAT,
            G_FPTOUI_SAT}},
    {"FI", {G_SITOFP, G_UITOFP, G_FLDEXP, G_STRICT_FLDEXP, G_FFREXP, G_FPOWI}},
    {"-=I", {G_BUILD_VECTOR, G_CONCAT_VECTORS, G_SHUFFLE_VECTOR,
             G_EXTRACT_VECTOR_ELT, G_INSERT_VECTOR_ELT}},
};
// clang-format on

static StringRef findSignature(const MachineInstr &MI, const Subtarget &ST) {
  static const auto ByOpcode = [] {
    std::array<StringRef, PRE_ISEL_GENERIC_OPCODE_END + 1> Table;
    for (const Signature &Row : Signatures)
      for (unsigned Opcode : Row.Opcodes)
        Table[Opcode] = Row.Kinds;
    return Table;
  }();

  if (const auto *Unmerge = dyn_cast<GUnmerge>(&MI)) {
    LLT Whole = ST.MRI.getType(Unmerge->getSourceReg()),
        Part = ST.MRI.getType(Unmerge->getReg(0));
    return Whole.getScalarSizeInBits() == Part.getScalarSizeInBits() ? "-="
                                                                     : "ii";
  }
  if (isPreISelGenericOpcode(MI.getOpcode()))
    return ByOpcode[MI.getOpcode()];
  if (is_contained({Op::G_AMDGPU_CVT_F32_UBYTE0, Op::G_AMDGPU_CVT_F32_UBYTE1,
                    Op::G_AMDGPU_CVT_F32_UBYTE2, Op::G_AMDGPU_CVT_F32_UBYTE3},
                   ST.identify(MI)))
    return "FI";
  if (is_contained({Op::G_AMDGPU_MAD_I64_I32, Op::G_AMDGPU_MAD_U64_U32,
                    Op::G_AMDGPU_SMED3},
                   ST.identify(MI)))
    return "II";
  return is_contained({Op::G_AMDGPU_CLAMP, Op::G_AMDGPU_FMED3,
                       Op::G_AMDGPU_FMIN_LEGACY, Op::G_AMDGPU_FMAX_LEGACY},
                      ST.identify(MI))
             ? "FF"
             : "";
}

static void applySignature(StringRef Signature, const MachineInstr &MI,
                           KindRules &Rules) {
  ArrayRef<MCOperandInfo> Described = MI.getDesc().operands();
  SmallVector<const MachineOperand *, 4> FirstOfIndex;
  for (KindRule &Rule : Rules) {
    // Further operands repeat the last input, or the first result.
    unsigned Position = Rule.Operand->getOperandNo();
    if (isa<GUnmerge>(MI))
      Position = Rule.Operand->isUse();
    const MCOperandInfo &Info =
        Described[std::min<size_t>(Position, Described.size() - 1)];
    if (!Info.isGenericType())
      continue;
    unsigned Index = Info.getGenericTypeIndex();
    // The target's own opcodes share an index among operands that differ, so
    // they have one letter for their results and one for their inputs.
    bool IsOfTarget = !isPreISelGenericOpcode(MI.getOpcode());
    if (IsOfTarget)
      Index = Rule.Operand->isUse();
    char Letter = Index < Signature.size() ? Signature[Index] : '-';
    Rule.IsWish = Letter == 'i';
    Rule.Kind = Letter == 'F'                  ? ValueKind::Float
                : Letter == 'I' || Rule.IsWish ? ValueKind::Integer
                                               : ValueKind::Unsaid;
    if (IsOfTarget)
      continue;
    if (Letter == '=')
      Index = 0;
    if (Index >= FirstOfIndex.size())
      FirstOfIndex.resize(Index + 1);
    Rule.Like = FirstOfIndex[Index];
    if (!Rule.Like)
      FirstOfIndex[Index] = Rule.Operand;
  }
}

static ValueKind kindOf(const Type &Ty) {
  return Ty.isIntOrIntVectorTy()            ? ValueKind::Integer
         : Ty.getScalarType()->isBFloatTy() ? ValueKind::BFloat
         : Ty.isFPOrFPVectorTy()            ? ValueKind::Float
                                            : ValueKind::Unsaid;
}

static void applyDeclaration(const GIntrinsic &Call, const Subtarget &ST,
                             KindRules &Rules) {
  Intrinsic::ID ID = Call.getIntrinsicID();
  // There is no pattern for a swap of doubles.
  if (Call.mayStore() && Intrinsic::getBaseName(ID).ends_with(".atomic.swap")) {
    for (KindRule &Rule : MutableArrayRef(Rules).take_front(2))
      Rule.Kind = ValueKind::Integer;
    return;
  }
  // Most overloads have one type for their result and their inputs.
  if (Intrinsic::isOverloaded(ID)) {
    auto Untyped = [&](const MachineOperand *MO) {
      return withKind(ST.MRI.getType(MO->getReg()), ValueKind::Unsaid);
    };
    auto IsUnsaid = [&](const MachineOperand *MO) {
      return kindOf(ST.MRI.getType(MO->getReg())) == ValueKind::Unsaid;
    };
    const MachineOperand *Result = &Call.getOperand(0);
    if (Call.getNumExplicitDefs() == 1 && !Call.mayLoadOrStore() &&
        Rules.size() > 1 && Rules[0].Operand == Result &&
        Untyped(Result) == Untyped(Rules[1].Operand) &&
        (IsUnsaid(Result) || IsUnsaid(Rules[1].Operand)))
      Rules[1].Like = Result;
    return;
  }

  FunctionType *Declared =
      Intrinsic::getType(Call.getMF()->getFunction().getContext(), ID);
  unsigned NumResults = Call.getNumExplicitDefs();
  for (KindRule &Rule : Rules) {
    unsigned Position = Rule.Operand->getOperandNo();
    if (Position < NumResults)
      Rule.Kind = ::kindOf(
          NumResults == 1
              ? *Declared->getReturnType()
              : *Declared->getReturnType()->getStructElementType(Position));
    else if (Position -= NumResults + 1; Position < Declared->getNumParams())
      Rule.Kind = ::kindOf(*Declared->getParamType(Position));
  }
}

KindRules quadrille::findKindRules(MachineInstr &MI, const Subtarget &ST) {
  KindRules Rules;
  bool HandsOn = MI.isPHI() || MI.isFullCopy();
  if ((!HandsOn && !MI.isPreISelOpcode()) ||
      (is_contained({G_ASSERT_ALIGN, G_FREEZE}, MI.getOpcode()) &&
       MI.getFlag(HalfCastFlag)))
    return Rules;
  for (MachineOperand &MO : MI.explicit_operands())
    if (LLT Ty = MO.isReg() ? ST.MRI.getType(MO.getReg()) : LLT();
        Ty.isValid() && !Ty.isPointerOrPointerVector() &&
        Ty.getScalarSizeInBits())
      Rules.push_back({&MO});
  if (Rules.empty())
    return Rules;

  if (HandsOn)
    for (KindRule &Rule : drop_begin(Rules))
      Rule.Like = Rules.front().Operand;
  else if (const auto *Call = dyn_cast<GIntrinsic>(&MI))
    applyDeclaration(*Call, ST, Rules);
  else
    applySignature(findSignature(MI, ST), MI, Rules);
  return Rules;
}

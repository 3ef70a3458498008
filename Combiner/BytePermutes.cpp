//===- BytePermutes.cpp - Move bytes with one instruction -----------------===//
//
// v_perm_b32 takes each byte of its result from anywhere in two registers, or
// makes it zero.
//
//===----------------------------------------------------------------------===//

#include "Rules.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"

using namespace llvm;
using namespace llvm::TargetOpcode;
using namespace quadrille;

/// The most instructions on the way of one byte.
static constexpr unsigned SearchBudget = 6;
static constexpr unsigned ZeroSelector = 0x0C;

namespace {

/// No register stands for a zero.
struct ByteSource {
  Register Reg;
  unsigned Index = 0;
};

class ByteTracer {
public:
  ByteTracer(const MachineInstr &Root, bool OpensPermutes,
             const RuleContext &Ctx)
      : Root(Root), OpensPermutes(OpensPermutes), Ctx(Ctx) {}

  /// Follows \p Byte back through instructions that would go with the root.
  ByteSource trace(ByteSource Byte);
  /// Those that it has passed so far.
  SmallPtrSet<const MachineInstr *, 8> Passed;

private:
  bool isZero(ByteSource Byte) const;
  std::optional<ByteSource> stepBack(const MachineInstr &MI,
                                     unsigned Index) const;

  const MachineInstr &Root;
  bool OpensPermutes;
  const RuleContext &Ctx;
};

} // namespace

bool ByteTracer::isZero(ByteSource Byte) const {
  const MachineInstr &Def = *Ctx.defOf(Byte.Reg);
  if (isCallTo(Def, Intrinsic::amdgcn_perm))
    if (std::optional<APInt> Selectors = Ctx.intConstant(input(Def, 3)))
      return Selectors->extractBitsAsZExtValue(8, 8 * Byte.Index) ==
             ZeroSelector;
  return Ctx.Values.maskedValueIsZero(Byte.Reg,
                                      APInt(32, 0xFFU << 8 * Byte.Index));
}

std::optional<ByteSource> ByteTracer::stepBack(const MachineInstr &MI,
                                               unsigned Index) const {
  auto Bytes = [&](unsigned Operand) -> std::optional<unsigned> {
    std::optional<unsigned> Bits = Ctx.smallConstant(MI, Operand, 32);
    return Bits && *Bits % 8 == 0 ? std::optional(*Bits / 8) : std::nullopt;
  };
  auto At = [&](unsigned Position) {
    return Position < 4 ? ByteSource{input(MI, 0), Position} : ByteSource{};
  };
  if (OpensPermutes && isCallTo(MI, Intrinsic::amdgcn_perm))
    if (std::optional<APInt> Selectors = Ctx.intConstant(input(MI, 3)))
      if (unsigned Picked = Selectors->extractBitsAsZExtValue(8, 8 * Index);
          Picked < 8)
        return ByteSource{input(MI, Picked < 4 ? 2 : 1), Picked % 4};
  switch (MI.getOpcode()) {
  case G_OR:
    for (unsigned Side : {0, 1})
      if (isZero({input(MI, Side), Index}))
        return ByteSource{input(MI, 1 - Side), Index};
    break;
  case G_AND:
    if (std::optional<APInt> Mask = Ctx.intConstant(input(MI, 1)))
      if (APInt Kept = Mask->extractBits(8, 8 * Index);
          Kept.isZero() || Kept.isAllOnes())
        return Kept.isZero() ? ByteSource{} : At(Index);
    break;
  case G_SHL:
  case G_LSHR:
    if (std::optional<unsigned> Amount = Bytes(2))
      return At(MI.getOpcode() == G_SHL ? Index - *Amount : Index + *Amount);
    break;
  case G_UBFX:
    if (auto Offset = Bytes(2), Size = Bytes(3);
        Offset && Size && *Offset + *Size <= 4)
      return Index < *Size ? At(Index + *Offset) : ByteSource{};
    break;
  default:
    break;
  }
  return std::nullopt;
}

ByteSource ByteTracer::trace(ByteSource Byte) {
  for (unsigned Step = 0; Step != SearchBudget && Byte.Reg; ++Step) {
    const MachineInstr *Def = Step ? Ctx.soleDefOf(Byte.Reg) : &Root;
    if (!Def || Def->getParent() != Root.getParent() ||
        !Def->isPreISelOpcode() || Ctx.isScalar(Byte.Reg))
      break;
    std::optional<ByteSource> Earlier = stepBack(*Def, Byte.Index);
    if (!Earlier)
      break;
    Passed.insert(Def);
    Byte = *Earlier;
  }
  return Byte.Reg && isZero(Byte) ? ByteSource{} : Byte;
}

static bool tryToPermute(MachineInstr &Or, bool OpensPermutes,
                         const RuleContext &Ctx) {
  ByteTracer Tracer(Or, OpensPermutes, Ctx);
  SmallSetVector<Register, 2> Sources;
  uint32_t Selectors = 0;
  for (unsigned Index : seq(4U)) {
    auto [Reg, Byte] = Tracer.trace({Or.getOperand(0).getReg(), Index});
    if (Reg == Or.getOperand(0).getReg())
      return false;
    if (Reg)
      Sources.insert(Reg);
    Selectors |= (Reg ? 4 * (Reg != Sources[0]) + Byte : ZeroSelector)
                 << 8 * Index;
  }
  // The selector fuses an OR with one mask or shift itself.
  if (Sources.empty() || Sources.size() > 2 || Tracer.Passed.size() < 3 ||
      any_of(Sources, [&](Register Reg) {
        return Tracer.Passed.contains(Ctx.defOf(Reg));
      }))
    return false;
  Register High = Ctx.inVGPR(Sources.back()), Low = Ctx.inVGPR(Sources.front()),
           Order = Ctx.buildConstant(Selectors);
  return Ctx.replace(
      Or, Ctx.B.buildIntrinsic(Intrinsic::amdgcn_perm, Ctx.vector(S32))
              .addUse(High)
              .addUse(Low)
              .addUse(Order));
}

// Bytes of a third register go into the result of an earlier permute.
bool quadrille::permuteBytes(MachineInstr &Or, const RuleContext &Ctx) {
  return Ctx.makesVector(Or, S32) && Ctx.ST.has(Feature::GFX8Insts) &&
         (tryToPermute(Or, /*OpensPermutes=*/true, Ctx) ||
          tryToPermute(Or, /*OpensPermutes=*/false, Ctx));
}

//===- LegalizeWithKinds.cpp - The target's rules, with kinds mended ------===//
//
// STOCK-FAULT(mixed-kinds): On LLVM 23 the target's lowerings copy an i32 to an
// f32, which does not verify, and cast between f16 and i16, which they cannot
// legalize. No rule of ours comes in time for what they build on the way. So we
// run them first, and the stock pass finds a function that is legal already.
//
//===----------------------------------------------------------------------===//

#include "quadrille/Legalizer/Legalizer.h"
#include "quadrille/Target/Generic.h"
#include "quadrille/Target/Kinds.h"
#include "quadrille/Target/ShaderPass.h"
#include "quadrille/Target/Versions.h"
#include "llvm/CodeGen/GlobalISel/CSEInfo.h"
#include "llvm/CodeGen/GlobalISel/CSEMIRBuilder.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;
using namespace quadrille;

namespace {

class CastingBuilder : public CSEMIRBuilder {
public:
  CastingBuilder(MachineFunction &MF, const Subtarget &ST)
      : CSEMIRBuilder(MF), ST(ST) {}

  using CSEMIRBuilder::buildInstr;
  MachineInstrBuilder buildInstr(unsigned Opcode, ArrayRef<DstOp> Results,
                                 ArrayRef<SrcOp> Inputs,
                                 std::optional<unsigned> Flags) override {
    if (Opcode == TargetOpcode::G_BITCAST) {
      LLT To = Results[0].getLLTTy(ST.MRI), From = Inputs[0].getLLTTy(ST.MRI);
      if (To == From)
        return buildCopy(Results[0], Inputs[0]);
      if (lacksBitcast(To, From, ST))
        return buildHalfCast(Results[0], Inputs[0].getReg(), *this);
    }
    // The target has no rule for this on an odd number of dwords.
    if (Opcode == TargetOpcode::G_SEXT_INREG)
      if (LLT Ty = Results[0].getLLTTy(ST.MRI);
          Ty.isScalar() && Ty.getSizeInBits() > 64 &&
          !isPowerOf2_64(Ty.getSizeInBits())) {
        auto Spare = buildConstant(withKind(S32, ValueKind::Integer),
                                   Ty.getSizeInBits() - Inputs[1].getImm());
        return buildAShr(Results[0], buildShl(Ty, Inputs[0], Spare), Spare);
      }
    // It splits a cast of four halves into pairs, and then joins each pair.
    if (Opcode == TargetOpcode::G_CONCAT_VECTORS && Inputs.size() == 1)
      return buildCopy(Results[0], Inputs[0]);
    // It takes a bfloat texel with a status for a vector.
    if (Opcode == TargetOpcode::G_BUILD_VECTOR && Inputs.size() == 1 &&
        Results[0].getLLTTy(ST.MRI).getSizeInBits() == 16)
      return buildBitcast(
          Results[0], buildTrunc(withKind(S16, ValueKind::Integer), Inputs[0]));
    return CSEMIRBuilder::buildInstr(Opcode, Results, Inputs, Flags);
  }

private:
  const Subtarget &ST;
};

} // namespace

static bool legalizeWithKinds(MachineFunction &MF, const Subtarget &ST) {
  settleKinds(MF, ST);
  GISelCSEInfo Shared;
  Shared.setCSEConfig(getStandardCSEConfigForOpt(MF.getTarget().getOptLevel()));
  Shared.analyze(MF);
  CastingBuilder B(MF, ST);
  B.setCSEInfo(&Shared);
  // If this fails, so will the stock pass, which says why.
  legalizeFunction(B, &Shared);
  return true;
}

Pass *quadrille::createLegalizeWithKindsPass() {
  return new PlainPass<legalizeWithKinds>(
      "Quadrille: legalize with kinds", InputStage::Generic, Purpose::Lowering,
      Preserves::Nothing);
}

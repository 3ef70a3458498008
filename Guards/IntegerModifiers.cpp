//===- IntegerModifiers.cpp - Keep fneg and fabs out of integer work ------===//
//
// Stock pass: instruction-select
// Trigger:    An integer operation on the bits of a negation or an absolute
//             value. Generic MIR has no cast between the two, and some patterns
//             for integers take the float operation for a source modifier. The
//             instruction then has no such modifier, or ignores it.
// Remedy:     Freeze the input, which hides its source and ends as a copy.
// Upstream:   None known.
// LLVM:       22, 23
//
//===----------------------------------------------------------------------===//

#include "Guard.h"
#include "quadrille/Target/Generic.h"
#include "quadrille/Target/Versions.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/CodeGen/GlobalISel/Utils.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"

using namespace llvm;
using namespace llvm::TargetOpcode;
using namespace quadrille;

static bool mayBecomeModifier(const MachineInstr &MI,
                              const MachineRegisterInfo &MRI) {
  if (MI.getOpcode() != G_FSUB)
    return MI.getOpcode() == G_FNEG || MI.getOpcode() == G_FABS;
  const ConstantFP *K = getConstantFPVRegVal(
      getSrcRegIgnoringCopies(MI.getOperand(1).getReg(), MRI), MRI);
  return K && K->isZero();
}

/// Whether the selector may look through \p MI for a modifier.
static bool onlyMovesBits(const MachineInstr &MI) {
  return isPreISelGenericOptimizationHint(MI.getOpcode()) ||
         is_contained({COPY, G_BITCAST, G_BUILD_VECTOR, G_BUILD_VECTOR_TRUNC,
                       G_CONCAT_VECTORS, G_TRUNC, G_UNMERGE_VALUES},
                      MI.getOpcode());
}

static bool takesInteger(const GIntrinsic &Call, unsigned Argument) {
  switch (Intrinsic::ID ID = Call.getIntrinsicID()) {
  case Intrinsic::amdgcn_class:
  case Intrinsic::amdgcn_trig_preop:
    return Argument == 1;
  case Intrinsic::amdgcn_bitop3:
  case Intrinsic::amdgcn_icmp:
  case Intrinsic::amdgcn_mul_i24:
  case Intrinsic::amdgcn_mul_u24:
  case Intrinsic::amdgcn_sbfe:
  case Intrinsic::amdgcn_sffbh:
  case Intrinsic::amdgcn_ubfe:
    return true;
  default:
    if (Intrinsic::isOverloaded(ID))
      return false;
    ArrayRef<Type *> Parameters =
        Intrinsic::getType(Call.getMF()->getFunction().getContext(), ID)
            ->params();
    return Argument < Parameters.size() &&
           Parameters[Argument]->isIntOrIntVectorTy();
  }
}

static bool isReadAsInteger(const MachineOperand &Use, const Subtarget &ST) {
  static constexpr unsigned IntegerOpcodes[] = {G_ABDS,
                                                G_ABDU,
                                                G_ABS,
                                                G_ADD,
                                                G_AND,
                                                G_ASHR,
                                                G_BITREVERSE,
                                                G_BSWAP,
                                                LeadingZerosOfNonzero,
                                                G_CTPOP,
                                                TrailingZerosOfNonzero,
                                                G_FSHL,
                                                G_FSHR,
                                                G_ICMP,
                                                G_LSHR,
                                                G_MUL,
                                                G_OR,
                                                G_PTR_ADD,
                                                G_ROTR,
                                                G_SADDSAT,
                                                G_SBFX,
                                                G_SEXT,
                                                G_SEXT_INREG,
                                                G_SHL,
                                                G_SITOFP,
                                                G_SMAX,
                                                G_SMIN,
                                                G_SMULH,
                                                G_SSUBSAT,
                                                G_SUB,
                                                G_UADDE,
                                                G_UADDO,
                                                G_UADDSAT,
                                                G_UBFX,
                                                G_UITOFP,
                                                G_UMAX,
                                                G_UMIN,
                                                G_UMULH,
                                                G_USUBE,
                                                G_USUBO,
                                                G_USUBSAT,
                                                G_XOR,
                                                G_ZEXT};
  const MachineInstr &Reader = *Use.getParent();
  if (Reader.mayLoadOrStore())
    return false;
  if (const auto *Call = dyn_cast<GIntrinsic>(&Reader))
    return takesInteger(*Call,
                        Use.getOperandNo() - Call->getNumExplicitDefs() - 1);
  if (Reader.getOpcode() == G_FLDEXP || Reader.getOpcode() == G_STRICT_FLDEXP)
    return Use.getOperandNo() == 2;
  if (isPreISelGenericOpcode(Reader.getOpcode()))
    return is_contained(IntegerOpcodes, Reader.getOpcode());
  // Few of the target's own generic opcodes are for floats.
  return Reader.isPreISelOpcode() &&
         !is_contained({Op::G_AMDGPU_CLAMP, Op::G_AMDGPU_FMED3,
                        Op::G_AMDGPU_FMAX_LEGACY, Op::G_AMDGPU_FMIN_LEGACY},
                       ST.identify(Reader));
}

static SmallVector<MachineOperand *> findIntegerReads(Register Float,
                                                      const Subtarget &ST) {
  SmallVector<MachineOperand *> Reads;
  SmallSetVector<Register, 8> Carriers;
  Carriers.insert(Float);
  for (size_t Next = 0; Next != Carriers.size(); ++Next)
    for (MachineOperand &Use : ST.MRI.use_nodbg_operands(Carriers[Next])) {
      if (onlyMovesBits(*Use.getParent())) {
        for (const MachineOperand &Def : Use.getParent()->defs())
          if (Def.getReg().isVirtual())
            Carriers.insert(Def.getReg());
      } else if (ST.MRI.getType(Use.getReg()).getSizeInBits() >= 16 &&
                 isReadAsInteger(Use, ST)) {
        Reads.push_back(&Use);
      }
    }
  return Reads;
}

Guard quadrille::guardIntegerModifiers(MachineFunction &MF,
                                       const Subtarget &ST) {
  return Guard({G_FNEG, G_FABS, G_FSUB}, [&MRI = MF.getRegInfo(),
                                          &ST](MachineInstr &MI) {
    if (!mayBecomeModifier(MI, MRI))
      return Outcome::Unchanged;
    SmallVector<MachineOperand *> Reads =
        findIntegerReads(MI.getOperand(0).getReg(), ST);
    for (MachineOperand *Read : Reads) {
      Register Frozen = MRI.cloneVirtualRegister(Read->getReg());
      MachineIRBuilder(*Read->getParent()).buildFreeze(Frozen, Read->getReg());
      Read->setReg(Frozen);
    }
    return changedIf(!Reads.empty());
  });
}

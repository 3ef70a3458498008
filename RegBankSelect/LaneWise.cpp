//===- LaneWise.cpp - Instructions that keep a value uniform --------------===//

#include "LaneWise.h"
#include "TemporalDivergence.h"
#include "quadrille/Target/ImageIntrinsic.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/Support/AMDGPUAddrSpace.h"

using namespace llvm;
using namespace quadrille;

static constexpr Intrinsic::ID LaneWiseIntrinsics[] = {
    Intrinsic::amdgcn_alignbyte,
    Intrinsic::amdgcn_bitop3,
    Intrinsic::amdgcn_class,
    Intrinsic::amdgcn_cos,
    Intrinsic::amdgcn_cubeid,
    Intrinsic::amdgcn_cubema,
    Intrinsic::amdgcn_cubesc,
    Intrinsic::amdgcn_cubetc,
    Intrinsic::amdgcn_cvt_off_f32_i4,
    Intrinsic::amdgcn_cvt_pk_i16,
    Intrinsic::amdgcn_cvt_pk_u16,
    Intrinsic::amdgcn_cvt_pk_u8_f32,
    Intrinsic::amdgcn_cvt_pknorm_i16,
    Intrinsic::amdgcn_cvt_pknorm_u16,
    Intrinsic::amdgcn_cvt_pkrtz,
    Intrinsic::amdgcn_div_fixup,
    Intrinsic::amdgcn_div_fmas,
    Intrinsic::amdgcn_div_scale,
    Intrinsic::amdgcn_exp2,
    Intrinsic::amdgcn_fdiv_fast,
    Intrinsic::amdgcn_fdot2,
    Intrinsic::amdgcn_fma_legacy,
    Intrinsic::amdgcn_fmad_ftz,
    Intrinsic::amdgcn_fmed3,
    Intrinsic::amdgcn_fmul_legacy,
    Intrinsic::amdgcn_fract,
    Intrinsic::amdgcn_frexp_exp,
    Intrinsic::amdgcn_frexp_mant,
    Intrinsic::amdgcn_lerp,
    Intrinsic::amdgcn_log,
    Intrinsic::amdgcn_log_clamp,
    Intrinsic::amdgcn_msad_u8,
    Intrinsic::amdgcn_mul_i24,
    Intrinsic::amdgcn_mul_u24,
    Intrinsic::amdgcn_mulhi_i24,
    Intrinsic::amdgcn_mulhi_u24,
    Intrinsic::amdgcn_perm,
    Intrinsic::amdgcn_rcp,
    Intrinsic::amdgcn_rcp_legacy,
    Intrinsic::amdgcn_rsq,
    Intrinsic::amdgcn_rsq_clamp,
    Intrinsic::amdgcn_rsq_legacy,
    Intrinsic::amdgcn_sad_hi_u8,
    Intrinsic::amdgcn_sad_u16,
    Intrinsic::amdgcn_sad_u8,
    Intrinsic::amdgcn_sbfe,
    Intrinsic::amdgcn_sdot2,
    Intrinsic::amdgcn_sdot4,
    Intrinsic::amdgcn_sdot8,
    Intrinsic::amdgcn_sffbh,
    Intrinsic::amdgcn_sin,
    Intrinsic::amdgcn_softwqm,
    Intrinsic::amdgcn_sqrt,
    Intrinsic::amdgcn_sudot4,
    Intrinsic::amdgcn_sudot8,
    Intrinsic::amdgcn_tanh,
    Intrinsic::amdgcn_trig_preop,
    Intrinsic::amdgcn_ubfe,
    Intrinsic::amdgcn_udot2,
    Intrinsic::amdgcn_udot4,
    Intrinsic::amdgcn_udot8,
    Intrinsic::amdgcn_wqm};

/// Whether an address means the same place to every lane.
static bool isSharedByLanes(const MachineMemOperand *MMO) {
  return is_contained({AMDGPUAS::GLOBAL_ADDRESS, AMDGPUAS::CONSTANT_ADDRESS,
                       AMDGPUAS::CONSTANT_ADDRESS_32BIT,
                       AMDGPUAS::LOCAL_ADDRESS, AMDGPUAS::REGION_ADDRESS},
                      MMO->getAddrSpace());
}

bool quadrille::isLaneWise(MachineInstr &MI, const Subtarget &ST) {
  if (MI.isPHI())
    return true;
  if (MI.isCopy())
    return MI.getOperand(1).getReg().isVirtual() && !isPerLaneCopy(MI);
  if (!MI.isPreISelOpcode())
    return false;

  if (std::optional<ImageInstr> Image = ImageInstr::match(MI))
    return !Image->form().has(ImageArg::Data);
  if (const auto *Call = dyn_cast<GIntrinsic>(&MI))
    return is_contained(LaneWiseIntrinsics, Call->getIntrinsicID());
  if (isa<GAnyLoad>(MI))
    return all_of(MI.memoperands(), isSharedByLanes);
  if (ST.family(MI) == Family::GenericScalarBufferLoad)
    return true;
  // Other buffer loads do not qualify, since a descriptor may ask the hardware
  // to add the number of the lane to the index.
  return !MI.mayLoadOrStore() && !MI.isConvergent() && !MI.isCall() &&
         !MI.hasUnmodeledSideEffects();
}

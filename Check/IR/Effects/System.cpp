//===- System.cpp - The launch, barriers, messages and hints --------------===//

#include "IR/Effects/Effects.h"

using namespace llvm;
using namespace llvm::Intrinsic;
using namespace quadrille::check;
using namespace quadrille::check::ir;

/// These change no value.
static constexpr ID Hints[] = {
    donothing,
    sideeffect,
    experimental_noalias_scope_decl,
    invariant_end,
    pseudoprobe,
    prefetch,
    fake_use,
    amdgcn_sched_barrier,
    amdgcn_sched_group_barrier,
    amdgcn_iglp_opt,
    amdgcn_s_nop,
    amdgcn_s_sleep,
    amdgcn_s_sleep_var,
    amdgcn_s_setprio,
    amdgcn_s_incperflevel,
    amdgcn_s_decperflevel,
    amdgcn_s_ttracedata,
    amdgcn_s_ttracedata_imm,
    amdgcn_s_prefetch_data,
    amdgcn_s_buffer_prefetch_data,
    amdgcn_s_dcache_inv,
    amdgcn_s_dcache_inv_vol,
    amdgcn_s_dcache_wb,
    amdgcn_s_dcache_wb_vol,
    amdgcn_buffer_wbinvl1,
    amdgcn_buffer_wbinvl1_sc,
    amdgcn_buffer_wbinvl1_vol,
    amdgcn_s_wait_event_export_ready,
    amdgcn_s_wait_expcnt,
    amdgcn_s_wait_bvhcnt,
};

/// The compiler moves no access across these.
static constexpr ID Fences[] = {
    amdgcn_wave_barrier,    amdgcn_s_waitcnt,        amdgcn_s_wait_dscnt,
    amdgcn_s_wait_kmcnt,    amdgcn_s_wait_loadcnt,   amdgcn_s_wait_samplecnt,
    amdgcn_s_wait_storecnt, amdgcn_s_barrier_signal,
};

/// The IR says nothing of what these give.
static constexpr ID Unknowns[] = {
    readcyclecounter,     readsteadycounter,      invariant_start,
    amdgcn_s_memtime,     amdgcn_s_getpc,         amdgcn_dead,
    amdgcn_s_memrealtime, amdgcn_groupstaticsize,
};

static void fence(Wave &W) {
  if (W.Group.Order)
    W.Group.Order->fence(W.active());
}

/// An intrinsic whose result is the same in all lanes.
static Action give(std::function<uint64_t(const Wave &)> Find) {
  return [Find = std::move(Find)](Wave &W) {
    W.fill(Scalar((*W.step().Result.Fallback)[0][0].width(), Find(W)));
  };
}

static Action give(uint64_t Value) {
  return give([Value](const Wave &) { return Value; });
}

static Action workgroupId(unsigned Axis) {
  return give(
      [Axis](const Wave &W) { return W.Group.Given.launch().GroupId[Axis]; });
}

static Action workitemId(unsigned Axis) {
  return [Axis](Wave &W) {
    W.computeEach([&](unsigned Lane, MutableArrayRef<Scalar> Result) {
      // The hardware gives none to a lane that it does not start.
      Result[0] = has(W.Launched, Lane)
                      ? Scalar(32, W.Group.Given.launch().workitemId(
                                       W.threadOf(Lane))[Axis])
                      : Scalar::undef(32);
    });
  };
}

static void assumeTrue(Wave &W) {
  W.forEachLane(W.active(), [&](unsigned Lane) {
    if (const Scalar &Holds = W.scalar(0, Lane);
        Holds.Bits.isZero() || Holds.IsPoison)
      W.undefined("an assumption does not hold");
  });
}

static void sendMessage(Wave &W) {
  Scalar M0 = W.uniform(1);
  W.Group.Into.Messages[W.Index].emplace_back(immediate(*W.step().Source, 0),
                                              M0);
}

/// What only a kernel and the functions that it calls are told.
static Action prepareKernelQuery(ID Query) {
  switch (Query) {
  case amdgcn_workitem_id_x:
    return workitemId(0);
  case amdgcn_workitem_id_y:
    return workitemId(1);
  case amdgcn_workitem_id_z:
    return workitemId(2);
  case amdgcn_dispatch_ptr:
    return give(layout::DispatchPacket);
  case amdgcn_dispatch_id:
    return give(uint64_t(0));
  case amdgcn_queue_ptr:
    return give(layout::Queue);
  case amdgcn_implicitarg_ptr:
    return give(
        [](const Wave &W) { return W.Group.Given.launch().HiddenArguments; });
  default:
    return {};
  }
}

Action ir::prepareSystemOperation(Step &S, Program &Whole) {
  const Instruction &I = *S.Source;
  ID Which = intrinsicOf(I);
  constexpr int16_t WorkgroupBarrier = -1;
  if ((Which == amdgcn_s_barrier_signal || Which == amdgcn_s_barrier_wait) &&
      int16_t(immediate(I, 0)) != WorkgroupBarrier)
    return {};
  if (isa<FenceInst>(I) || is_contained(Fences, Which))
    return fence;
  if (is_contained(Hints, Which))
    return [](Wave &) {};
  if (is_contained(Unknowns, Which))
    return [](Wave &W) { W.fill((*W.step().Result.Fallback)[0]); };

  bool IsFirst =
      I.getFunction() == &Whole.Entry && I.getParent()->isEntryBlock();
  switch (Which) {
  case amdgcn_s_barrier:
  case amdgcn_s_barrier_wait:
    return [](Wave &W) { W.waitAtBarrier(); };
  case amdgcn_s_sendmsg:
    return sendMessage;
  case amdgcn_endpgm:
    return [](Wave &W) { W.end(W.active()); };
  case trap:
  case ubsantrap:
    return [](Wave &W) { W.undefined("it traps"); };
  case assume:
    return assumeTrue;
  // The launch has seen to these.
  case amdgcn_init_exec:
  case amdgcn_init_exec_from_input:
    return IsFirst ? [](Wave &) {} : Action();
  case amdgcn_init_whole_wave:
    if (!IsFirst)
      return {};
    return [](Wave &W) {
      W.computeEach([&](unsigned Lane, MutableArrayRef<Scalar> Result) {
        Result[0] = Scalar(1, has(W.Group.Given.launch().Exec[W.Index], Lane));
      });
    };
  case amdgcn_wavefrontsize:
    return give(Whole.Chip.WaveSize);
  case amdgcn_implicit_buffer_ptr:
    return give(layout::ImplicitBuffer);
  case amdgcn_wave_id:
    return give([](const Wave &W) { return W.Index; });
  case amdgcn_workgroup_id_x:
    return workgroupId(0);
  case amdgcn_workgroup_id_y:
    return workgroupId(1);
  case amdgcn_workgroup_id_z:
    return workgroupId(2);
  case amdgcn_kernarg_segment_ptr:
    return give(
        I.getFunction()->hasKernelCallingConv() ? layout::KernelArguments : 0);
  default:
    return prepareKernelQuery(Which);
  }
}

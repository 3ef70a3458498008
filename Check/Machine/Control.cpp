//===- Control.cpp - Branches, barriers, waits and messages ---------------===//

#include "Machine/Control.h"
#include "Machine/Operation.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace quadrille::check::machine {

namespace {

struct Branch {
  StringLiteral Name;
  bool (*IsTaken)(const Wave &);
};

constexpr Branch Branches[] = {
    {"s_branch", [](const Wave &) { return true; }},
    {"s_cbranch_scc0", [](const Wave &W) { return !W.SCC; }},
    {"s_cbranch_scc1", [](const Wave &W) { return W.SCC; }},
    {"s_cbranch_vccz", [](const Wave &W) { return !W.vcc(); }},
    {"s_cbranch_vccnz", [](const Wave &W) { return W.vcc() != 0; }},
    {"s_cbranch_execz", [](const Wave &W) { return !W.exec(); }},
    {"s_cbranch_execnz", [](const Wave &W) { return W.exec() != 0; }}};

/// A field of a wait's immediate.
struct WaitField {
  StringLiteral Name;
  Queue On;
  uint8_t Shift, Width;
};

constexpr WaitField WaitFields[] = {
    {"s_waitcnt_vmcnt", Queue::Memory, 0, 6},
    {"s_waitcnt_expcnt", Queue::Export, 0, 3},
    {"s_waitcnt_lgkmcnt", Queue::DataShare, 0, 6},
    {"s_waitcnt_lgkmcnt", Queue::Scalar, 0, 6},
    {"s_wait_loadcnt", Queue::Memory, 0, 6},
    {"s_wait_samplecnt", Queue::Sample, 0, 6},
    {"s_wait_dscnt", Queue::DataShare, 0, 6},
    {"s_wait_kmcnt", Queue::Scalar, 0, 5},
    {"s_wait_expcnt", Queue::Export, 0, 3},
    {"s_wait_loadcnt_dscnt", Queue::Memory, 8, 6},
    {"s_wait_loadcnt_dscnt", Queue::DataShare, 0, 6},
    {"s_wait_storecnt_dscnt", Queue::DataShare, 0, 6}};

/// They change timing, or wait for what no register depends on.
constexpr StringLiteral Hints[] = {"s_nop",
                                   "s_sleep",
                                   "s_sleep_var",
                                   "s_wakeup",
                                   "s_setprio",
                                   "s_clause",
                                   "s_delay_alu",
                                   "s_waitcnt_depctr",
                                   "s_wait_alu",
                                   "s_waitcnt_vscnt",
                                   "s_wait_storecnt",
                                   "s_wait_bvhcnt",
                                   "s_wait_event",
                                   "s_inst_prefetch",
                                   "s_set_inst_prefetch_distance",
                                   "s_icache_inv",
                                   "s_incperflevel",
                                   "s_decperflevel",
                                   "s_ttracedata",
                                   "s_ttracedata_imm",
                                   "s_version",
                                   "s_dcache_inv",
                                   "s_dcache_inv_vol",
                                   "s_dcache_wb",
                                   "s_dcache_wb_vol",
                                   "s_gl1_inv",
                                   "s_prefetch_inst",
                                   "s_prefetch_data",
                                   "s_prefetch_inst_pc_rel",
                                   "s_prefetch_data_pc_rel",
                                   "s_buffer_prefetch_data"};

using Waits = SmallVector<std::pair<Queue, unsigned>, 5>;

} // namespace

static Waits decodeWaits(const Instruction &I, unsigned Generation) {
  auto Field = [&](unsigned Shift, unsigned Width) {
    return I.Words[0] >> Shift & maskTrailingOnes<unsigned>(Width);
  };
  if (I.Name == "s_wait_idle" || (I.Name == "s_waitcnt" && Generation >= 12))
    return {{Queue::Memory, 0},
            {Queue::Sample, 0},
            {Queue::DataShare, 0},
            {Queue::Scalar, 0},
            {Queue::Export, 0}};
  if (I.Name == "s_waitcnt") {
    bool IsGFX11 = Generation == 11;
    unsigned LGKM = IsGFX11 ? Field(4, 6) : Field(8, Generation == 9 ? 4 : 6);
    return {{Queue::Memory,
             IsGFX11 ? Field(10, 6) : Field(0, 4) | Field(14, 2) << 4},
            {Queue::DataShare, LGKM},
            {Queue::Scalar, LGKM},
            {Queue::Export, Field(IsGFX11 ? 0 : 4, 3)}};
  }
  Waits Found;
  for (const WaitField &Row : WaitFields)
    if (Row.Name == I.Name)
      Found.emplace_back(Row.On, Field(Row.Shift, Row.Width));
  return Found;
}

static bool traps(const Instruction &I) {
  constexpr int DebugTrap = 3;
  return I.Name == "s_code_end" ||
         (I.Name == "s_trap" && I.simm16() != DebugTrap);
}

static int64_t distanceOf(const Instruction &Jump) {
  return 4 * int64_t(Jump.simm16());
}

SmallVector<uint64_t, 2> successorsOf(const Instruction &I) {
  uint64_t Next = I.Address + I.Size;
  if (I.Name == "s_endpgm" || I.Name == "s_setpc_b64" || traps(I))
    return {};
  if (I.Name == "s_branch")
    return {Next + distanceOf(I)};
  if (any_of(Branches, [&](const Branch &Row) { return Row.Name == I.Name; }))
    return {Next, Next + distanceOf(I)};
  return {Next};
}

static Operation bindJump(const Instruction &I) {
  int64_t Distance = distanceOf(I);
  for (const Branch &Row : Branches)
    if (Row.Name == I.Name)
      return {[IsTaken = Row.IsTaken, Distance](RunningWave &W) {
        W.PC += IsTaken(W) ? Distance : 0;
      }};
  if (I.Name == "s_setpc_b64")
    return {[&I](RunningWave &W) { W.PC = W.read(I.Operands[0]); }};
  if (I.Name == "s_swappc_b64")
    return {[&I](RunningWave &W) {
      W.write(I.Operands[0].Reg, std::exchange(W.PC, W.read(I.Operands[1])));
    }};
  if (I.Name == "s_call_b64")
    return {[&I, Distance](RunningWave &W) {
      W.write(I.Operands[0].Reg, std::exchange(W.PC, W.PC + Distance));
    }};
  return {};
}

static Operation bindBarrier(const Instruction &I) {
  // Named barriers have other numbers than -1, or one in M0.
  constexpr uint8_t WorkgroupOperand = 193;
  bool Signals =
      I.Name == "s_barrier" ||
      (I.Name == "s_barrier_signal" && uint8_t(I.Words[0]) == WorkgroupOperand);
  bool Waits =
      I.Name == "s_barrier" || (I.Name == "s_barrier_wait" && I.simm16() == -1);
  if (!Signals && !Waits)
    return {};
  return {[=](RunningWave &W) {
    W.Signals += Signals;
    W.Waits += Waits;
    if (Waits)
      W.Status = RunningWave::AtBarrier;
  }};
}

Operation bindControl(const Instruction &I, const Processor &Chip) {
  constexpr uint16_t DeallocateVGPRs = 3;
  StringRef Name = I.Name;
  uint16_t Immediate = I.simm16();
  if (traps(I))
    return {[](RunningWave &W) { W.stop(Ending::Fault, "traps"); }};
  if (is_contained(Hints, Name) || Name == "s_trap")
    return {[](RunningWave &) {}};
  if (Waits Counts = decodeWaits(I, Chip.Generation); !Counts.empty())
    return {[Counts](RunningWave &W) {
      for (auto [On, Left] : Counts)
        W.InFlight.wait(On, Left);
    }};
  if (Name == "s_endpgm")
    return {[](RunningWave &W) { W.Status = RunningWave::Ended; }};
  if (Name == "s_sendmsg" || Name == "s_sendmsghalt") {
    if (Chip.Generation >= 11 && Immediate == DeallocateVGPRs)
      return {[](RunningWave &) {}};
    return {[Immediate](RunningWave &W) {
      W.Into.Messages[W.Index].emplace_back(Immediate, Scalar(32, W.m0()));
    }};
  }
  return Name.starts_with("s_barrier") ? bindBarrier(I) : bindJump(I);
}

} // namespace quadrille::check::machine

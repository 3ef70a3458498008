#include "quadrille/Combiner/Combiner.h"
#include "quadrille/Target/Subtarget.h"
#include "quadrille/Testing/MIRTest.h"
#include "llvm/Support/FormatVariadic.h"
#include <random>

using namespace llvm;
using namespace quadrille;

namespace {

class ExecWrites : public MIRTest {
protected:
  void loadLines(const std::vector<std::string> &Lines) {
    SnippetStage = Stage::Selected;
    load("gfx1030", join(Lines, "\n") + "\nS_ENDPGM 0");
  }
  void merge(const std::vector<std::string> &Lines) {
    loadLines(Lines);
    run(createMergeExecWritesPass());
  }
};

} // namespace

static std::string sgpr(unsigned N) { return "$sgpr" + std::to_string(N); }

static std::string saveExec(const char *Operation, unsigned To, unsigned Mask) {
  return formatv("{0} = S_{1}_SAVEEXEC_B32 {2}, implicit-def $exec, "
                 "implicit-def $scc, implicit $exec",
                 sgpr(To), Operation, sgpr(Mask));
}
static std::string updateExec(const char *Operation, unsigned Mask) {
  return formatv("$exec_lo = S_{0}_B32 $exec_lo, {1}, implicit-def $scc",
                 Operation, sgpr(Mask));
}
/// An if on $sgpr9, and its end.
static std::string startIf(unsigned Saved) { return saveExec("AND", Saved, 9); }
static std::string endIf(unsigned Saved) { return updateExec("OR", Saved); }
static std::string copyExec(unsigned To) {
  return sgpr(To) + " = S_MOV_B32 $exec_lo";
}

static const std::string Work = "$vgpr0 = V_MOV_B32_e32 0, implicit $exec";
static const std::string CompareToExec =
    "V_CMPX_EQ_U32_nosdst_e32 0, $vgpr1, implicit-def $exec, implicit $exec";

TEST_F(ExecWrites, AnInnerEndGoes) {
  merge({startIf(0), "S_CBRANCH_EXECZ %bb.3, implicit $exec",
         "bb.1:", copyExec(1), CompareToExec, Work, "bb.2:", endIf(1),
         "$sgpr5 = S_MOV_B32 0", "bb.3:", endIf(0), Work});
  check(R"(CHECK-NOT: $sgpr1
           CHECK: S_OR_B32 $exec_lo, $sgpr0)");
}

TEST_F(ExecWrites, AnInnerEndStaysIfSomethingDependsOnIt) {
  for (const std::string &Between : std::vector<std::string>{
           Work, copyExec(5), "$vgpr0 = COPY $vgpr1", "S_BARRIER",
           "$sgpr5 = S_CSELECT_B32 0, 1, implicit $scc",
           "S_CBRANCH_SCC0 %bb.2, implicit undef $scc\nbb.1:"}) {
    SCOPED_TRACE(Between);
    merge({startIf(0), startIf(1), Work, endIf(1), Between, endIf(0),
           "bb.2:", Work});
    checkUnchanged();
  }
}

TEST_F(ExecWrites, AnInnerEndStaysIfTheOuterMaskMayLackLanes) {
  for (const std::string &Before : std::vector<std::string>{
           "$sgpr0 = S_XOR_B32 $exec_lo, $sgpr0, implicit-def $scc",
           "$sgpr0_sgpr1 = S_MOV_B64 0", endIf(7),
           "$exec_lo = S_WQM_B32 $exec_lo, implicit-def $scc",
           "S_CBRANCH_EXECZ %bb.2, implicit $exec\nbb.1:\n" + endIf(7) +
               "\nbb.2:",
           "bb.1:\nS_CBRANCH_EXECZ %bb.3, implicit $exec\nbb.2:\n" + endIf(7) +
               "\nS_BRANCH %bb.1\nbb.3:"}) {
    SCOPED_TRACE(Before);
    merge({startIf(0), Before, startIf(2), Work, endIf(2), endIf(0), Work});
    checkUnchanged();
  }
}

TEST_F(ExecWrites, AnElseKeepsWhatIsKnown) {
  merge({startIf(0), Work, saveExec("OR", 1, 0), Work, updateExec("XOR", 1),
         startIf(2), Work, endIf(2), endIf(0), Work});
  check("CHECK-NOT: S_OR_B32 $exec_lo, $sgpr2");
}

TEST_F(ExecWrites, AnElseWithAnotherMaskDoesNot) {
  merge({startIf(0), Work, saveExec("OR", 1, 0), "$sgpr1 = S_MOV_B32 -1",
         updateExec("XOR", 1), startIf(2), Work, endIf(2), endIf(0), Work});
  checkUnchanged();
}

TEST_F(ExecWrites, AnEndAndTheNextIfAreOne) {
  merge({startIf(0), Work, endIf(0), startIf(0), Work, endIf(0), Work});
  check(R"(CHECK: V_MOV_B32
           CHECK-NEXT: $exec_lo = S_AND_B32 $sgpr0, $sgpr9
           CHECK-NEXT: V_MOV_B32
           CHECK-NEXT: S_OR_B32 $exec_lo, $sgpr0)");
}

TEST_F(ExecWrites, AnIfThatSavesElsewhereStays) {
  merge({startIf(0), Work, endIf(0), startIf(1), Work});
  checkUnchanged();
}

TEST_F(ExecWrites, AnEndAndASwitchAreOne) {
  merge({startIf(0), Work, endIf(0), "$sgpr5 = S_MOV_B32 killed $sgpr0",
         updateExec("ANDN2", 7), Work});
  check(R"(CHECK: V_MOV_B32
           CHECK-NEXT: $sgpr5 = S_MOV_B32 $sgpr0
           CHECK-NEXT: $exec_lo = S_ANDN2_B32 $sgpr0, $sgpr7)");
}

TEST_F(ExecWrites, ASwitchStaysOnceTheMaskIsGone) {
  merge({startIf(0), Work, endIf(0), "$sgpr0 = S_MOV_B32 0",
         updateExec("AND", 7), Work});
  checkUnchanged();
}

TEST_F(ExecWrites, AMaskIsNotSavedTwice) {
  merge({startIf(0), Work,
         "$exec_lo = S_OR_B32 $exec_lo, killed $sgpr0, implicit-def $scc", Work,
         copyExec(0), CompareToExec, Work, endIf(0)});
  check(R"(CHECK: S_OR_B32 $exec_lo, $sgpr0
           CHECK-NEXT: V_MOV_B32
           CHECK-NEXT: V_CMPX)");
}

/// Runs \p MF, and lists EXEC and the input of each vector move.
static std::vector<uint32_t> trace(const MachineFunction &MF, unsigned Seed) {
  Subtarget ST(MF);
  DenseMap<Register, uint32_t> Values;
  auto At = [&](Register Reg) -> uint32_t & {
    uint32_t Initial = std::minstd_rand(Seed * 7919 + Reg.id() * 104729)();
    return Values.try_emplace(Reg, Initial).first->second;
  };
  std::vector<uint32_t> Seen;
  for (auto MBB = MF.begin(); MBB != MF.end();) {
    auto Next = std::next(MBB);
    for (const MachineInstr &MI : *MBB) {
      auto In = [&](unsigned I) {
        const MachineOperand &MO = MI.getOperand(I);
        return MO.isReg() ? At(MO.getReg()) : uint32_t(MO.getImm());
      };
      uint32_t Exec = At(ST.exec());
      auto Set = [&](Register Reg, uint32_t Value) {
        At(Reg) = Value;
        if (MI.definesRegister(ST.reg(PhysReg::SCC), nullptr))
          At(ST.reg(PhysReg::SCC)) = Value != 0;
      };
      auto Define = [&](uint32_t Value) {
        Set(MI.getOperand(0).getReg(), Value);
      };
      auto SaveAndSet = [&](uint32_t Value) {
        Define(Exec);
        Set(ST.exec(), Value);
      };
      switch (ST.identifyMaskOp(MI)) {
      case MaskOp::Move:
        Define(In(1));
        break;
      case MaskOp::Select:
        Define(In(At(ST.reg(PhysReg::SCC)) ? 1 : 2));
        break;
      case MaskOp::And:
        Define(In(1) & In(2));
        break;
      case MaskOp::AndNot:
        Define(In(1) & ~In(2));
        break;
      case MaskOp::Or:
        Define(In(1) | In(2));
        break;
      case MaskOp::Xor:
        Define(In(1) ^ In(2));
        break;
      case MaskOp::AndSaveExec:
        SaveAndSet(In(1) & Exec);
        break;
      case MaskOp::AndNotSaveExec:
        SaveAndSet(In(1) & ~Exec);
        break;
      case MaskOp::OrSaveExec:
        SaveAndSet(In(1) | Exec);
        break;
      default:
        if (ST.family(MI) == Family::CompareToExec)
          Set(ST.exec(), Exec & In(1));
        else if (ST.is(MI, Op::V_MOV_B32_e32))
          Seen.insert(Seen.end(), {Exec, In(1)});
        else if (MI.isBranch() && (Seed >> MBB->getNumber() % 3 & 1))
          Next = MI.getOperand(0).getMBB()->getIterator();
      }
    }
    MBB = Next;
  }
  return Seen;
}

/// Mask operations in no sensible order, with branches that go forward.
static std::vector<std::string> generateMaskCode(unsigned Seed) {
  constexpr unsigned Blocks = 400;
  std::mt19937 Random(Seed);
  std::vector<std::string> Lines;
  for (unsigned Block : seq(1U, Blocks + 1)) {
    // Left alone, all masks would soon be empty or full.
    if (Block % 4 == 1)
      for (const char *Reg : {"$exec_lo", "$sgpr0", "$sgpr1", "$sgpr2"})
        Lines.push_back(formatv("{0} = S_MOV_B32 {1}", Reg, Random() / 2));
    for (unsigned Count = Random() % 10; Count--;) {
      unsigned A = Random() % 3, B = Random() % 3;
      std::string Observe =
          "$vgpr0 = V_MOV_B32_e32 " + sgpr(A) + ", implicit $exec";
      std::string Choices[] = {
          startIf(A),
          startIf(A),
          endIf(A),
          endIf(A),
          endIf(A),
          copyExec(A),
          copyExec(A),
          Observe,
          Observe,
          CompareToExec,
          saveExec("AND", A, B),
          saveExec("OR", A, B),
          saveExec("ANDN2", A, B),
          updateExec("AND", A),
          updateExec("ANDN2", 8),
          updateExec("XOR", A),
          "$exec_lo = S_MOV_B32 " + sgpr(A),
          sgpr(A) + " = S_AND_B32 $exec_lo, $sgpr7, implicit-def $scc",
          sgpr(A) + " = S_CSELECT_B32 $sgpr6, $sgpr7, implicit $scc"};
      Lines.push_back(Choices[Random() % std::size(Choices)]);
    }
    if (Block + 2 < Blocks && Random() % 2)
      Lines.push_back(formatv("S_CBRANCH_EXECZ %bb.{0}, implicit $exec",
                              Block + 1 + Random() % 2));
    Lines.push_back(formatv("bb.{0}:", Block));
  }
  Lines.push_back(Work);
  return Lines;
}

TEST_F(ExecWrites, RandomCodeSeesTheSameLanes) {
  unsigned Merged = 0;
  for (unsigned Seed : seq(8U)) {
    auto TraceInto = [&](std::vector<uint32_t> &Seen) {
      run([&](MachineFunction &MF) {
        for (unsigned Input : seq(8U))
          append_range(Seen, trace(MF, Input));
      });
    };
    std::vector<uint32_t> Before, After;
    loadLines(generateMaskCode(Seed));
    size_t Lines = body().count('\n');
    TraceInto(Before);
    run(createMergeExecWritesPass());
    TraceInto(After);
    ASSERT_EQ(Before, After) << "seed " << Seed;
    Merged += Lines - body().count('\n');
  }
  EXPECT_GT(Merged, 200U);
}

TEST_F(ExecWrites, ASavedMaskStaysWhereLiveInsDoNotShowItsReader) {
  auto Merge = [&](const std::string &Save, const std::string &End) {
    SnippetStage = Stage::Selected;
    load("gfx1030", join(std::vector{startIf(0), startIf(1), Work, endIf(1),
                                     endIf(0), Save, End},
                         "\n"));
    run(createMergeExecWritesPass());
  };
  Merge(copyExec(3), "S_ENDPGM 0");
  check("CHECK-NOT: $sgpr3");
  Merge(copyExec(3), "S_BRANCH %bb.1\nbb.1:");
  check("CHECK: $sgpr3 = S_MOV_B32 $exec_lo");
  Merge("$m0 = S_MOV_B32 $exec_lo", "bb.1:\nS_ENDPGM 0, implicit $m0");
  check("CHECK: $m0 = S_MOV_B32 $exec_lo");
  Merge(copyExec(3), "$sgpr2 = S_MOV_B32 0, implicit-def $sgpr2_sgpr3\n"
                     "S_ENDPGM 0, implicit $sgpr2_sgpr3");
  check("CHECK: $sgpr3 = S_MOV_B32 $exec_lo");
}

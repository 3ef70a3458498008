#include "NameTables.h"
#include "OpcodeIndex.h"
#include "quadrille/Testing/MIRTest.h"

using namespace llvm;
using namespace quadrille;

using SubtargetTest = MIRTest;

TEST_F(SubtargetTest, FollowsTheWaveSize) {
  load("gfx1030", "S_ENDPGM 0");
  run([](MachineFunction &MF) {
    Subtarget ST(MF);
    EXPECT_EQ(ST.waveSize(), 32U);
    EXPECT_STREQ(ST.TRI.getName(ST.exec()), "EXEC_LO");
  });
  Attributes = R"("target-features"="+wavefrontsize64")";
  load("gfx1030", "S_ENDPGM 0");
  run([](MachineFunction &MF) {
    Subtarget ST(MF);
    EXPECT_STREQ(ST.TRI.getName(ST.exec()), "EXEC");
    EXPECT_STREQ(ST.TRI.getRegClassName(&ST.laneMaskClass()), "SReg_64");
  });
}

TEST_F(SubtargetTest, KnowsTheFeaturesOfEachProcessor) {
  for (auto [Processor, HasG16] :
       {std::pair("gfx900", false), {"gfx1010", true}}) {
    load(Processor, "S_ENDPGM 0");
    run([HasG16 = HasG16](MachineFunction &MF) {
      EXPECT_EQ(Subtarget(MF).has(Feature::G16), HasG16);
    });
  }
}

TEST_F(SubtargetTest, KnowsWhereOccupancyDrops) {
  struct Row {
    const char *Processor, *WaveSize;
    unsigned Used, Most;
  };
  for (Row R : {Row{"gfx900", "64", 1, 24},
                {"gfx900", "64", 65, 84},
                {"gfx90a", "64", 1, 64},
                {"gfx1010", "64", 25, 28},
                {"gfx1030", "64", 32, 32},
                {"gfx1030", "64", 33, 40},
                {"gfx1030", "32", 65, 80},
                {"gfx1100", "64", 49, 60},
                {"gfx1102", "64", 1, 32}}) {
    Attributes =
        std::string(R"("target-features"="+wavefrontsize)") + R.WaveSize + '"';
    load(R.Processor, "S_ENDPGM 0");
    run([&](MachineFunction &MF) {
      EXPECT_EQ(Subtarget(MF).maxVGPRsAtOccupancyOf(R.Used), R.Most)
          << R.Processor;
    });
  }
}

TEST_F(SubtargetTest, FindsEveryOpcodeByName) {
  load("gfx1030", "S_ENDPGM 0");
  run([](MachineFunction &MF) {
    const TargetInstrInfo &TII = *MF.getSubtarget().getInstrInfo();
    OpcodeIndex Index(TII);
    SmallVector<unsigned, 0> Moves;
    for (unsigned Opcode : seq(TII.getNumOpcodes())) {
      ASSERT_EQ(Index.find(TII.getName(Opcode)), Opcode);
      if (TII.getName(Opcode).starts_with("V_MOV"))
        Moves.push_back(Opcode);
    }
    EXPECT_EQ(Index.withPrefix("V_MOV"), Moves);
    EXPECT_EQ(Index.find("V_MOV"), std::nullopt);
    EXPECT_TRUE(Index.withPrefix("zzz").empty());
  });
}

TEST(NameTablesDeathTest, SaysWhichNameIsMissing) {
  auto NameOf = [](unsigned N) { return StringRef(N ? "B" : "A"); };
  EXPECT_EQ(resolveNames("opcode", {"B", "A"}, 2, NameOf),
            (std::vector<unsigned>{1, 0}));
  EXPECT_DEATH(resolveNames("opcode", {"A", "C"}, 2, NameOf),
               "needs the AMDGPU opcode 'C'");
}

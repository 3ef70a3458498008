#include "WQMTest.h"

using namespace llvm;
using namespace quadrille;

namespace {

class Hoist : public WQMTest {
protected:
  /// \p Between computes %x, the coordinate of a second sample.
  void hoist(const std::string &Between, const std::string &Around = "") {
    loadShader("%u <- COPY $vgpr0\n" + Around + "\n%a <- SAMPLE(%u)\n" +
               Between + "\n%b <- SAMPLE(%x)\nSTORE(%a)\nSTORE(%b)");
    run(createHoistHelperWorkPass());
  }
};

} // namespace

TEST_F(Hoist, ACoordinateMovesAheadOfAnEarlierSample) {
  hoist(R"(%k:sreg_32 = S_MOV_B32 1000
           %colour <- NOT(%a)
           %x <- V_XOR_B32_e32 %k, %u, implicit $exec)");
  check(R"(CHECK: %k:
           CHECK-NEXT: %x:
           CHECK-NEXT: %a:
           CHECK-NEXT: %colour:
           CHECK-NEXT: %b:)");
}

TEST_F(Hoist, NotIfItComesFromThatSample) {
  hoist("%x <- NOT(%a)");
  checkUnchanged();
}

TEST_F(Hoist, NotIfItOverwritesWhatThatSampleReads) {
  hoist("%u <- NOT(%u)\n%x <- NOT(%u)");
  checkUnchanged();
}

TEST_F(Hoist, NotAcrossAStoreOrAChangeOfMode) {
  for (std::string Barrier :
       {"STORE(%u)", "S_DENORM_MODE 0, implicit-def $mode, implicit $mode"}) {
    hoist(Barrier + "\n%x <- NOT(%u)");
    checkUnchanged();
  }
}

TEST_F(Hoist, NotIfItWritesAPhysicalRegister) {
  hoist(R"(%k:sreg_32 = S_NOT_B32 1, implicit-def dead $scc
           %x <- V_XOR_B32_e32 %k, %u, implicit $exec)");
  checkUnchanged();
}

TEST_F(Hoist, NotIfThatCouldCostOccupancy) {
  // In wave32, 64 VGPRs allow the most waves.
  auto HoistBeside = [&](unsigned Tuples) {
    std::string Defs, Uses;
    for (unsigned I = 0; I != Tuples; ++I) {
      Defs += "%t" + std::to_string(I) + ":vreg_128 = IMPLICIT_DEF\n";
      Uses += ", implicit %t" + std::to_string(I);
    }
    hoist("%x <- NOT(%u)\nKILL %u" + Uses, Defs);
  };
  HoistBeside(12);
  check("CHECK: %x:\nCHECK-NEXT: %a:");
  HoistBeside(14);
  checkUnchanged();
}

#ifndef QUADRILLE_UNITTESTS_COMBINER_COMBINERTEST_H
#define QUADRILLE_UNITTESTS_COMBINER_COMBINERTEST_H

#include "quadrille/Combiner/Combiner.h"
#include "quadrille/Testing/MIRTest.h"

namespace quadrille {

class CombinerTest : public MIRTest {
protected:
  /// Runs the combiner on \p Body, whose %r is read afterwards.
  void combine(const std::string &Body, llvm::StringRef Processor = "gfx1030") {
    SnippetStage = Stage::Banked;
    load(Processor, R"(
      %a:vgpr(s32) = COPY $vgpr0
      %b:vgpr(s32) = COPY $vgpr1
      %c:vgpr(s32) = COPY $vgpr2
      %s:sgpr(s32) = COPY $sgpr0
      %t:sgpr(s32) = COPY $sgpr1
      %zero:vgpr(s32) = G_FCONSTANT float 0.0
      %one:vgpr(s32) = G_FCONSTANT float 1.0
      %two:vgpr(s32) = G_FCONSTANT float 2.0
      %three:vgpr(s32) = G_FCONSTANT float 3.0
      %true:vcc(s1) = G_CONSTANT i1 true
      %bit:sgpr(s32) = G_CONSTANT i32 1
    )" + Body + "\nS_ENDPGM 0, implicit %r");
    run(createCombinerPass());
  }

  /// Dead code goes in any case, so this asks the remarks.
  void checkNoRuleFired() { EXPECT_EQ(remarks(), "") << body().str(); }
};

/// Whether IntegerRulesTest.cpp has a case in which \p Rule fires.
bool hasIntegerCase(llvm::StringRef Rule);

} // namespace quadrille

#endif // QUADRILLE_UNITTESTS_COMBINER_COMBINERTEST_H

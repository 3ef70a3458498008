#ifndef QUADRILLE_UNITTESTS_WQM_WQMTEST_H
#define QUADRILLE_UNITTESTS_WQM_WQMTEST_H

#include "quadrille/Testing/MIRTest.h"
#include "quadrille/WQM/WQM.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/raw_ostream.h"

namespace quadrille {

class WQMTest : public MIRTest {
protected:
  /// Loads selected wave32 code in which "%a <- SAMPLE(%u)" and the like stand
  /// for the long forms below.
  void loadShader(llvm::StringRef Body) {
    static constexpr std::pair<const char *, const char *> Shorthands[] = {
        {R"((%[a-z0-9]+) <- )", R"(\1:vgpr_32 = )"},
        {R"(SAMPLE(_LZ)?\(([^)]*)\))",
         R"(IMAGE_SAMPLE\1_V1_V1_gfx10 \2, undef $sgpr0_sgpr1_sgpr2_sgpr3_sgpr4_sgpr5_sgpr6_sgpr7, )"
         "undef $sgpr0_sgpr1_sgpr2_sgpr3, 1, 0, 0, 0, 0, 0, 0, 0, 0, implicit "
         "$exec :: (load (s32))"},
        {R"(STORE\(([^)]*)\))",
         R"(BUFFER_STORE_DWORD_OFFSET_exact \1, undef $sgpr0_sgpr1_sgpr2_sgpr3, 0, 0, 0, 0, implicit $exec)"},
        {R"( LOAD\(([^)]*)\))",
         R"( BUFFER_LOAD_DWORD_OFFEN \1, undef $sgpr0_sgpr1_sgpr2_sgpr3, 0, 0, 0, 0, implicit $exec)"},
        {R"(ATOMIC\(([^)]*)\))",
         R"(GLOBAL_ATOMIC_ADD_RTN undef $vgpr2_vgpr3, \1, 0, 1, implicit $exec)"},
        {R"(NOT\(([^)]*)\))", R"(V_NOT_B32_e32 \1, implicit $exec)"},
        {R"(TEST\(([^)]*)\))", R"(V_CMP_EQ_U32_e64 0, \1, implicit $exec)"},
        {R"(KILL\(([^)]*)\))",
         R"(SI_KILL_I1_TERMINATOR \1, implicit-def $exec, implicit-def $scc, implicit $exec)"},
        {R"(DEMOTE\(([^)]*)\))",
         R"(SI_DEMOTE_I1 \1, implicit-def $exec, implicit-def $scc, implicit $exec)"},
        {R"(IF\(([^,]*), ([^)]*)\))",
         "%saved:sreg_32 = COPY $exec_lo, implicit-def $exec_lo\n"
         "%taken:sreg_32 = S_AND_B32 %saved, \\1, implicit-def dead $scc\n"
         "$exec_lo = S_MOV_B32_term %taken\nS_CBRANCH_EXECZ \\2, implicit "
         "$exec"},
        {"ENDIF", "$exec_lo = S_OR_B32 $exec_lo, %saved, implicit-def $scc"},
        {"WIDEN", "$exec_lo = S_WQM_B32 $exec_lo, implicit-def $scc"},
        {R"(NARROW\(([^)]*)\))",
         R"($exec_lo = S_AND_B32 $exec_lo, \1, implicit-def $scc)"}};
    std::string Text = Body.str();
    for (auto [Pattern, Replacement] : Shorthands)
      for (llvm::Regex Shorthand(Pattern); Shorthand.match(Text);)
        Text = Shorthand.sub(Replacement, Text);
    SnippetStage = Stage::Selected;
    load(Processor, Text);
  }

  /// Runs the pass on \p Body, which follows a definition of %u, and then the
  /// verifier.
  void lower(llvm::StringRef Body) {
    loadShader("%u <- COPY $vgpr0\n" + Body.str());
    Printed.clear();
    llvm::raw_string_ostream OS(Printed);
    run(createWQMPass({Policy, &OS, ""}));
    run(createWQMVerifierPass());
  }

  /// Matches what -quadrille-print-wqm shows.
  void checkNeeds(llvm::StringRef Checks) {
    EXPECT_TRUE(matchesChecks(Printed, Checks));
  }

  llvm::StringRef Processor = "gfx1030";
  WQMPolicy Policy = WQMPolicy::Switches;

private:
  std::string Printed;
};

} // namespace quadrille

#endif // QUADRILLE_UNITTESTS_WQM_WQMTEST_H

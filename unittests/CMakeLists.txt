# The tests spend their time inside LLVM, so they are compiled for build speed.
add_compile_options(-O0)

add_library(UnitTestMain OBJECT Main.cpp Support/Folding.cpp Support/Snippets.cpp)
target_include_directories(UnitTestMain PUBLIC Support)
quadrille_compile_options(UnitTestMain)
target_link_libraries(UnitTestMain PUBLIC Quadrille::Testing Quadrille::Harness)
target_precompile_headers(UnitTestMain PRIVATE
  <gtest/gtest.h>
  <llvm/CodeGen/GlobalISel/LegalizerHelper.h>
  <llvm/CodeGen/MachineUniformityAnalysis.h>
  <llvm/Support/FormatVariadic.h>
  <llvm/Target/TargetMachine.h>)

# One program for each library, which may see that library's private headers.
function(quadrille_unittests library)
  set(target ${library}Tests)
  list(TRANSFORM ARGN PREPEND ${library}/)
  add_executable(${target} ${ARGN})
  quadrille_compile_options(${target})
  target_link_libraries(${target} PRIVATE UnitTestMain)
  target_precompile_headers(${target} REUSE_FROM UnitTestMain)
  target_include_directories(${target} PRIVATE "${PROJECT_SOURCE_DIR}/${library}")
  # The shared header was compiled as position-independent library code.
  target_compile_options(${target} PRIVATE -fPIC)
  add_test(NAME ${target} COMMAND ${target})
endfunction()

quadrille_unittests(Target ImageIntrinsicTest.cpp SubtargetTest.cpp)
quadrille_unittests(Guards
  ClampGuardTest.cpp
  HalfRegistersTest.cpp
  MergeGuardTest.cpp
  OrGuardTest.cpp
  SelectedCodeTest.cpp
  SpillGuardTest.cpp)
quadrille_unittests(CallLowering
  HostSubtargetTest.cpp
  MarkersTest.cpp
  PartsTest.cpp)
quadrille_unittests(Combiner
  BarriersTest.cpp
  BooleanRulesTest.cpp
  ExecWritesTest.cpp
  FloatRulesTest.cpp
  HoistScalarLoadsTest.cpp
  IfMasksTest.cpp
  IntegerRulesTest.cpp
  LaneRulesTest.cpp
  OverlapLoadsTest.cpp
  RuleValuesTest.cpp
  ScalarLoadsTest.cpp
  SharingTest.cpp)
quadrille_unittests(Legalizer
  BFloatTest.cpp
  BFloatValuesTest.cpp
  EveryImageTest.cpp
  FoldValuesTest.cpp
  HalfVectorsTest.cpp
  LoweredValuesTest.cpp
  NarrowAddressesTest.cpp
  RequiredRulesTest.cpp
  ShrinkDMaskTest.cpp
  ZeroOperandsTest.cpp)
quadrille_unittests(RegBankSelect BankTest.cpp)
quadrille_unittests(Pipeline EnableTest.cpp)
quadrille_unittests(Testing MIRTestTest.cpp)
quadrille_unittests(WQM
  GeneratedShaderTest.cpp
  HoistTest.cpp
  LoweringTest.cpp
  NeedsTest.cpp
  PlanTest.cpp
  VerifierTest.cpp
  WindowsTest.cpp)
quadrille_unittests(Check
  ALUTest.cpp
  DecoderTest.cpp
  FloatTest.cpp
  FreedomTest.cpp
  GeneratorsTest.cpp
  InterpreterLanesTest.cpp
  InterpreterMemoryTest.cpp
  LaunchTest.cpp
  MachineTest.cpp
  OperationsTest.cpp
  RewriteTest.cpp
  Snippet.cpp
  WorldTest.cpp)
target_link_libraries(CheckTests PRIVATE Quadrille::Generators)

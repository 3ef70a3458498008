quadrille_library(Testing
  EXPORT QuadrilleTestingTargets
  SOURCES MIRTest.cpp
  DEPENDS Quadrille::Legalizer GTest::gtest)

# The rules under test derive from LLVM's classes too.
target_compile_options(QuadrilleTesting INTERFACE ${quadrille_match_assertions})

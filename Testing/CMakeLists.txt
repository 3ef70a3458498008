quadrille_library(Testing
  EXPORT QuadrilleTestingTargets
  SOURCES MIRTest.cpp
  DEPENDS Quadrille::Check Quadrille::Pipeline GTest::gtest)

quadrille_library(Testing
  EXPORT QuadrilleTestingTargets
  SOURCES MIRTest.cpp
  DEPENDS Quadrille::Pipeline GTest::gtest)

quadrille_library(Testing
  EXPORT QuadrilleTestingTargets
  SOURCES MIRTest.cpp
  DEPENDS Quadrille::Legalizer GTest::gtest)

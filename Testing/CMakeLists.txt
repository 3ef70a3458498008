quadrille_library(Testing
  SOURCES MIRTest.cpp
  DEPENDS Quadrille::Legalizer GTest::gtest)

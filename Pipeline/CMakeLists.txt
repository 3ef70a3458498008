quadrille_library(Pipeline
  SOURCES
    Enable.cpp
    PassOrder.cpp
    Passes.cpp
    SkipRegBankSelect.cpp
  DEPENDS Quadrille::Legalizer Quadrille::RegBankSelect)

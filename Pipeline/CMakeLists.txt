quadrille_library(Pipeline
  SOURCES
    Enable.cpp
    PassOrder.cpp
    Passes.cpp
    SkipRegBankSelect.cpp
    SkipStockWQM.cpp
  DEPENDS Quadrille::CallLowering Quadrille::Combiner Quadrille::Legalizer Quadrille::RegBankSelect Quadrille::WQM)

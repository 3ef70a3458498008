quadrille_library(Pipeline
  EXPORT QuadrilleTargets
  SOURCES
    C.cpp
    Enable.cpp
    PassOrder.cpp
    Passes.cpp
    SkipRegBankSelect.cpp
    SkipStockWQM.cpp
  DEPENDS
    Quadrille::CallLowering
    Quadrille::Combiner
    Quadrille::Legalizer
    Quadrille::RegBankSelect
    Quadrille::WQM)

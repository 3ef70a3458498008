quadrille_library(Pipeline
  EXPORT QuadrilleTargets
  SOURCES
    Attachment.cpp
    C.cpp
    Enable.cpp
    PassOrder.cpp
    Passes.cpp
    SkipRegBankSelect.cpp
    SkipStockWQM.cpp
    StartStop.cpp
  DEPENDS
    Quadrille::CallLowering
    Quadrille::Combiner
    Quadrille::Legalizer
    Quadrille::RegBankSelect
    Quadrille::WQM)

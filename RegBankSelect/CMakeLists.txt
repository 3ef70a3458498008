quadrille_library(RegBankSelect
  EXPORT QuadrilleTargets
  SOURCES
    BankAssigner.cpp
    BankPlan.cpp
    Booleans.cpp
    LaneWise.cpp
    RegBankSelect.cpp
    ScalarOperands.cpp
    TemporalDivergence.cpp
  DEPENDS Quadrille::Guards)

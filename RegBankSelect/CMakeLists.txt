quadrille_library(RegBankSelect
  SOURCES
    BankAssigner.cpp
    BankPlan.cpp
    Booleans.cpp
    HalfRegisters.cpp
    RegBankSelect.cpp
    ScalarOperands.cpp
    TemporalDivergence.cpp
  DEPENDS Quadrille::Target)

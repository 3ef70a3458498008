quadrille_library(Legalizer
  SOURCES
    ApplyRules.cpp
    Constants.cpp
    DemandedBits.cpp
    ExpandBFloat.cpp
    HalfVectors.cpp
    ImageChecks.cpp
    ImageLegalizer.cpp
    MergeGuard.cpp
    MSAAMergeGuard.cpp
    NarrowAddresses.cpp
    RequiredRules.cpp
    ShrinkDMask.cpp
    WideGather.cpp
    ZeroOperands.cpp
  DEPENDS Quadrille::Target)

quadrille_library(Legalizer
  EXPORT QuadrilleTargets
  SOURCES
    ApplyRules.cpp
    BFloatBuilder.cpp
    Buffers.cpp
    ClampGuard.cpp
    Constants.cpp
    DebugFixup.cpp
    DemandedBits.cpp
    ExpandBFloat.cpp
    ExpandBFloatAtomics.cpp
    HalfVectors.cpp
    ImageChecks.cpp
    ImageLegalizer.cpp
    Intrinsics.cpp
    MergeFixup.cpp
    MergeGuard.cpp
    MSAAMergeGuard.cpp
    MissingOperations.cpp
    NarrowAddresses.cpp
    RequiredRules.cpp
    ShrinkDMask.cpp
    SpillGuard.cpp
    UndefGuard.cpp
    WideGather.cpp
    ZeroOperands.cpp
  DEPENDS Quadrille::Target)

quadrille_library(Legalizer
  EXPORT QuadrilleTargets
  SOURCES
    ApplyRules.cpp
    Constants.cpp
    BFloat/BFloatBuilder.cpp
    BFloat/ExpandBFloat.cpp
    BFloat/ExpandBFloatAtomics.cpp
    Expansions/Assembly.cpp
    Expansions/ExpandOperations.cpp
    Expansions/FloatMode.cpp
    Expansions/StrictFloat.cpp
    Images/ImageChecks.cpp
    Images/ImageLegalizer.cpp
    Images/NarrowAddresses.cpp
    Images/ShrinkDMask.cpp
    Images/UsedBits.cpp
    Images/ZeroOperands.cpp
    Required/Buffers.cpp
    Required/FinishSelection.cpp
    Required/HalfVectors.cpp
    Required/Intrinsics.cpp
    Required/MissingOperations.cpp
    Required/OddElements.cpp
    Required/RequiredRules.cpp
    Required/Stack.cpp
    Required/WideGather.cpp
  DEPENDS Quadrille::Guards)

quadrille_library(Guards
  EXPORT QuadrilleTargets
  SOURCES
    FlagInTuple.cpp
    GuardPass.cpp
    HalfCopy.cpp
    HalfRegisters.cpp
    ImageMerge.cpp
    LostDebugValue.cpp
    MedianToClamp.cpp
    MergeOfHalves.cpp
    MirroredPermute.cpp
    MSAAMerge.cpp
    NegatedClamp.cpp
    OrWithOnes.cpp
    RepeatedBitTest.cpp
    RepeatedCopy.cpp
    SingleInputPhi.cpp
    SpillAcrossCall.cpp
    SpillInLoop.cpp
    StrictRegisters.cpp
    UndefinedCopy.cpp
    UndefinedPadding.cpp
    WideDescriptors.cpp
  DEPENDS Quadrille::Target)

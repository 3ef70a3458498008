quadrille_library(CallLowering
  EXPORT QuadrilleTargets
  SOURCES
    HideBoundaries.cpp
    LowerBoundaries.cpp
    NativeBFloat.cpp
    PackedCallLowering.cpp
    Parts.cpp
    ReplayArguments.cpp
  DEPENDS Quadrille::Guards)

quadrille_library(CallLowering
  SOURCES
    HideBoundaries.cpp
    LowerBoundaries.cpp
    PackedCallLowering.cpp
    Parts.cpp
    ReplayArguments.cpp
  DEPENDS Quadrille::Target)

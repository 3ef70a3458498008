# Programs for quadrille-fuzz. Not installed.
quadrille_library(Generators
  SOURCES
    Generators.cpp
    Mutator.cpp
    Patterns.cpp
    Reducer.cpp
    Values.cpp
    Writer.cpp
    Families/Calls.cpp
    Families/Chains.cpp
    Families/ControlFlow.cpp
    Families/Graphs.cpp
    Families/Images.cpp
    Families/Kernels.cpp
    Families/Lanes.cpp
    Families/Memory.cpp
    Families/Operations.cpp
    Families/Shaders.cpp
  DEPENDS Quadrille::Harness Quadrille::Judge)

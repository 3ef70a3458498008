quadrille_library(Target INTERNAL
  EXPORT QuadrilleTargets
  SOURCES
    ImageIntrinsic.cpp
    ImageOpcodes.cpp
    Invariant.cpp
    LaneEffects.cpp
    NameTables.cpp
    ShaderPass.cpp
    Subtarget.cpp
    Vectors.cpp)

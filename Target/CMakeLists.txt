quadrille_library(Target INTERNAL
  EXPORT QuadrilleTargets
  SOURCES
    Generic.cpp
    Hoisting.cpp
    ImageIntrinsic.cpp
    ImageOpcodes.cpp
    Invariant.cpp
    KindRules.cpp
    Kinds.cpp
    LaneEffects.cpp
    Liveness.cpp
    NameTables.cpp
    OpcodeIndex.cpp
    ShaderPass.cpp
    Subtarget.cpp
    Tokens.cpp
    Vectors.cpp
    Versions.cpp)

# Users' own rules read image intrinsics with this one.
if(QUADRILLE_INSTALL)
  install(FILES include/quadrille/Target/ImageIntrinsic.h
    DESTINATION ${quadrille_home}include/quadrille/Target)
endif()

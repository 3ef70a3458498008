quadrille_library(Target SOURCES
  ImageIntrinsic.cpp
  ImageOpcodes.cpp
  LaneEffects.cpp
  NameTables.cpp
  ShaderPass.cpp
  Subtarget.cpp)

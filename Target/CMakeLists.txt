quadrille_library(Target SOURCES
  ImageIntrinsic.cpp
  ImageOpcodes.cpp
  NameTables.cpp
  ShaderPass.cpp
  Subtarget.cpp)

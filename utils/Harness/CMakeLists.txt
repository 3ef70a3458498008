# Shared by the tests and the benchmarks. Not installed.
quadrille_library(Harness
  SOURCES Compiler.cpp IntrinsicSweep.cpp ShaderGenerator.cpp Sweep.cpp
  DEPENDS Quadrille::Pipeline)

# Shared by the tests and the benchmarks. Not installed.
quadrille_library(Harness
  SOURCES Compiler.cpp IntrinsicSweep.cpp ShaderGenerator.cpp Sweep.cpp
  DEPENDS Quadrille::Pipeline)
# For Versions.h.
target_include_directories(QuadrilleHarness PRIVATE "${PROJECT_SOURCE_DIR}/Check")

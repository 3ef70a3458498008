function(quadrille_tool name)
  add_executable(${name} ${ARGN})
  quadrille_compile_options(${name})
  target_link_libraries(${name} PRIVATE Quadrille::Harness)
endfunction()

quadrille_tool(quadrille-coverage Coverage.cpp Isolate.cpp Programs.cpp)
quadrille_tool(quadrille-generate Generate.cpp)
quadrille_tool(quadrille-measure Measure.cpp Probes.cpp)
quadrille_tool(quadrille-scaling HeapMeter.cpp Probes.cpp Scaling.cpp)
quadrille_tool(quadrille-soak Soak.cpp)
target_link_libraries(quadrille-measure PRIVATE QuadrilleFlags)
target_compile_definitions(quadrille-coverage PRIVATE
  QUADRILLE_LLVM_STRESS="${LLVM_TOOLS_BINARY_DIR}/llvm-stress")

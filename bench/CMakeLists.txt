function(quadrille_tool name)
  add_executable(${name} ${ARGN})
  quadrille_compile_options(${name})
  quadrille_link_llvm(${name})
  target_link_libraries(${name} PRIVATE Quadrille::Harness)
endfunction()

quadrille_tool(quadrille-generate Generate.cpp)

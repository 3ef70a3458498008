# What the commands share. Not installed.
add_subdirectory(Judge)

add_executable(quadrille-check quadrille-check/Main.cpp quadrille-check/Results.cpp)
quadrille_compile_options(quadrille-check)
target_link_libraries(quadrille-check PRIVATE Quadrille::Judge QuadrilleFlags)

if(QUADRILLE_INSTALL)
  quadrille_install_command(quadrille-check)
endif()

if(quadrille_shares_llvm)
  add_subdirectory(quadrille-exec)
endif()

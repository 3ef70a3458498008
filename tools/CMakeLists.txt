# What the commands share. Not installed.
add_subdirectory(Judge)

quadrille_program(quadrille-check quadrille-check/Main.cpp quadrille-check/Results.cpp)
target_link_libraries(quadrille-check PRIVATE Quadrille::Judge QuadrilleFlags)

if(QUADRILLE_INSTALL)
  quadrille_install_command(quadrille-check)
endif()

if(quadrille_shares_llvm)
  add_subdirectory(quadrille-exec)
endif()

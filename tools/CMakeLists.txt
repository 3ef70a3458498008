# What the commands share. Not installed.
add_subdirectory(Judge)

add_executable(quadrille-check quadrille-check/Main.cpp quadrille-check/Results.cpp)
quadrille_compile_options(quadrille-check)
target_link_libraries(quadrille-check PRIVATE Quadrille::Judge QuadrilleFlags)

if(QUADRILLE_INSTALL)
  set_target_properties(quadrille-check PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
  install(TARGETS quadrille-check RUNTIME DESTINATION bin)
endif()

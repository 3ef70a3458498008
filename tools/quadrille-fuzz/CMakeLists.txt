add_executable(quadrille-fuzz Main.cpp Tally.cpp Triage.cpp Trial.cpp)
quadrille_compile_options(quadrille-fuzz)
target_link_libraries(quadrille-fuzz PRIVATE Quadrille::Generators QuadrilleFlags)

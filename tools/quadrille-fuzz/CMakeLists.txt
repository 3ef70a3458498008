quadrille_program(quadrille-fuzz Main.cpp Tally.cpp Triage.cpp Trial.cpp)
target_link_libraries(quadrille-fuzz PRIVATE Quadrille::Generators QuadrilleFlags)

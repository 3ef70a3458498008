quadrille_library(Judge
  SOURCES Blame.cpp Isolate.cpp Judge.cpp
  DEPENDS Quadrille::Check Quadrille::Pipeline)

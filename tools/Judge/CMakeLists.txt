quadrille_library(Judge
  SOURCES Blame.cpp Isolate.cpp Judge.cpp Oversize.cpp Read.cpp
  DEPENDS Quadrille::Check Quadrille::Pipeline)

quadrille_library(Combiner
  EXPORT QuadrilleTargets
  SOURCES
    BooleanRules.cpp
    Combiner.cpp
    FloatRules.cpp
    LaneRules.cpp
    LimitContraction.cpp
    MergeScalarLoads.cpp
    MinMaxRules.cpp
    PackingRules.cpp
    RuleContext.cpp
    ShareM0.cpp
    ThreadBranches.cpp
    WholeQuadPermutes.cpp
  DEPENDS Quadrille::Target)

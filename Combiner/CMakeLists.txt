quadrille_library(Combiner
  EXPORT QuadrilleTargets
  SOURCES
    AccumulateInPlace.cpp
    BooleanRules.cpp
    Combiner.cpp
    FloatRules.cpp
    InvertMasks.cpp
    LaneRules.cpp
    LimitContraction.cpp
    MergeScalarLoads.cpp
    MinMaxRules.cpp
    OutputModifiers.cpp
    PackingRules.cpp
    RuleContext.cpp
    ShareExitValues.cpp
    ShareM0.cpp
    ShareRepeats.cpp
    ThreadBranches.cpp
    WholeQuadPermutes.cpp
  DEPENDS Quadrille::Target)

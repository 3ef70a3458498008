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
    MergeExecWrites.cpp
    MergeScalarLoads.cpp
    MinMaxRules.cpp
    OutputModifiers.cpp
    PackingRules.cpp
    ReuseIfMasks.cpp
    RuleContext.cpp
    RunningMinimum.cpp
    ScalarLoad.cpp
    ShareExitValues.cpp
    ShareM0.cpp
    ShareRepeats.cpp
    ThreadBranches.cpp
    UnreadMoves.cpp
    WholeQuadPermutes.cpp
  DEPENDS Quadrille::Target)

quadrille_library(Combiner
  EXPORT QuadrilleTargets
  SOURCES
    BooleanRules.cpp
    Combiner.cpp
    FloatRules.cpp
    InactiveLanes.cpp
    InvertMasks.cpp
    LaneRules.cpp
    MergeScalarLoads.cpp
    MinMaxRules.cpp
    PackingRules.cpp
    RuleContext.cpp
    RunningMinimum.cpp
    Runs.cpp
    ScalarLoad.cpp
    ScalarPressure.cpp
    WholeQuadPermutes.cpp
    Peepholes/AccumulateInPlace.cpp
    Peepholes/LimitContraction.cpp
    Peepholes/MergeExecWrites.cpp
    Peepholes/ReuseIfMasks.cpp
    Peepholes/ShareExitValues.cpp
    Peepholes/ShareM0.cpp
    Peepholes/ShareRepeats.cpp
    Peepholes/ThreadBranches.cpp
    Peepholes/UnreadMoves.cpp
  DEPENDS Quadrille::Guards)

quadrille_library(WQM
  EXPORT QuadrilleTargets
  SOURCES
    Code.cpp
    CopyGuard.cpp
    Editor.cpp
    Explain.cpp
    HoistHelperWork.cpp
    IsolateStrictDefs.cpp
    LowerCopies.cpp
    LowerInitExec.cpp
    LowerKills.cpp
    LowerSwitches.cpp
    Needs.cpp
    Plan.cpp
    Pressure.cpp
    Role.cpp
    UnsealCalls.cpp
    WQMPass.cpp
    Verifier/ExecModes.cpp
    Verifier/ValueFlow.cpp
    Verifier/Verifier.cpp
  DEPENDS Quadrille::Target)

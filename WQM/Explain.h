//===- Explain.h - Say why code runs in WQM ---------------------*- C++ -*-===//

#ifndef QUADRILLE_WQM_EXPLAIN_H
#define QUADRILLE_WQM_EXPLAIN_H

#include "Plan.h"

namespace quadrille::wqm {

/// One analysis remark for each run of WQM code in a block.
void emitRemarks(const Code &C, const Needs &N, const Plan &P);

/// Each block and instruction, with its need and the mode that it got.
void printNeeds(const Code &C, const Needs &N, const Plan &P,
                llvm::raw_ostream &OS);

/// The control-flow graph for Graphviz, with instructions coloured by mode.
void writeGraph(const Code &C, const Plan &P, llvm::StringRef Directory);

} // namespace quadrille::wqm

#endif // QUADRILLE_WQM_EXPLAIN_H

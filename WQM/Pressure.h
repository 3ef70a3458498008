//===- Pressure.h - How many registers are in use ---------------*- C++ -*-===//

#ifndef QUADRILLE_WQM_PRESSURE_H
#define QUADRILLE_WQM_PRESSURE_H

#include "Code.h"
#include "quadrille/Target/Hoisting.h"

namespace quadrille::wqm {

/// The dwords that are live in the vector registers, or in the scalar ones.
class Pressure {
public:
  Pressure(const Code &C, bool OfVectors)
      : C(C), OfVectors(OfVectors), Dwords(C.MF, C.ST, C.LIS, OfVectors) {}

  /// Whether the instructions just ahead of \p Next can run in \p Order at no
  /// cost in occupancy. Nothing may have moved across \p Next.
  bool allows(llvm::ArrayRef<Index> Order, Index Next) const;

private:
  const Code &C;
  bool OfVectors;
  LiveDwords Dwords;
};

} // namespace quadrille::wqm

#endif // QUADRILLE_WQM_PRESSURE_H

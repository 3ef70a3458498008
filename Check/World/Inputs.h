//===- Inputs.h - Everything that one run is given --------------*- C++ -*-===//

#ifndef QUADRILLE_CHECK_WORLD_INPUTS_H
#define QUADRILLE_CHECK_WORLD_INPUTS_H

#include "World/Launch.h"
#include "World/Memory.h"

namespace quadrille::check {

class Inputs {
public:
  const Launch &launch() const;

  /// Whether the caller has given \p Bytes at \p At a value, or a run has read
  /// them. If not, makes one up that suits \p For. Returns the first 8 or
  /// fewer.
  uint64_t read(Place At, unsigned Bytes, Reader For = {});

  /// The value of one channel of a pixel shader's attribute. \p Parameter is 0
  /// for P10, 1 for P20 and 2 for P0. Each quad has a triangle of its own.
  uint32_t attribute(uint32_t M0, unsigned Attribute, unsigned Channel,
                     unsigned Parameter, unsigned Quad) const;
};

} // namespace quadrille::check

#endif // QUADRILLE_CHECK_WORLD_INPUTS_H

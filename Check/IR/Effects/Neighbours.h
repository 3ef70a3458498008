//===- Neighbours.h - What a lane finds in another --------------*- C++ -*-===//

#ifndef QUADRILLE_CHECK_IR_EFFECTS_NEIGHBOURS_H
#define QUADRILLE_CHECK_IR_EFFECTS_NEIGHBOURS_H

#include "IR/Wave.h"

namespace quadrille::check::ir {

class Neighbours {
public:
  explicit Neighbours(const Wave &W) : W(W), Lanes(W.attendance()) {}

  /// Reads an operand whether \p From is on or not. The compiler keeps no value
  /// for a lane that is off.
  Scalar peek(unsigned Number, unsigned Leaf, unsigned From) const {
    return fetch(Number, Leaf, From, undefLike(Number, Leaf));
  }

  /// Reads an operand, or gives \p IfOff if \p From is off.
  Scalar fetch(unsigned Number, unsigned Leaf, unsigned From,
               const Scalar &IfOff) const {
    Scalar Found = has(Lanes.Sure, From)    ? W.in(Number, From)[Leaf]
                   : has(Lanes.Maybe, From) ? undefLike(Number, Leaf)
                                            : IfOff;
    blur(Found, W.doubtOfLanes(only(From)));
    return Found;
  }

  Scalar undefLike(unsigned Number, unsigned Leaf) const {
    return Scalar::undef(
        (*W.step().Operands[Number].Fallback)[0][Leaf].width());
  }

  const Wave &W;
  const Attendance Lanes;
};

} // namespace quadrille::check::ir

#endif // QUADRILLE_CHECK_IR_EFFECTS_NEIGHBOURS_H

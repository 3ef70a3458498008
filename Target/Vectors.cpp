//===- Vectors.cpp - Take vectors apart, and pack halves ------------------===//

#include "quadrille/Target/Vectors.h"

using namespace llvm;
using namespace quadrille;

Registers quadrille::buildElements(Register Value, MachineIRBuilder &B) {
  LLT Ty = B.getMRI()->getType(Value);
  if (!Ty.isVector())
    return {Value};
  return Registers(map_range(B.buildUnmerge(Ty.getElementType(), Value)->defs(),
                             std::mem_fn(&MachineOperand::getReg)));
}

Registers quadrille::buildPairs(Registers Halves, MachineIRBuilder &B) {
  if (Halves.size() % 2)
    Halves.push_back(B.buildUndef(LLT::scalar(16)).getReg(0));
  Registers Pairs;
  for (size_t I = 0; I != Halves.size(); I += 2)
    Pairs.push_back(B.buildBuildVector(LLT::fixed_vector(2, 16),
                                       ArrayRef(Halves).slice(I, 2))
                        .getReg(0));
  return Pairs;
}

Registers quadrille::buildDwords(ArrayRef<Register> Halves,
                                 MachineIRBuilder &B) {
  Registers Dwords = buildPairs(Registers(Halves), B);
  for (Register &Pair : Dwords)
    Pair = B.buildBitcast(LLT::scalar(32), Pair).getReg(0);
  return Dwords;
}

//===- Vectors.cpp - Take vectors apart, and pack halves ------------------===//

#include "quadrille/Target/Vectors.h"
#include "llvm/CodeGen/GlobalISel/Utils.h"

using namespace llvm;
using namespace quadrille;

Registers quadrille::buildElements(Register Value, MachineIRBuilder &B) {
  LLT Ty = B.getMRI()->getType(Value);
  if (!Ty.isVector())
    return {Value};
  Registers Elements;
  extractParts(Value, Ty.getElementType(), Ty.getNumElements(), Elements, B,
               *B.getMRI());
  return Elements;
}

void quadrille::buildFromParts(Register Result, ArrayRef<Register> Parts,
                               MachineIRBuilder &B) {
  if (Parts.size() == 1)
    B.buildCopy(Result, Parts.front());
  else
    B.buildMergeLikeInstr(Result, Parts);
}

Registers quadrille::buildPairs(Registers Halves, MachineIRBuilder &B) {
  if (Halves.size() % 2)
    Halves.push_back(B.buildUndef(S16).getReg(0));
  Registers Pairs;
  for (size_t I = 0; I != Halves.size(); I += 2)
    Pairs.push_back(
        B.buildBuildVector(V2S16, ArrayRef(Halves).slice(I, 2)).getReg(0));
  return Pairs;
}

Registers quadrille::buildDwords(ArrayRef<Register> Halves,
                                 MachineIRBuilder &B) {
  Registers Dwords = buildPairs(Registers(Halves), B);
  for (Register &Pair : Dwords)
    Pair = B.buildBitcast(S32, Pair).getReg(0);
  return Dwords;
}

Registers quadrille::buildHalves(ArrayRef<Register> Dwords, MachineIRBuilder &B,
                                 LLT Half) {
  Registers Halves;
  for (Register Dword : Dwords)
    append_range(
        Halves,
        buildElements(
            B.buildBitcast(LLT::fixed_vector(2, Half), Dword).getReg(0), B));
  return Halves;
}

Register quadrille::buildOpaque(Register Value, MachineIRBuilder &B) {
  // The legalizer cannot split a hint.
  LLT Ty = B.getMRI()->getType(Value);
  Registers Elements = buildElements(Value, B);
  for (Register &Element : Elements)
    Element =
        B.buildAssertAlign(Ty.getScalarType(), Element, Align(1)).getReg(0);
  return Ty.isVector() ? B.buildBuildVector(Ty, Elements).getReg(0)
                       : Elements.front();
}

//===- BFloatBuilder.h - Exact arithmetic on bfloat, in IR ------*- C++ -*-===//
//
// A bfloat is the upper half of a float with the same value. But floats have a
// denormal mode of their own, whereas doubles share that of bfloat.
//
//===----------------------------------------------------------------------===//

#ifndef QUADRILLE_LEGALIZER_BFLOAT_BFLOATBUILDER_H
#define QUADRILLE_LEGALIZER_BFLOAT_BFLOATBUILDER_H

#include "llvm/IR/IRBuilder.h"

namespace quadrille {

inline bool isBFloat(const llvm::Value *V) {
  return V->getType()->getScalarType()->isBFloatTy();
}

/// Every function takes scalars or vectors.
class BFloatBuilder : public llvm::IRBuilder<> {
public:
  /// \p HasConversion says that an fptrunc of a float to bfloat may stay.
  BFloatBuilder(llvm::Instruction &Before, bool HasConversion);

  /// The narrowest type that treats denormals as bfloat does.
  llvm::Type *workingType() const { return Working; }

  static llvm::Type *like(const llvm::Value *V, llvm::Type *Element) {
    return V->getType()->getWithNewType(Element);
  }
  llvm::Value *bitsOf(llvm::Value *V);
  llvm::Value *fromBits(llvm::Value *Bits);

  llvm::Value *toFloat(llvm::Value *BFloat);
  llvm::Value *toDouble(llvm::Value *BFloat);
  /// To the working type.
  llvm::Value *widen(llvm::Value *BFloat);
  /// Rounds a float or a double to nearest, ties to even.
  llvm::Value *narrow(llvm::Value *Wide);

  llvm::Value *binary(llvm::Instruction::BinaryOps Opcode, llvm::Value *X,
                      llvm::Value *Y, llvm::FMFSource Flags = {});
  llvm::Value *fusedMultiplyAdd(llvm::Value *X, llvm::Value *Y, llvm::Value *Z);
  /// Takes from \p Result the flags that would do more harm to a double than
  /// they allow for a bfloat.
  static void keepDoubleExact(llvm::Value *Result);

private:
  llvm::Value *narrowFloat(llvm::Value *Float);
  llvm::Value *narrowDouble(llvm::Value *Double);
  llvm::Value *dropBits(llvm::Value *Bits, unsigned Count);
  llvm::Value *remainder(llvm::Value *X, llvm::Value *Y);

  llvm::Type *Working;
  bool HasConversion;
};

} // namespace quadrille

#endif // QUADRILLE_LEGALIZER_BFLOAT_BFLOATBUILDER_H

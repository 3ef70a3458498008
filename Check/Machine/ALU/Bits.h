//===- Bits.h - Integer functions that both ALUs have -----------*- C++ -*-===//
//
// Their operands are extended to 64 bits, as in a Lane.
//
//===----------------------------------------------------------------------===//

#ifndef QUADRILLE_CHECK_MACHINE_ALU_BITS_H
#define QUADRILLE_CHECK_MACHINE_ALU_BITS_H

#include "Machine/ALU/Operation.h"
#include "llvm/ADT/bit.h"
#include "llvm/Support/MathExtras.h"
#include <algorithm>

namespace quadrille::check::alu {

/// The flag tells whether \p Exact does not fit in 32 bits.
inline uint64_t carrying(Lane &L, uint64_t Exact) {
  L.Flag = !llvm::isUInt<32>(Exact);
  return Exact;
}

/// For values of up to 32 bits, signed or not.
inline uint64_t least(uint64_t A, uint64_t B) {
  return std::min<int64_t>(A, B);
}
inline uint64_t most(uint64_t A, uint64_t B) { return std::max<int64_t>(A, B); }

inline uint64_t ones(uint64_t Count) {
  return llvm::maskTrailingOnes<uint64_t>(std::min<uint64_t>(Count, 64));
}
inline uint64_t shiftSigned(uint64_t A, uint64_t By) {
  return int64_t(A) >> By;
}
inline uint64_t signedField(uint64_t A, uint64_t Offset, uint64_t Width) {
  return Width ? llvm::SignExtend64(shiftSigned(A, Offset),
                                    std::min<uint64_t>(Width, 64))
               : 0;
}
inline uint64_t reverse(uint64_t A, unsigned Width) {
  return llvm::reverseBits(A) >> (64 - Width);
}

/// These give -1 if there is no such bit.
inline int firstOne(uint64_t A) { return A ? llvm::countr_zero(A) : -1; }
inline int zerosAboveOne(uint64_t A, unsigned Width) {
  return A ? llvm::countl_zero(A << (64 - Width)) : -1;
}
inline int copiesOfSign(uint64_t A, unsigned Width) {
  return zerosAboveOne(A ^ shiftSigned(A, 63), Width);
}

} // namespace quadrille::check::alu

#endif // QUADRILLE_CHECK_MACHINE_ALU_BITS_H

//===- Addresses.h - Where the IR keeps its own objects ---------*- C++ -*-===//
//
// The address of a variable, a function or a stack slot is the compiler's
// choice. Ours lie far apart, so that an access that strays from one object
// lands in no other, and in ranges of their own, so that we can tell such an
// address by its bits and never let those be seen.
//
//===----------------------------------------------------------------------===//

#ifndef QUADRILLE_CHECK_IR_ADDRESSES_H
#define QUADRILLE_CHECK_IR_ADDRESSES_H

#include "World/Memory.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/DenseMap.h"
#include <vector>

namespace llvm {
class Function;
class GlobalValue;
class GlobalVariable;
} // namespace llvm

namespace quadrille::check::ir {

/// The space between two objects. No likely index times a size comes to this.
constexpr uint32_t ObjectGap = 0x13570;
constexpr uint32_t FirstStackSlot = 0x2345'0000;

struct Variable {
  const llvm::GlobalVariable *Source;
  Place At;
  uint64_t Size;
};

class Addresses {
public:
  explicit Addresses(const llvm::Function &Entry);

  std::optional<uint64_t> of(const llvm::GlobalValue &Global) const;
  const llvm::Function *functionAt(uint64_t Address) const;
  llvm::ArrayRef<Variable> variables() const { return Variables; }
  /// Whether the compiler chooses where the LDS variables go.
  bool isLocalLayoutOpen() const { return IsLocalLayoutOpen; }

  /// Whether the compiler chooses the bits of \p Pointer.
  bool isChosen(const llvm::APInt &Pointer, unsigned AddressSpace) const;
  /// The last variable that starts at or before \p At, in its space.
  const Variable *variableAt(Place At) const;
  /// What is wrong with an access to global memory or LDS, or null.
  const char *checkAccess(Place At, uint64_t Bytes, bool Writes) const;

private:
  void placeLocalVariables(const llvm::Function &Entry);
  void add(const llvm::GlobalVariable &Source, Place At, uint64_t Size);

  /// Global memory and then LDS, each in the order of addresses.
  std::vector<Variable> Variables;
  std::vector<const llvm::Function *> Functions;
  llvm::DenseMap<const llvm::GlobalValue *, uint64_t> Placed;
  bool IsLocalLayoutOpen = false;
  /// A kernel's LDS from here on, and below the next, is free for pointers that
  /// it was given.
  uint64_t FreeLocalBegin = 0, FreeLocalEnd = uint64_t(1) << 32;
};

/// What addrspacecast gives. None if there is no such cast.
std::optional<Scalar> castPointer(const Scalar &Pointer, unsigned From,
                                  unsigned To, uint32_t HighAddressBits);

} // namespace quadrille::check::ir

#endif // QUADRILLE_CHECK_IR_ADDRESSES_H

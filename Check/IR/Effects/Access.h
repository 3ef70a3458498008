//===- Access.h - One lane's way to memory ----------------------*- C++ -*-===//
//
// Every load and store goes through here, which is where bounds, helper lanes,
// races and addresses that are not exact are dealt with.
//
//===----------------------------------------------------------------------===//

#ifndef QUADRILLE_CHECK_IR_EFFECTS_ACCESS_H
#define QUADRILLE_CHECK_IR_EFFECTS_ACCESS_H

#include "IR/Shape.h"
#include "IR/Wave.h"
#include "World/Resources.h"

namespace quadrille::check::ir {

class Access {
public:
  /// Reports to \p W what is undefined about it.
  static Access through(Wave &W, unsigned Lane, const Scalar &Pointer,
                        unsigned AddressSpace, uint64_t Bytes,
                        llvm::Align Alignment);
  static Access inBuffer(Wave &W, unsigned Lane, const BufferAccess &Buffer,
                         uint64_t Bytes, Doubt Address);
  static Access at(Wave &W, unsigned Lane, Located Where, Doubt Address) {
    return {W, Lane, Where, Address};
  }
  /// For what no instruction reads, and nothing writes.
  static Access untracked(Wave &W, Place At);

  Scalar load(unsigned Offset, unsigned Bytes, Reader For) const;
  void store(unsigned Offset, const Scalar &Value) const;

  void load(const Shape &Layout, const llvm::Value *For,
            llvm::MutableArrayRef<Scalar> Into) const;
  void store(const Shape &Layout, llvm::ArrayRef<Scalar> Value) const;
  void copyFrom(const Access &Source, uint64_t Bytes) const;

  Place place() const { return Where.At; }

private:
  Access(Wave &W, unsigned Lane, Located Where, Doubt Address)
      : W(W), Lane(Lane), Where(Where), Address(Address) {}

  const char *checkPointer(uint64_t Bytes, llvm::Align Alignment) const;
  /// The access to the dword at \p Offset of a split one.
  Access dwordAt(unsigned Offset) const;
  Scalar loadWhole(Place At, unsigned Bytes, Reader For) const;
  void storeWhole(Place At, Scalar Value) const;
  bool heed(Races::Finding Found) const;

  Wave &W;
  unsigned Lane;
  Located Where;
  Doubt Address;
  /// A buffer access that is not wholly inside, and its size.
  std::optional<BufferAccess> Split;
  unsigned SplitBytes = 0;
  bool IsTracked = true;
};

/// Where a store through a pointer of \p AddressSpace may go.
Spaces spacesBehind(unsigned AddressSpace);

} // namespace quadrille::check::ir

#endif // QUADRILLE_CHECK_IR_EFFECTS_ACCESS_H

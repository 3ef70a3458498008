//===- Parts.h - How a 16-bit value is cut into registers -------*- C++ -*-===//

#ifndef QUADRILLE_CALLLOWERING_PARTS_H
#define QUADRILLE_CALLLOWERING_PARTS_H

#include "llvm/CodeGen/GlobalISel/MachineIRBuilder.h"
#include "llvm/IR/CallingConv.h"

namespace quadrille {

struct PartLayout {
  enum class Encoding : uint8_t {
    /// Two elements to a part, the even one low. A last high half is undefined.
    Pairs,
    /// One element in the low half of each part.
    LowHalf,
    /// One bfloat in the high half of each part, which makes it a float.
    HighHalf,
    /// One half in each part, converted to float.
    Converted,
  };

  Encoding Form;
  unsigned NumParts;
  /// Whether the parts count as floats. A shader returns those in VGPRs, and
  /// integers in SGPRs.
  bool IsFloat;

  bool operator==(const PartLayout &Other) const {
    return Form == Other.Form && NumParts == Other.NumParts &&
           IsFloat == Other.IsFloat;
  }
};

/// The layout of an i16, half or bfloat, or of a vector of them. Nothing for
/// any other type, and for a kernel, whose arguments are in memory.
std::optional<PartLayout> getPartLayout(const llvm::Type &Ty,
                                        llvm::CallingConv::ID Convention,
                                        bool Has16BitInstructions);

/// The members of \p Ty that are not structs or arrays. The IRTranslator gives
/// a value one register for each.
llvm::SmallVector<llvm::Type *, 4> getLeafTypes(llvm::Type &Ty,
                                                const llvm::DataLayout &DL);

/// Whether any leaf of \p Ty has 16-bit elements.
bool has16BitLeaf(llvm::Type &Ty, const llvm::DataLayout &DL);

/// Returns the s32 parts of \p Value. \p Extension widens a lone integer.
llvm::SmallVector<llvm::Register, 4> buildSplit(llvm::Register Value,
                                                PartLayout Layout,
                                                unsigned Extension,
                                                llvm::MachineIRBuilder &B);
/// Defines \p Value from its s32 \p Parts.
void buildJoin(llvm::Register Value, llvm::ArrayRef<llvm::Register> Parts,
               PartLayout Layout, llvm::MachineIRBuilder &B);

} // namespace quadrille

#endif // QUADRILLE_CALLLOWERING_PARTS_H

//===- Constants.h - What a scalar operand is known to hold -----*- C++ -*-===//

#ifndef QUADRILLE_LEGALIZER_CONSTANTS_H
#define QUADRILLE_LEGALIZER_CONSTANTS_H

#include "llvm/ADT/APFloat.h"
#include "llvm/CodeGen/GlobalISel/GISelValueTracking.h"
#include <optional>

namespace quadrille {

enum class NumberKind { Integer, Float };

/// Follows \p Reg back through copies and through vectors that are built and
/// taken apart again, to the register that first held the same bits.
llvm::Register findOrigin(llvm::Register Reg,
                          const llvm::MachineRegisterInfo &MRI);

/// The constant that \p Reg holds, read as a float. Looks through extensions.
std::optional<llvm::APFloat>
findFloatConstant(llvm::Register Reg, const llvm::MachineRegisterInfo &MRI);

/// Whether \p Reg is zero on every path. A float may have either sign.
bool isProvablyZero(llvm::Register Reg, NumberKind Kind,
                    llvm::GISelValueTracking &VT);

} // namespace quadrille

#endif // QUADRILLE_LEGALIZER_CONSTANTS_H

//===- ImageRules.h - The rules for image intrinsics ------------*- C++ -*-===//
//
// Each fold has a function that plans it, and one that carries out the plan.
//
//===----------------------------------------------------------------------===//

#ifndef QUADRILLE_LEGALIZER_IMAGES_IMAGERULES_H
#define QUADRILLE_LEGALIZER_IMAGES_IMAGERULES_H

#include "quadrille/Legalizer/Legalizer.h"
#include "quadrille/Target/ImageIntrinsic.h"
#include "quadrille/Target/Subtarget.h"
#include "llvm/CodeGen/GlobalISel/LegalizerHelper.h"

namespace quadrille {

/// The arguments among \p Candidates that are zero and can go, such that the
/// processor has an instruction for what is left.
llvm::SmallVector<ImageArg, 3>
planZeroOperands(const ImageInstr &Image, llvm::ArrayRef<ImageArg> Candidates,
                 const Subtarget &ST, const ImageOptions &Options,
                 llvm::GISelValueTracking &VT);

/// Whether \p Image does nothing but produce its results.
bool isRemovableRead(const ImageInstr &Image);

/// The dmask that leaves out the channels with no bit in \p Used, or
/// nothing if the instruction should stay as it is.
std::optional<unsigned> planDMask(const ImageInstr &Image,
                                  const llvm::APInt &Used,
                                  const llvm::MachineRegisterInfo &MRI);
void shrinkDMask(const ImageInstr &Image, unsigned DMask,
                 llvm::LegalizerHelper &Helper);

struct NarrowingPlan {
  bool Addresses = false;
  bool Gradients = false;
};
NarrowingPlan planNarrowing(const ImageInstr &Image, const Subtarget &ST);
void narrowOperands(const ImageInstr &Image, NarrowingPlan Plan,
                    llvm::LegalizerHelper &Helper);

/// Replaces the results of \p Image with undefined values, and erases it.
void eraseImage(const ImageInstr &Image, llvm::MachineIRBuilder &B);

/// What is wrong with the operands of \p Image, or an empty string. The other
/// functions here take only instructions that pass.
std::string findMalformation(const ImageInstr &Image,
                             const llvm::MachineRegisterInfo &MRI);
/// What \p Image needs and the processor lacks, or an empty string.
std::string findMissingSupport(const ImageInstr &Image, const Subtarget &ST);

/// Gives a packed D16 gather more registers than it fills, where the hardware
/// or LLVM's choice of opcodes calls for that.
void widenD16Gather(const ImageInstr &Image, const Subtarget &ST,
                    llvm::LegalizerHelper &Helper);

} // namespace quadrille

#endif // QUADRILLE_LEGALIZER_IMAGES_IMAGERULES_H

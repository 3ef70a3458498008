//===- Entry.h - What the driver knows of a function ------------*- C++ -*-===//

#ifndef QUADRILLE_CHECK_MACHINE_ENTRY_H
#define QUADRILLE_CHECK_MACHINE_ENTRY_H

#include "Machine/Wave.h"
#include "llvm/Support/Error.h"
#include <optional>

namespace llvm {
class Function;
} // namespace llvm

namespace quadrille::check::machine {

struct Program;

/// The fields of a kernel descriptor that say how a wave starts.
struct KernelSetup {
  uint32_t Resources2 = 0;
  uint16_t Properties = 0, Preload = 0;
};

struct Entry {
  enum { Kernel, Shader, Callable } Kind = Callable;
  /// The function's own code.
  uint64_t Begin = 0, End = 0;
  ModeRegister Mode;
  KernelSetup Setup;
  /// The inputs of a pixel shader that have registers, if the object tells.
  std::optional<uint32_t> PixelInputs;
  /// What a thread may use, where that is sure.
  std::optional<uint32_t> ScratchBytes, VGPRs;
};

llvm::Expected<Entry> findEntry(const llvm::Function &F, const Program &Linked,
                                const Processor &Chip);

/// Whether the attributes of \p F leave it the workgroup's id along \p Axis.
bool needsGroupId(const llvm::Function &F, unsigned Axis);
/// Whether the stack is reached without a buffer descriptor.
bool usesFlatScratch(const Processor &Chip);

} // namespace quadrille::check::machine

#endif // QUADRILLE_CHECK_MACHINE_ENTRY_H

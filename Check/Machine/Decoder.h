//===- Decoder.h - From bytes to instructions -------------------*- C++ -*-===//

#ifndef QUADRILLE_CHECK_MACHINE_DECODER_H
#define QUADRILLE_CHECK_MACHINE_DECODER_H

#include "Machine/Instruction.h"
#include "llvm/ADT/ArrayRef.h"
#include <memory>
#include <optional>

namespace llvm {
class MCContext;
class MCDisassembler;
class MCInst;
class MCInstPrinter;
} // namespace llvm

namespace quadrille::check {

class Processor;

class Decoder {
public:
  explicit Decoder(const Processor &Chip);
  ~Decoder();

  /// The instruction at the start of \p Bytes, or none if they are not one. It
  /// takes microseconds, so keep the result.
  std::optional<Instruction> decode(llvm::ArrayRef<uint8_t> Bytes,
                                    uint64_t Address) const;

private:
  void listRegisters(const llvm::MCInst &Raw, Instruction &I) const;

  const Processor &Chip;
  std::unique_ptr<llvm::MCContext> Context;
  std::unique_ptr<llvm::MCDisassembler> Disassembler;
  std::unique_ptr<llvm::MCInstPrinter> Printer;
};

} // namespace quadrille::check

#endif // QUADRILLE_CHECK_MACHINE_DECODER_H

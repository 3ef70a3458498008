//===- Mutants.h - Wrong code, made on purpose ------------------*- C++ -*-===//

#ifndef QUADRILLE_BENCH_MUTANTS_H
#define QUADRILLE_BENCH_MUTANTS_H

#include "World/Dice.h"
#include "World/Processor.h"
#include "llvm/MC/MCCodeEmitter.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCDisassembler/MCDisassembler.h"
#include "llvm/MC/MCInstPrinter.h"
#include <optional>

namespace quadrille {

/// Changes one machine instruction as a faulty compiler might: it takes another
/// register, constant, modifier or operation, swaps two operands, or is lost.
class InstructionMutator {
public:
  explicit InstructionMutator(const check::Processor &Chip);

  /// Says what it did. Leaves \p Bytes alone if the change that it drew does
  /// not fit in them.
  std::optional<std::string> mutate(llvm::MutableArrayRef<char> Bytes,
                                    check::Dice &Roll) const;

private:
  std::optional<llvm::MCInst> decode(llvm::ArrayRef<char> Bytes) const;
  std::string print(const llvm::MCInst &Inst) const;
  void changeOperand(llvm::MCInst &Inst, check::Dice &Roll) const;
  void changeOperation(llvm::MCInst &Inst, check::Dice &Roll) const;

  const llvm::MCSubtargetInfo &Subtarget;
  const llvm::MCInstrInfo &Instructions;
  std::unique_ptr<llvm::MCContext> Context;
  std::unique_ptr<llvm::MCDisassembler> Decoder;
  std::unique_ptr<llvm::MCCodeEmitter> Encoder;
  std::unique_ptr<llvm::MCInstPrinter> Printer;
};

} // namespace quadrille

#endif // QUADRILLE_BENCH_MUTANTS_H

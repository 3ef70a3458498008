// Assembles a few instructions, and runs them on one wave.

#ifndef QUADRILLE_UNITTESTS_CHECK_SNIPPET_H
#define QUADRILLE_UNITTESTS_CHECK_SNIPPET_H

#include "Machine/ALU/ALU.h"
#include "Machine/Decoder.h"
#include "Machine/Wave.h"
#include "World/Processor.h"
#include "llvm/IR/Module.h"
#include "llvm/Target/TargetMachine.h"
#include <vector>

namespace quadrille::check {

class Snippet {
  llvm::LLVMContext Context;
  llvm::Module M;
  std::unique_ptr<llvm::TargetMachine> TM;

public:
  /// \p Target is a processor, perhaps with features: "gfx1100,+real-true16".
  explicit Snippet(llvm::StringRef Target);

  /// "&" separates instructions. What does not assemble fails the test.
  std::vector<Instruction> assemble(llvm::StringRef Code) const;
  /// Empty for what has no model.
  std::vector<ALUOperation> bind(llvm::StringRef Code) const;
  /// What has no model fails the test.
  void run(llvm::StringRef Code) { run(bind(Code)); }
  void run(llvm::ArrayRef<ALUOperation> Code);

  const Processor Chip;
  const Decoder Reader;
  /// At first all lanes are on, and v9 holds the number of the lane.
  Wave W;
};

} // namespace quadrille::check

#endif // QUADRILLE_UNITTESTS_CHECK_SNIPPET_H

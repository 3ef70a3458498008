//===- ALU.cpp - Instructions that only touch registers -------------------===//

#include "Machine/ALU/ALU.h"
#include "Machine/ALU/Bind.h"
#include "llvm/ADT/Twine.h"

using namespace llvm;
using namespace quadrille;
using namespace quadrille::check;
using namespace quadrille::check::alu;

static ALUOperation running(SmallVector<Step, 1> Steps) {
  if (Steps.empty())
    return {};
  return [Steps = std::move(Steps)](Wave &W) { return run(Steps, W); };
}

static ALUOperation bindTogether(const check::Instruction &X,
                                 const check::Instruction &Y,
                                 const Processor &Chip) {
  SmallVector<Step, 1> Steps = bindSteps(X, Chip), More = bindSteps(Y, Chip);
  if (Steps.size() != 1 || More.size() != 1)
    return {};
  Steps.push_back(More[0]);
  return running(std::move(Steps));
}

/// A swap is two moves at once.
static ALUOperation bindSwap(const check::Instruction &I, StringRef Type,
                             const Processor &Chip) {
  if (I.Operands.size() != 2 || !I.Modifiers.empty())
    return {};
  check::Instruction There, Back;
  There.Name = Back.Name = ("v_mov_" + Type).str();
  There.Operands = {I.Operands[0], I.Operands[1]};
  Back.Operands = {I.Operands[1], I.Operands[0]};
  return bindTogether(There, Back, Chip);
}

ALUOperation quadrille::check::bindALU(const check::Instruction &I,
                                       const Processor &Chip) {
  if (I.Second)
    return bindTogether(I, *I.Second, Chip);
  StringRef Name = I.Name;
  if (findOperation(Name))
    return running(bindSteps(I, Chip));
  if (Name.consume_front("v_swap_"))
    return bindSwap(I, Name, Chip);
  if (Name.starts_with("v_wmma_") || Name.starts_with("v_mfma_"))
    return bindMatrix(I, Chip);
  if (Name == "v_nop")
    return [](Wave &) -> const char * { return nullptr; };
  return Name.starts_with("v_") ? bindCrossLane(I) : bindWaveState(I, Chip);
}

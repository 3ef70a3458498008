//===- ShaderPass.h - The base of Quadrille's machine passes ----*- C++ -*-===//
//
// Internal to Quadrille: this header is not installed.
//
//===----------------------------------------------------------------------===//

#ifndef QUADRILLE_TARGET_SHADERPASS_H
#define QUADRILLE_TARGET_SHADERPASS_H

#include "quadrille/Target/Subtarget.h"
#include "llvm/CodeGen/MachineFunctionPass.h"

namespace quadrille {

/// Turns input that a pass cannot take into a diagnostic, and leaves alone the
/// functions that GlobalISel has given up on.
class ShaderPass : public llvm::MachineFunctionPass {
public:
  /// How far the input must have come.
  enum class Stage { Generic, Legalized, Banked, Selected };
  /// An optimization honours -O0, optnone and -opt-bisect-limit.
  enum class Kind { Lowering, Optimization };

  ShaderPass(char &ID, Stage Input, Kind Role)
      : MachineFunctionPass(ID), Input(Input), Role(Role) {}

  void getAnalysisUsage(llvm::AnalysisUsage &AU) const override;
  bool runOnMachineFunction(llvm::MachineFunction &MF) final;

protected:
  virtual bool run(llvm::MachineFunction &MF, const Subtarget &ST) = 0;

private:
  /// What is wrong with \p MF as input, or an empty string.
  llvm::StringRef findUnmetNeed(const llvm::MachineFunction &MF) const;

  Stage Input;
  Kind Role;
};

/// Reports an error through the function's LLVMContext.
void reportError(const llvm::MachineFunction &MF, const llvm::Twine &Message,
                 const llvm::DebugLoc &Location = {});

} // namespace quadrille

#endif // QUADRILLE_TARGET_SHADERPASS_H

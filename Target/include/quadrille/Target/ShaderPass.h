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

/// How far a pass's input must have come.
enum class InputStage { Generic, Legalized, Banked, Selected };
/// An optimization honours -O0, optnone and -opt-bisect-limit.
enum class Purpose { Lowering, Optimization };
enum class Preserves { Nothing, CFG, Everything };

/// Turns input that a pass cannot take into a diagnostic, and leaves alone the
/// functions that GlobalISel has given up on.
class ShaderPass : public llvm::MachineFunctionPass {
public:
  ShaderPass(char &ID, llvm::StringRef Name, InputStage Input, Purpose Kind,
             Preserves Kept)
      : MachineFunctionPass(ID), Name(Name), Input(Input), Kind(Kind),
        Kept(Kept) {}

  llvm::StringRef getPassName() const final { return Name; }
  void getAnalysisUsage(llvm::AnalysisUsage &AU) const override;
  bool runOnMachineFunction(llvm::MachineFunction &MF) final;

protected:
  virtual bool run(llvm::MachineFunction &MF, const Subtarget &ST) = 0;

private:
  /// What is wrong with \p MF as input, or an empty string.
  llvm::StringRef findUnmetNeed(const llvm::MachineFunction &MF) const;

  llvm::StringRef Name;
  InputStage Input;
  Purpose Kind;
  Preserves Kept;
};

/// A pass that has no options and needs no analysis.
template <bool Run(llvm::MachineFunction &, const Subtarget &)>
class PlainPass : public ShaderPass {
public:
  static inline char ID;

  PlainPass(llvm::StringRef Name, InputStage Input, Purpose Kind,
            Preserves Kept)
      : ShaderPass(ID, Name, Input, Kind, Kept) {}

protected:
  bool run(llvm::MachineFunction &MF, const Subtarget &ST) override {
    return Run(MF, ST);
  }
};

/// Reports an error through the function's LLVMContext.
void reportError(const llvm::MachineFunction &MF, const llvm::Twine &Message,
                 const llvm::DebugLoc &Location = {});

/// Says that \p Rule of \p Pass has changed the code at \p At, or is about to.
void emitRemark(const char *Pass, llvm::StringRef Rule,
                const llvm::MachineInstr &At, const llvm::Twine &Message);
void emitRemark(const char *Pass, llvm::StringRef Rule,
                const llvm::MachineBasicBlock &In,
                const llvm::DebugLoc &Location, const llvm::Twine &Message);

} // namespace quadrille

#endif // QUADRILLE_TARGET_SHADERPASS_H

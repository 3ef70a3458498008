//===- Liveness.h - For passes that keep live intervals ---------*- C++ -*-===//

#ifndef QUADRILLE_TARGET_LIVENESS_H
#define QUADRILLE_TARGET_LIVENESS_H

#include "quadrille/Target/ShaderPass.h"
#include "llvm/CodeGen/LiveIntervals.h"

namespace quadrille {

/// A pass that needs LiveIntervals, and keeps them up to date.
class LiveIntervalsPass : public ShaderPass {
public:
  LiveIntervalsPass(char &ID, llvm::StringRef Name, Purpose Kind,
                    Preserves Kept)
      : ShaderPass(ID, Name, InputStage::Selected, Kind, Kept) {}

  void getAnalysisUsage(llvm::AnalysisUsage &AU) const override;

protected:
  llvm::LiveIntervals &liveIntervals() const {
    return getAnalysis<llvm::LiveIntervalsWrapperPass>().getLIS();
  }
};

/// One that has no options and needs no other analysis.
template <bool Run(llvm::MachineFunction &, const Subtarget &,
                   llvm::LiveIntervals &)>
class PlainLiveIntervalsPass : public LiveIntervalsPass {
public:
  static inline char ID;

  PlainLiveIntervalsPass(llvm::StringRef Name, Purpose Kind, Preserves Kept)
      : LiveIntervalsPass(ID, Name, Kind, Kept) {}

protected:
  bool run(llvm::MachineFunction &MF, const Subtarget &ST) override {
    return Run(MF, ST, liveIntervals());
  }
};

/// The parts of the virtual register \p Reg that are live \p At. That is all of
/// them, if its interval does not tell them apart.
llvm::LaneBitmask findLiveParts(llvm::Register Reg, llvm::SlotIndex At,
                                const llvm::LiveIntervals &LIS,
                                const llvm::MachineRegisterInfo &MRI);

/// Computes the interval of the virtual register \p Reg afresh. Values in it
/// that no longer have to do with each other get registers of their own.
void recomputeInterval(llvm::Register Reg, llvm::LiveIntervals &LIS,
                       const llvm::MachineRegisterInfo &MRI);

/// The same, after a definition or a reader of \p Reg has come or gone.
void refreshInterval(llvm::Register Reg, llvm::LiveIntervals &LIS,
                     const llvm::MachineRegisterInfo &MRI);

/// Call this ahead of any other way of computing the interval of \p Reg.
void keepLanesAfterReads(llvm::Register Reg,
                         const llvm::MachineRegisterInfo &MRI,
                         const llvm::SlotIndexes &Slots);

} // namespace quadrille

#endif // QUADRILLE_TARGET_LIVENESS_H

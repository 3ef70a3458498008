#ifndef FIRSTSAMPLE_H
#define FIRSTSAMPLE_H

#include "llvm/CodeGen/GlobalISel/LegalizerInfo.h"

/// For a driver that knows that the bound images have one sample to a pixel:
/// loading sample 0 is then a plain 2D load, with one address register less.
class FirstSample : public llvm::LegalizerInfo {
public:
  bool legalizeIntrinsic(llvm::LegalizerHelper &Helper,
                         llvm::MachineInstr &MI) const override;
};

#endif // FIRSTSAMPLE_H

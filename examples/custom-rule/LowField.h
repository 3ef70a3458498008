#ifndef LOWFIELD_H
#define LOWFIELD_H

#include "llvm/CodeGen/GlobalISel/LegalizerInfo.h"

/// A bit field that starts at bit 0 is an AND, which has a shorter encoding.
class LowField : public llvm::LegalizerInfo {
public:
  bool legalizeIntrinsic(llvm::LegalizerHelper &Helper,
                         llvm::MachineInstr &MI) const override;
};

#endif // LOWFIELD_H

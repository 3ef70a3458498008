//===- Walk.h - One walk for several guards ---------------------*- C++ -*-===//

#ifndef QUADRILLE_GUARDS_WALK_H
#define QUADRILLE_GUARDS_WALK_H

#include "Guard.h"
#include "quadrille/Target/Invariant.h"
#include "llvm/ADT/bit.h"

namespace quadrille {

/// Shows each instruction of a function to the guards that ask for its kind.
template <typename RowT, typename InstrT> class Walk {
public:
  void add(const RowT &Row, BasicGuard<InstrT> Added) {
    if (!Added.Visit)
      return;
    invariant(Guards.size() < 32, "each guard of a pass has a bit");
    GuardSet Bit = GuardSet(1) << Guards.size();
    if (Added.Kinds.empty())
      ForAll |= Bit;
    for (InstrKind Kind : Added.Kinds) {
      invariant(Kind.Index < InstrKind::Count,
                "no guard names an opcode of the target");
      ByKind[Kind.Index] |= Bit;
    }
    Guards.emplace_back(&Row, std::move(Added));
  }

  /// Calls \p Report with the row, block and location of each change, and then
  /// forgets the guards. Machine instructions need \p Names.
  template <typename FunctionT, typename ReportT>
  bool run(FunctionT &F, ReportT Report, const Subtarget *Names = nullptr) {
    if (Guards.empty())
      return false;
    ST = Names;
    llvm::SmallVector<InstrT *, 1024> Original;
    for (auto &Block : F)
      for (InstrT &I : Block)
        if (askingFor(I))
          Original.push_back(&I);

    bool Changed = false;
    for (InstrT *I : Original)
      for (GuardSet Left = askingFor(*I); Left;) {
        auto &[Row, Asking] = Guards[llvm::countr_zero(Left)];
        GuardSet Later = Left ^ -Left;
        const auto &Block = *I->getParent();
        llvm::DebugLoc Location = I->getDebugLoc();
        Outcome Result = Asking.Visit(*I);
        if (Result == Outcome::Unchanged) {
          Left &= Later;
          continue;
        }
        Report(*Row, Block, Location);
        Changed = true;
        // It may have another opcode now.
        Left = Result == Outcome::Erased ? 0 : askingFor(*I) & Later;
      }
    clear();
    return Changed;
  }

private:
  using GuardSet = uint32_t;

  /// This costs less than a new table for each function.
  void clear() {
    for (const auto &[Row, Old] : Guards)
      for (InstrKind Kind : Old.Kinds)
        ByKind[Kind.Index] = 0;
    Guards.clear();
    ForAll = 0;
  }

  GuardSet askingFor(InstrKind Kind) const { return ByKind[Kind.Index]; }
  GuardSet askingFor(const llvm::Instruction &I) const {
    return ForAll | askingFor(I.getOpcode());
  }
  GuardSet askingFor(const llvm::MachineInstr &MI) const {
    if (MI.getOpcode() < InstrKind::FirstOp)
      return ForAll | askingFor(MI.getOpcode());
    return ForAll | askingFor(ST->identify(MI)) | askingFor(ST->family(MI));
  }

  const Subtarget *ST = nullptr;
  llvm::SmallVector<std::pair<const RowT *, BasicGuard<InstrT>>, 0> Guards;
  GuardSet ForAll = 0;
  std::array<GuardSet, InstrKind::Count> ByKind = {};
};

} // namespace quadrille

#endif // QUADRILLE_GUARDS_WALK_H

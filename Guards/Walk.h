//===- Walk.h - One walk for several guards ---------------------*- C++ -*-===//

#ifndef QUADRILLE_GUARDS_WALK_H
#define QUADRILLE_GUARDS_WALK_H

#include "Guard.h"
#include "quadrille/Target/Invariant.h"
#include "llvm/ADT/bit.h"

namespace quadrille {

/// Shows each instruction of a function to the guards that ask for its opcode.
/// They can ask for those below \p NumOpcodes.
template <typename RowT, typename InstrT, unsigned NumOpcodes> class Walk {
public:
  void add(const RowT &Row, BasicGuard<InstrT> Added) {
    if (!Added.Visit)
      return;
    invariant(Guards.size() < 32, "each guard of a pass has a bit");
    GuardSet Bit = GuardSet(1) << Guards.size();
    if (Added.Opcodes.empty())
      ForAll |= Bit;
    for (unsigned Opcode : Added.Opcodes) {
      invariant(Opcode < NumOpcodes, "no guard names an opcode of the target");
      ByOpcode[Opcode] |= Bit;
    }
    Guards.emplace_back(&Row, std::move(Added.Visit));
  }

  /// Calls \p Report with the row, block and location of each change.
  template <typename FunctionT, typename ReportT>
  bool run(FunctionT &F, ReportT Report) {
    if (Guards.empty())
      return false;
    llvm::SmallVector<InstrT *, 1024> Original;
    for (auto &Block : F)
      for (InstrT &I : Block)
        Original.push_back(&I);

    bool Changed = false;
    for (InstrT *I : Original)
      for (GuardSet Left = askingFor(*I); Left;) {
        auto &[Row, Visit] = Guards[llvm::countr_zero(Left)];
        GuardSet Later = Left ^ -Left;
        const auto &Block = *I->getParent();
        llvm::DebugLoc Location = I->getDebugLoc();
        Outcome Result = Visit(*I);
        if (Result == Outcome::Unchanged) {
          Left &= Later;
          continue;
        }
        Report(*Row, Block, Location);
        Changed = true;
        // It may have another opcode now.
        Left = Result == Outcome::Erased ? 0 : askingFor(*I) & Later;
      }
    return Changed;
  }

private:
  using GuardSet = uint32_t;

  GuardSet askingFor(const InstrT &I) const {
    unsigned Opcode = I.getOpcode();
    return ForAll | (Opcode < NumOpcodes ? ByOpcode[Opcode] : 0);
  }

  llvm::SmallVector<
      std::pair<const RowT *, typename BasicGuard<InstrT>::Visitor>, 16>
      Guards;
  GuardSet ForAll = 0;
  std::array<GuardSet, NumOpcodes> ByOpcode = {};
};

} // namespace quadrille

#endif // QUADRILLE_GUARDS_WALK_H

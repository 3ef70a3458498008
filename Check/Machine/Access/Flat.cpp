//===- Flat.cpp - Flat, global and scratch instructions -------------------===//

#include "Machine/Access/Access.h"

using namespace llvm;

namespace quadrille::check::machine {

namespace {

struct Addressing {
  enum { Flat, Global, Scratch } Segment;
  /// Either may be absent.
  const Operand *Vector, *Base;
  int64_t Offset;

  Place locate(RunningWave &W, unsigned Lane) const;
};

} // namespace

Place Addressing::locate(RunningWave &W, unsigned Lane) const {
  uint64_t Address = (Vector ? W.read(*Vector, Lane) : 0) +
                     (Base ? W.read(*Base) : 0) + Offset;
  unsigned Thread = W.FirstThread + Lane;
  Place At = Segment == Global    ? Place{Space::Global, Address}
             : Segment == Scratch ? Place::ofPrivate(Thread, Address)
                                  : Place::ofFlat(Thread, Address);
  if (At.In == Space::Private && W.SetsUpFlatScratch &&
      W.pair(sreg::FlatScratch) != W.ScratchAddress)
    W.stop(Ending::Fault,
           "reaches private memory, but FLAT_SCRATCH is not set");
  return At;
}

Operation bindFlat(const Instruction &I, Words Name, const Processor &Chip) {
  bool IsLoad = Name.take("load"), IsStore = Name.take("store");
  std::optional<Transfer> Moved;
  std::optional<Atomic> Update;
  if (IsLoad || IsStore)
    Moved = Transfer::parse(Name, Chip);
  else if (Name.take("atomic"))
    Update = Atomic::parse(Name);
  if ((!Moved && !Update) || I.has("lds"))
    return {};

  // The operands are [result,] address, [data,] [base].
  Addressing Where{I.Name[0] == 'f'   ? Addressing::Flat
                   : I.Name[0] == 'g' ? Addressing::Global
                                      : Addressing::Scratch,
                   nullptr, nullptr, I.number("offset")};
  ArrayRef<Operand> Operands = I.Operands;
  if (Where.Segment != Addressing::Flat)
    if (const Operand &Base = Operands.consume_back(); Base.isScalar())
      Where.Base = &Base;
  unsigned Data = IsLoad ? 0 : Operands.consume_back().Reg.First;
  if (const Operand &Vector = Operands.consume_back(); Vector.isVector())
    Where.Vector = &Vector;
  std::optional<unsigned> Result;
  Registers Loads;
  if (!Operands.empty()) {
    Result = Operands[0].Reg.First;
    Loads = IsLoad ? Moved->destination(*Result, Chip) : Operands[0].Reg;
  }

  auto Run = [=, &I](RunningWave &W) {
    uint64_t InLDS = 0;
    forEachLane(W.exec(), [&](unsigned Lane) {
      Place At = Where.locate(W, Lane);
      InLDS |= uint64_t(At.In == Space::Local) << Lane;
      auto Locate = [&](unsigned Offset, unsigned) {
        return std::optional(At + Offset);
      };
      if (Update)
        Update->run(W, Lane, At, Data, Data + Update->dwords(), Result);
      else if (IsLoad)
        Moved->load(W, Lane, *Result, Locate);
      else
        Moved->store(W, Lane, Data, Locate);
    });
    if (Where.Segment == Addressing::Flat)
      W.InFlight.issue(Queue::DataShare, I, Loads, InLDS);
  };
  return {Run, Result ? Queue::Memory : storeQueue(Chip), Loads};
}

} // namespace quadrille::check::machine

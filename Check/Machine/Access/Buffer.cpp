//===- Buffer.cpp - Buffer instructions, typed or not ---------------------===//

#include "Machine/Access/Access.h"
#include "World/Resources.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace quadrille::check::machine {

namespace {

/// The operands are data, address, descriptor and scalar offset.
class Addressing {
public:
  explicit Addressing(const Instruction &I)
      : I(I), HasIndex(I.has("idxen")), HasOffset(I.has("offen")),
        Immediate(I.number("offset")) {}

  BufferAccess of(const Wave &W, unsigned Lane) const {
    unsigned First = I.Operands[1].Reg.First;
    BufferAccess Access{descriptorIn<4>(W, I.Operands[2].Reg),
                        {},
                        Immediate,
                        Lo_32(W.read(I.Operands[3]))};
    if (HasIndex)
      Access.Index = W.V[First][Lane];
    if (HasOffset)
      Access.Offset += W.V[First + HasIndex][Lane];
    return Access;
  }

private:
  const Instruction &I;
  bool HasIndex, HasOffset;
  uint64_t Immediate;
};

} // namespace

/// A scratch descriptor interleaves the dwords of all lanes. Its base and the
/// scalar offset count bytes of the whole wave, and the other offsets of a
/// lane.
static std::optional<Place> locateBytes(RunningWave &W, unsigned Lane,
                                        BufferAccess Access, unsigned Offset,
                                        unsigned Bytes) {
  constexpr uint32_t AddsThread = 1 << 23;
  Access.Offset += Offset;
  auto [Low, High, Records, Flags] = Access.Descriptor;
  uint64_t OfWave =
      (Make_64(High, Low) - W.ScratchAddress + Access.ScalarOffset) &
      maskTrailingOnes<uint64_t>(48);
  if (!(Flags & AddsThread) || Records != ~0u || !isUInt<32>(OfWave))
    return placeOf(locate(Access, Bytes));

  unsigned Interleaved = 8 << (Flags >> 21 & 3);
  if (OfWave % (4 * W.Size) || Interleaved != W.Size || Access.Index) {
    W.stop(Ending::Fault, "reaches scratch that is not its lane's");
    return {};
  }
  return Place::ofPrivate(W.FirstThread + Lane,
                          OfWave / W.Size + Access.Offset);
}

static Operation bindAtomic(const Instruction &I, Atomic Update,
                            const Processor &Chip) {
  unsigned Data = I.Operands[0].Reg.First;
  std::optional<unsigned> Result;
  if (Atomic::returns(I))
    Result = Data;
  auto Run = [=, Where = Addressing(I)](RunningWave &W) {
    forEachLane(W.exec(), [&](unsigned Lane) {
      Update.run(W, Lane,
                 locateBytes(W, Lane, Where.of(W, Lane), 0, Update.Bytes), Data,
                 Data + Update.dwords(), Result);
    });
  };
  if (Result)
    return {Run, Queue::Memory, vectorRegisters(Data, Update.dwords())};
  return {Run, storeQueue(Chip)};
}

static Operation bindTransfer(const Instruction &I, Transfer Moved, bool IsLoad,
                              const Processor &Chip) {
  unsigned Data = I.Operands[0].Reg.First;
  bool HasStatus = IsLoad && I.has("tfe");
  auto Run = [=, Where = Addressing(I)](RunningWave &W) {
    forEachLane(W.exec(), [&](unsigned Lane) {
      BufferAccess Access = Where.of(W, Lane);
      auto Locate = [&](unsigned Offset, unsigned Bytes) {
        return locateBytes(W, Lane, Access, Offset, Bytes);
      };
      if (IsLoad)
        Moved.load(W, Lane, Data, Locate);
      else
        Moved.store(W, Lane, Data, Locate);
      if (HasStatus)
        W.V[Data + Moved.dwords()][Lane] = bufferStatus(Access);
    });
  };
  if (!IsLoad)
    return {Run, storeQueue(Chip)};
  return {Run, Queue::Memory,
          HasStatus ? I.Operands[0].Reg : Moved.destination(Data, Chip)};
}

static Operation bindFormatted(const Instruction &I, Words Name, bool IsLoad,
                               const Processor &Chip) {
  Channels Data{I.Operands[0].Reg.First, 0, Name.take("d16"), Name.take("hi")};
  if (Name.left().size() != 1 || !StringRef("xyzw").starts_with(Name.left()[0]))
    return {};
  Data.Count = Name.left()[0].size();
  std::optional<unsigned> Typed;
  if (I.Name[0] == 't')
    Typed = (Chip.Generation >= 12 ? I.Words[1] >> 23 : I.Words[0] >> 19) & 127;
  bool HasStatus = IsLoad && I.has("tfe");

  auto Run = [=, Where = Addressing(I)](RunningWave &W) {
    Memory &Contents = W.Into.Final;
    forEachLane(W.exec(), [&](unsigned Lane) {
      BufferAccess Access = Where.of(W, Lane);
      for (unsigned Index = 0; Index != Data.Count; ++Index) {
        std::optional<Place> At = placeOf(locateChannel(Access, Index, Typed));
        if (IsLoad)
          Data.set(W, Lane, Index, At ? Contents.read(*At, 4) : 0);
        else if (At)
          Contents.write(*At, 4, Data.get(W, Lane, Index));
      }
      if (HasStatus)
        W.V[Data.First + Data.dwords()][Lane] = bufferStatus(Access);
    });
  };
  if (!IsLoad)
    return {Run, storeQueue(Chip)};
  return {Run, Queue::Memory, I.Operands[0].Reg};
}

Operation bindBuffer(const Instruction &I, Words Name, const Processor &Chip) {
  if (I.Operands.size() != 4 || I.has("lds"))
    return {};
  if (Name.take("atomic")) {
    std::optional<Atomic> Update = Atomic::parse(Name);
    return Update ? bindAtomic(I, *Update, Chip) : Operation();
  }
  bool IsLoad = Name.take("load");
  if (!IsLoad && !Name.take("store"))
    return {};
  if (Name.take("format"))
    return bindFormatted(I, Name, IsLoad, Chip);
  std::optional<Transfer> Moved = Transfer::parse(Name, Chip);
  return Moved ? bindTransfer(I, *Moved, IsLoad, Chip) : Operation();
}

} // namespace quadrille::check::machine

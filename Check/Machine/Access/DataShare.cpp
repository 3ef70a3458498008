//===- DataShare.cpp - LDS, GDS, and moves between lanes ------------------===//

#include "Machine/Access/Access.h"
#include "World/Primitives.h"

using namespace llvm;

namespace quadrille::check::machine {

namespace {

/// The one or two places that an instruction reaches in each lane.
struct Addressing {
  unsigned Register;
  bool IsGDS;
  SmallVector<uint32_t, 2> Offsets;

  uint32_t base(const Wave &W, unsigned Lane) const {
    // The high half of M0 says where a program's share of GDS starts.
    return W.V[Register][Lane] + (IsGDS ? W.m0() >> 16 : 0);
  }
  Place at(uint32_t Address) const {
    return {IsGDS ? Space::Region : Space::Local, Address};
  }
};

/// How an instruction on two places spells its verb, up to GFX10.
struct Paired {
  StringLiteral Word;
  bool IsLoad;
  unsigned Stride;
};

constexpr Paired PairedVerbs[] = {{"read2", true, 1},
                                  {"read2st64", true, 64},
                                  {"write2", false, 1},
                                  {"write2st64", false, 64}};

} // namespace

static Operation bindTransfer(const Instruction &I, Words Name,
                              const Processor &Chip) {
  bool IsLoad = Name.take("read") || Name.take("load");
  bool IsStore = Name.take("write") || Name.take("store");
  unsigned Stride = !Name.take("2addr") ? 0 : Name.take("stride64") ? 64 : 1;
  for (const Paired &Row : PairedVerbs)
    if (Name.take(Row.Word)) {
      (Row.IsLoad ? IsLoad : IsStore) = true;
      Stride = Row.Stride;
    }
  std::optional<Transfer> Moved = Transfer::parse(Name, Chip);
  if (!Moved || IsLoad == IsStore)
    return {};

  Addressing Where{I.Operands[IsLoad].Reg.First, I.has("gds"), {}};
  if (Stride)
    for (StringRef Offset : {"offset0", "offset1"})
      Where.Offsets.push_back(I.number(Offset) * Stride * Moved->Bytes);
  else
    Where.Offsets.push_back(I.number("offset"));

  Operation Bound{[&I, Where, IsLoad, Moved = *Moved](RunningWave &W) {
    forEachLane(W.exec(), [&](unsigned Lane) {
      uint32_t Base = Where.base(W, Lane);
      for (unsigned Index = 0; Index != Where.Offsets.size(); ++Index) {
        auto Locate = [&](unsigned Offset, unsigned) {
          return std::optional(Where.at(Base + Where.Offsets[Index] + Offset));
        };
        if (IsLoad)
          Moved.load(W, Lane, I.Operands[0].Reg.First + Index * Moved.dwords(),
                     Locate);
        else
          Moved.store(W, Lane, I.Operands[1 + Index].Reg.First, Locate);
      }
    });
  }};
  if (IsLoad) {
    Bound.Loads = Moved->destination(I.Operands[0].Reg.First, Chip);
    Bound.Loads.Count *= Where.Offsets.size();
  }
  return Bound;
}

static Operation bindAtomic(const Instruction &I, Words Name) {
  bool Returns = Name.take("rtn"), ComparesFirst = Name.left()[0] == "cmpst";
  std::optional<Atomic> Update = Atomic::parse(Name);
  if (!Update || I.Operands.size() != 2u + Returns + Update->HasSecond)
    return {};

  Addressing Where{I.Operands[Returns].Reg.First,
                   I.has("gds"),
                   {uint32_t(I.number("offset"))}};
  unsigned Data = I.Operands[Returns + 1].Reg.First,
           Second = I.Operands.back().Reg.First;
  if (ComparesFirst)
    std::swap(Data, Second);
  Registers Loads = Returns ? I.Operands[0].Reg : Registers();
  return {[=](RunningWave &W) {
            forEachLane(W.exec(), [&](unsigned Lane) {
              Update->run(W, Lane,
                          Where.at(Where.base(W, Lane) + Where.Offsets[0]),
                          Data, Second,
                          Returns ? std::optional<unsigned>(Loads.First)
                                  : std::nullopt);
            });
          },
          {},
          Loads};
}

/// ds_append and ds_consume move a counter by the number of lanes that are on.
static Operation bindCounter(const Instruction &I, int Direction) {
  Registers To = I.Operands[0].Reg;
  return {[To, Direction, IsGDS = I.has("gds"),
           Offset = uint32_t(I.number("offset"))](RunningWave &W) {
            if (!W.exec())
              return;
            Place At = IsGDS ? Place{Space::Region, (W.m0() >> 16) + Offset}
                             : Place{Space::Local, W.m0() + Offset};
            uint32_t Old = W.Into.Final.read(At, 4);
            W.Into.Final.write(At, 4, Old + Direction * popcount(W.exec()));
            forEachLane(W.exec(),
                        [&](unsigned Lane) { W.V[To.First][Lane] = Old; });
          },
          {},
          To};
}

/// A lane that is off sends nothing, and what nobody sent is zero.
static Operation bindShuffle(const Instruction &I, const Processor &Chip) {
  bool IsSwizzle = I.Name == "ds_swizzle_b32";
  bool Pushes = I.Name == "ds_permute_b32";
  // From GFX10 to GFX11, each half of a wave of 64 keeps to itself.
  unsigned Reach =
      Chip.Generation == 10 || Chip.Generation == 11 ? 32 : Chip.WaveSize;
  return {[&I, IsSwizzle, Pushes, Reach,
           Offset = uint16_t(I.number("offset"))](RunningWave &W) {
            const Wave::Lanes &Addresses = W.V[I.Operands[1].Reg.First],
                              &Data = W.V[I.Operands.back().Reg.First];
            uint64_t Exec = W.exec();
            Wave::Lanes Results = {};
            forEachLane(Exec, [&](unsigned Lane) {
              unsigned Other = IsSwizzle
                                   ? isa::swizzleSource(Offset, Lane)
                                   : alignDown(Lane, Reach) +
                                         (Addresses[Lane] + Offset) / 4 % Reach;
              if (Pushes)
                Results[Other] = Data[Lane];
              else if (Exec >> Other & 1)
                Results[Lane] = Data[Other];
            });
            forEachLane(Exec, [&](unsigned Lane) {
              W.V[I.Operands[0].Reg.First][Lane] = Results[Lane];
            });
          },
          {},
          I.Operands[0].Reg};
}

Operation bindDataShare(const Instruction &I, Words Name,
                        const Processor &Chip) {
  Operation Bound;
  if (I.Name == "ds_nop")
    Bound.Run = [](RunningWave &) {};
  else if (I.Name == "ds_append" || I.Name == "ds_consume")
    Bound = bindCounter(I, I.Name == "ds_append" ? 1 : -1);
  else if (I.Name == "ds_swizzle_b32" || I.Name == "ds_permute_b32" ||
           I.Name == "ds_bpermute_b32")
    Bound = bindShuffle(I, Chip);
  else if (Bound = bindTransfer(I, Name, Chip); !Bound.Run)
    Bound = bindAtomic(I, std::move(Name));
  Bound.Joins = Queue::DataShare;
  return Bound;
}

} // namespace quadrille::check::machine

//===- ScalarLoad.cpp - s_load and s_buffer_load --------------------------===//

#include "Machine/Access/Access.h"
#include "World/Resources.h"

using namespace llvm;

namespace quadrille::check::machine {

Operation bindScalarLoad(const Instruction &I, Words Name,
                         const Processor &Chip) {
  bool IsBuffer = Name.take("buffer");
  std::optional<Transfer> Moved =
      Name.take("load") ? Transfer::parse(Name, Chip) : std::nullopt;
  if (!Moved || I.Operands.size() != 3 || I.Operands[0].isNull())
    return {};

  Registers To = I.Operands[0].Reg;
  const Operand &Base = I.Operands[1], &Added = I.Operands[2];
  int64_t Immediate = Added.isScalar() ? I.number("offset") : Added.Value;
  auto Run = [&Base, &Added, To, Immediate, IsBuffer,
              Moved = *Moved](RunningWave &W) {
    uint64_t Start = Immediate + (Added.isScalar() ? Lo_32(W.read(Added)) : 0) +
                     (IsBuffer ? 0 : W.read(Base));
    // The bits that would make it unaligned are ignored.
    Start = alignDown(Start, std::min(Moved.Bytes, 4u));
    BufferAccess Access{descriptorIn<4>(W, Base.Reg), {}};
    auto Locate = [&](unsigned Offset, unsigned Bytes) -> std::optional<Place> {
      if (!IsBuffer)
        return Place{Space::Global, Start + Offset};
      Access.Offset = Start + Offset;
      return placeOf(locate(Access, Bytes));
    };
    for (unsigned Index = 0; Index != Moved.dwords(); ++Index)
      W.S[To.First + Index] = Moved.read(W.Into.Final, Locate, 4 * Index);
  };
  return {Run, Queue::Scalar, To};
}

} // namespace quadrille::check::machine

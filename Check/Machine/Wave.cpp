//===- Wave.cpp - The registers of one wave -------------------------------===//

#include "Machine/Wave.h"
#include "World/Launch.h"
#include "World/Processor.h"

using namespace quadrille::check;

Wave::Wave(const Processor &Chip)
    : Size(Chip.WaveSize), V(FirstAGPR * (Chip.has("mai-insts") ? 2 : 1)) {
  S[sreg::SharedBase + 1] = S[sreg::SharedLimit + 1] = layout::LocalAperture;
  S[sreg::PrivateBase + 1] = S[sreg::PrivateLimit + 1] =
      layout::PrivateAperture;
  S[sreg::SharedLimit] = S[sreg::PrivateLimit] = ~0u;
}

uint64_t Wave::read(Registers From) const {
  switch (From.First) {
  case sreg::SCC:
    return SCC;
  case sreg::VCCZ:
    return !vcc();
  case sreg::ExecZ:
    return !exec();
  default:
    return From.Count > 1 ? pair(From.First) : S[From.First];
  }
}

uint64_t Wave::read(const Operand &Source) const {
  return Source.Kind == Operand::Register ? read(Source.Reg) : Source.Value;
}

uint64_t Wave::read(const Operand &Source, unsigned Lane) const {
  if (!Source.isVector())
    return read(Source);
  Registers From = Source.Reg;
  uint64_t Low = V[From.First][Lane];
  if (From.Half != Registers::Whole)
    return From.Half == Registers::High ? Low >> 16 : Low & 0xffff;
  return From.Count > 1 ? Low | uint64_t(V[From.First + 1][Lane]) << 32 : Low;
}

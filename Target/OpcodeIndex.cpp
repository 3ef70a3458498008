//===- OpcodeIndex.cpp - Finds opcodes by name ----------------------------===//

#include "OpcodeIndex.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/CodeGen/TargetOpcodes.h"

using namespace llvm;
using namespace quadrille;

static constexpr unsigned FirstOfTarget = TargetOpcode::GENERIC_OP_END + 1;

/// The first of \p Opcodes for which \p Holds is false, or else their end.
static unsigned findEnd(std::pair<unsigned, unsigned> Opcodes,
                        function_ref<bool(unsigned)> Holds) {
  auto All = seq(Opcodes.first, Opcodes.second);
  return Opcodes.first + (partition_point(All, Holds) - All.begin());
}

OpcodeIndex::OpcodeIndex(const MCInstrInfo &Info) : Info(Info) {
  unsigned FirstReal =
      findEnd({FirstOfTarget, Info.getNumOpcodes()},
              [&](unsigned Opcode) { return Info.get(Opcode).isPseudo(); });
  Pseudos = {FirstOfTarget, FirstReal};
  Reals = {FirstReal, Info.getNumOpcodes()};
}

std::optional<unsigned> OpcodeIndex::find(StringRef Name) const {
  for (Run Sorted : {Pseudos, Reals}) {
    unsigned Found = findEnd(
        Sorted, [&](unsigned Opcode) { return Info.getName(Opcode) < Name; });
    if (Found != Sorted.second && Info.getName(Found) == Name)
      return Found;
  }
  for (unsigned Shared : seq(FirstOfTarget))
    if (Info.getName(Shared) == Name)
      return Shared;
  return std::nullopt;
}

SmallVector<unsigned, 0> OpcodeIndex::withPrefix(StringRef Prefix) const {
  SmallVector<unsigned, 0> Found;
  for (Run Sorted : {Pseudos, Reals}) {
    unsigned First = findEnd(
        Sorted, [&](unsigned Opcode) { return Info.getName(Opcode) < Prefix; });
    unsigned End = findEnd({First, Sorted.second}, [&](unsigned Opcode) {
      return Info.getName(Opcode).starts_with(Prefix);
    });
    append_range(Found, seq(First, End));
  }
  return Found;
}

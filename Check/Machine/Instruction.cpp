//===- Instruction.cpp - A decoded instruction ----------------------------===//

#include "Machine/Instruction.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace quadrille;

const check::Modifier *check::Instruction::find(StringRef Wanted) const {
  for (const Modifier &M : Modifiers)
    if (M.Name == Wanted)
      return &M;
  return nullptr;
}

StringRef check::Instruction::text(StringRef Wanted) const {
  const Modifier *M = find(Wanted);
  return M ? StringRef(M->Text) : StringRef();
}

int64_t check::Instruction::number(StringRef Wanted, int64_t IfAbsent) const {
  int64_t Value;
  return text(Wanted).getAsInteger(0, Value) ? IfAbsent : Value;
}

uint32_t check::Instruction::fields(StringRef Wanted, unsigned Width,
                                    uint32_t IfAbsent) const {
  if (!has(Wanted))
    return IfAbsent;
  uint32_t Result = 0;
  unsigned Shift = 0;
  for (StringRef Item : split(text(Wanted), ',')) {
    uint32_t Value;
    if (Shift < 32 && !Item.getAsInteger(0, Value))
      Result |= Value << Shift;
    Shift += Width;
  }
  return Result;
}

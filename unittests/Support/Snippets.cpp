#include "Snippets.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

static unsigned widthOf(StringRef Type) {
  unsigned Length = 1, Number = 0;
  if (Type.consume_front("<"))
    Type.consumeInteger(10, Length);
  Type = Type.ltrim(" x").rtrim('>');
  Type.drop_front().getAsInteger(10, Number);
  if (Type.starts_with("s"))
    return Length * Number;
  return Length * (Number == 8 ? 128 : Number == 3 || Number == 5 ? 32 : 64);
}

std::string quadrille::inputs(ArrayRef<StringRef> Types) {
  std::string Text;
  raw_string_ostream OS(Text);
  char Name = 'a';
  unsigned Next = 0;
  for (StringRef Type : Types) {
    unsigned Bits = widthOf(Type), Dwords = divideCeil(Bits, 32);
    // Not every longer tuple is a register.
    if (Dwords > 12)
      Dwords = PowerOf2Ceil(Dwords);
    std::string Source = "COPY $";
    for (unsigned I : seq(Dwords))
      Source += formatv("{0}vgpr{1}", I ? "_" : "", Next++);
    if (Bits != 32 * Dwords) {
      OS << formatv("%{0}_all:_(s{1}) = {2}\n", Name, 32 * Dwords, Source);
      Source = formatv("G_TRUNC %{0}_all", Name);
      if (Type.starts_with("<")) {
        OS << formatv("%{0}_bits:_(s{1}) = {2}\n", Name, Bits, Source);
        Source = formatv("G_BITCAST %{0}_bits", Name);
      }
    }
    OS << formatv("%{0}:_({1}) = {2}\n", Name++, Type, Source);
  }
  return Text;
}

std::string quadrille::snippetOf(ArrayRef<StringRef> Results,
                                 const Twine &Operation,
                                 ArrayRef<StringRef> Types, const Twine &Rest) {
  std::string Text = inputs(Types), Readers;
  raw_string_ostream OS(Text);
  for (auto [I, Type] : enumerate(Results)) {
    OS << formatv("%r{0}:_({1}){2} ", I, Type,
                  I + 1 == Results.size() ? " =" : ",");
    Readers += formatv(", implicit %r{0}", I);
  }
  OS << Operation;
  for (size_t I : seq(Types.size()))
    OS << (I ? ", %" : " %") << char('a' + I);
  OS << Rest << "\nS_ENDPGM 0" << Readers;
  return Text;
}

//===- Matrix.cpp - Matrix products over a wave ---------------------------===//

#include "World/Matrix.h"
#include "World/Processor.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;
using namespace quadrille::check;

std::optional<MatrixProduct>
MatrixProduct::named(StringRef Name, unsigned Results, const Processor &Chip) {
  auto Skip = [&](StringRef Word) {
    bool IsThere = Name.consume_front(Word);
    Name = Name.ltrim("._");
    return IsThere;
  };
  MatrixProduct P;
  if (!(Skip("wmma") || Skip("mfma")) || !Skip("f32"))
    return std::nullopt;
  P.Side = Skip("16x16x") ? 16 : Skip("32x32x") ? 32 : 0;
  // With several blocks there are more results.
  if (P.Side * P.Side != Results * Chip.WaveSize)
    return std::nullopt;
  Name = Name.ltrim("0123456789._");
  if (Skip("f16"))
    P.Element = Format::Half;
  else if (Skip("bf16"))
    P.Element = Format::BFloat;
  else if (!Skip("f32"))
    return std::nullopt;
  P.Groups = Chip.WaveSize / P.Side;
  P.Generation = Chip.Generation;
  return P;
}

unsigned MatrixProduct::rowOf(unsigned Group, unsigned Dword) const {
  if (Generation == 11)
    return Dword * Groups + Group;
  if (Generation == 12)
    return Group % 2 * 8 + Group / 2 * 4 + Dword;
  return (Dword / 4 * Groups + Group) * 4 + Dword % 4;
}

double MatrixProduct::dot(ArrayRef<Lanes> A, unsigned LaneOfA,
                          ArrayRef<Lanes> B, unsigned LaneOfB) const {
  unsigned Width = widthOf(Element);
  double Sum = 0;
  for (unsigned At = 0; At != A.size() * 32; At += Width) {
    auto Read = [&](ArrayRef<Lanes> From, unsigned Lane) {
      uint64_t Bits = From[At / 32][Lane] >> At % 32;
      return Float{Element, Bits & maskTrailingOnes<uint64_t>(Width)}.value();
    };
    Sum += Read(A, LaneOfA) * Read(B, LaneOfB);
  }
  return Sum;
}

std::vector<MatrixProduct::Lanes>
MatrixProduct::apply(ArrayRef<Lanes> A, ArrayRef<Lanes> B,
                     ArrayRef<Lanes> C) const {
  std::vector<Lanes> Result(C.size());
  for (unsigned Dword = 0; Dword != C.size(); ++Dword)
    for (unsigned Lane = 0; Lane != Side * Groups; ++Lane) {
      unsigned Own = Lane / Side, Row = rowOf(Own, Dword);
      double Sum = Float{Format::Single, C[Dword][Lane]}.value();
      // On GFX11 each group has its own copy of the whole of A and B.
      for (unsigned Group = 0; Group != Groups; ++Group)
        if (Generation != 11 || Group == Own)
          Sum += dot(A, Group * Side + Row, B, Group * Side + Lane % Side);
      Result[Dword][Lane] = Float::from(Format::Single, Sum).Bits;
    }
  return Result;
}

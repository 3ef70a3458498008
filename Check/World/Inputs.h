//===- Inputs.h - Everything that one run is given --------------*- C++ -*-===//

#ifndef QUADRILLE_CHECK_WORLD_INPUTS_H
#define QUADRILLE_CHECK_WORLD_INPUTS_H

#include "World/Draw.h"
#include "World/Launch.h"
#include "World/Memory.h"
#include <bitset>

namespace quadrille::check {

class Inputs {
public:
  Inputs(Purposes &Program, const Processor &Chip, const Temper &Run);

  const Launch &launch() const { return Start; }

  /// What memory holds at the start. The first reader of a byte decides what is
  /// made up for it.
  void read(Place At, llvm::MutableArrayRef<uint8_t> Bytes, Reader For = {});

  /// The value of one channel of a pixel shader's attribute. \p Parameter is 0
  /// for P10, 1 for P20 and 2 for P0. Each quad has a triangle of its own.
  uint32_t attribute(uint32_t M0, unsigned Attribute, unsigned Channel,
                     unsigned Parameter, unsigned Quad) const;

  /// The first values that the IR read from memory, for a report.
  struct Read {
    Place At;
    llvm::APInt Value;
    Reader For;
  };
  llvm::ArrayRef<Read> firstReads() const { return FirstReads; }
  uint64_t bytesMadeUp() const { return MadeUp; }

  /// A value in global memory that would make a failed test for equality pass,
  /// as no draw would: the digest that a hash is held against, say.
  struct Wish {
    const llvm::Value *Test;
    uint64_t Address;
    llvm::APInt Value;
  };
  /// Keeps the first of each test.
  void wish(Wish Wanted);
  llvm::ArrayRef<Wish> wishes() const { return Wishes; }
  /// Before a run: puts the wishes of an earlier one in memory, and keeps them.
  void grant(llvm::ArrayRef<Wish> Earlier);

private:
  struct Page {
    uint8_t Bytes[PageSize];
    std::bitset<PageSize> Present;
  };

  void drawWorkgroup(const Processor &Chip, Dice &Roll);
  void drawArguments(const Processor &Chip);
  void describeDispatch();
  void set(uint64_t Address, unsigned Bytes, uint64_t Value);
  llvm::APInt draw(Reader For, unsigned Width, Asker Who);

  Purposes &Program;
  Temper Run;
  Launch Start;
  llvm::DenseMap<uint64_t, Page> Pages;
  std::vector<Read> FirstReads;
  uint64_t MadeUp = 0;
  std::vector<Wish> Wishes;
};

} // namespace quadrille::check

#endif // QUADRILLE_CHECK_WORLD_INPUTS_H

//===- Access.h - What the memory instructions share ------------*- C++ -*-===//
//
// The generations spell one instruction in several ways, but from the same
// words: "global_load_ubyte_d16_hi" became "global_load_d16_hi_u8". So a name
// is taken apart, and each word is looked up.
//
//===----------------------------------------------------------------------===//

#ifndef QUADRILLE_CHECK_MACHINE_ACCESS_ACCESS_H
#define QUADRILLE_CHECK_MACHINE_ACCESS_ACCESS_H

#include "Machine/Operation.h"
#include "World/Resources.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLFunctionalExtras.h"

namespace quadrille::check::machine {

/// The words of a mnemonic that have not been understood yet.
class Words {
public:
  explicit Words(llvm::StringRef Name) { Name.split(Left, '_'); }

  /// Removes \p Word, and returns whether it was there.
  bool take(llvm::StringRef Word);
  llvm::ArrayRef<llvm::StringRef> left() const { return Left; }

private:
  llvm::SmallVector<llvm::StringRef, 6> Left;
};

/// Where the bytes at an offset into one lane's access are. None if they are
/// out of bounds.
using Locator =
    llvm::function_ref<std::optional<Place>(unsigned Offset, unsigned Bytes)>;

/// What a load or store moves, for one lane.
struct Transfer {
  unsigned Bytes = 4;
  bool IsSigned = false;
  /// The half of a register that a D16 access uses.
  Registers::Part Half = Registers::Whole;
  /// A D16 load leaves the other half as it is, unless registers have ECC.
  bool KeepsOtherHalf = true;

  /// From all the words that are left: a size, and perhaps "d16" and "hi".
  static std::optional<Transfer> parse(Words Name, const Processor &Chip);

  unsigned dwords() const { return (Bytes + 3) / 4; }
  /// The dword at \p Offset, extended.
  uint32_t read(Memory &From, Locator Locate, unsigned Offset) const;
  void load(RunningWave &W, unsigned Lane, unsigned To, Locator Locate) const;
  void store(RunningWave &W, unsigned Lane, unsigned From,
             Locator Locate) const;
  /// What a load into the registers from \p First on leaves in flight.
  Registers destination(unsigned First, const Processor &Chip) const;
};

struct Atomic {
  struct Operands {
    uint64_t Old, Data, Second;
    unsigned Width;
  };

  /// One of the two is set. A float operation applies to each element.
  uint64_t (*Update)(const Operands &) = nullptr;
  Float (*Combine)(Float, Float) = nullptr;
  Format Element = Format::Single;
  unsigned Bytes = 4;
  /// The value to compare with, or to set after masking.
  bool HasSecond = false;

  /// From all the words that are left: an operation, and perhaps a type.
  static std::optional<Atomic> parse(Words Name);
  /// Whether a buffer or image atomic asks for the old value.
  static bool returns(const Instruction &I);

  unsigned dwords() const { return Bytes / 4; }
  /// The operands are in the VGPRs from \p Data and \p Second on. The old value
  /// goes to \p Result.
  void run(RunningWave &W, unsigned Lane, std::optional<Place> At,
           unsigned Data, unsigned Second,
           std::optional<unsigned> Result) const;
};

/// The channels of a texel or a formatted element, in registers.
struct Channels {
  unsigned First, Count;
  /// Two share a register. The first may start in the high half.
  bool IsD16, StartsHigh = false;

  unsigned dwords() const { return IsD16 ? (Count + 1) / 2 : Count; }
  uint32_t get(const Wave &W, unsigned Lane, unsigned Index) const;
  void set(Wave &W, unsigned Lane, unsigned Index, uint32_t Value) const;
};

inline Registers vectorRegisters(unsigned First, unsigned Count) {
  return {true, Registers::Whole, uint16_t(First), uint16_t(Count)};
}

template <size_t N>
std::array<uint32_t, N> descriptorIn(const Wave &W, Registers From) {
  std::array<uint32_t, N> Dwords = {};
  std::copy_n(&W.S[From.First], std::min<size_t>(N, From.Count),
              Dwords.begin());
  return Dwords;
}

inline std::optional<Place> placeOf(const Located &Found) {
  return Found.Bounds == Located::Outside ? std::nullopt
                                          : std::optional(Found.At);
}

/// Up to GFX9 a store is counted with the loads.
inline std::optional<Queue> storeQueue(const Processor &Chip) {
  return Chip.Generation == 9 ? std::optional(Queue::Memory) : std::nullopt;
}

/// \p Name has lost the word that chose among these.
Operation bindScalarLoad(const Instruction &I, Words Name,
                         const Processor &Chip);
Operation bindDataShare(const Instruction &I, Words Name,
                        const Processor &Chip);
Operation bindFlat(const Instruction &I, Words Name, const Processor &Chip);
Operation bindBuffer(const Instruction &I, Words Name, const Processor &Chip);
Operation bindImage(const Instruction &I, Words Name, const Processor &Chip);

} // namespace quadrille::check::machine

#endif // QUADRILLE_CHECK_MACHINE_ACCESS_ACCESS_H

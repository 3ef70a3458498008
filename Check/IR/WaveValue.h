//===- WaveValue.h - A value in each lane of a wave -------------*- C++ -*-===//

#ifndef QUADRILLE_CHECK_IR_WAVEVALUE_H
#define QUADRILLE_CHECK_IR_WAVEVALUE_H

#include "World/Scalar.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/bit.h"
#include <vector>

namespace quadrille::check::ir {

using LaneMask = uint64_t;

constexpr LaneMask only(unsigned Lane) { return LaneMask(1) << Lane; }
constexpr bool has(LaneMask Lanes, unsigned Lane) { return Lanes >> Lane & 1; }
inline unsigned firstOf(LaneMask Lanes) { return llvm::countr_zero(Lanes); }

/// All four lanes of each quad that has one of \p Lanes.
constexpr LaneMask quadsOf(LaneMask Lanes) {
  return ((Lanes | Lanes >> 1 | Lanes >> 2 | Lanes >> 3) & ~LaneMask(0) / 15) *
         15;
}

/// The lanes of a mask in order, for a loop.
struct LanesIn {
  LaneMask Rest;

  explicit LanesIn(LaneMask Lanes) : Rest(Lanes) {}
  LanesIn begin() const { return *this; }
  LanesIn end() const { return LanesIn(0); }
  unsigned operator*() const { return firstOf(Rest); }
  void operator++() { Rest &= Rest - 1; }
  bool operator!=(LanesIn Other) const { return Rest != Other.Rest; }
};

/// Keeps one copy for as long as all lanes that were written agree.
class WaveValue {
public:
  explicit WaveValue(unsigned Count = 0) : Count(Count) {}
  explicit WaveValue(llvm::ArrayRef<Scalar> Everywhere)
      : Values(Everywhere), Written(~LaneMask(0)), Count(Everywhere.size()) {}

  bool isShared() const { return IsShared; }
  LaneMask written() const { return Written; }
  llvm::ArrayRef<Scalar> operator[](unsigned Lane) const {
    return {Values.data() + (IsShared ? 0 : Lane * Count), Count};
  }

  /// Keeps the storage.
  void clear() { Written = 0; }
  /// The leaves of one lane, to be filled in.
  llvm::MutableArrayRef<Scalar> write(unsigned Lane, unsigned WaveSize) {
    if (IsShared)
      spread(WaveSize);
    Written |= only(Lane);
    return {Values.data() + Lane * Count, Count};
  }
  void fill(LaneMask Lanes, llvm::ArrayRef<Scalar> Value, unsigned WaveSize);
  void copy(LaneMask Lanes, const WaveValue &From, unsigned WaveSize);

private:
  void spread(unsigned WaveSize);

  std::vector<Scalar> Values;
  LaneMask Written = 0;
  unsigned Count;
  bool IsShared = true;
};

/// What becomes of a result when something that it depends on is not exact.
enum class Doubt : uint8_t { None, Unsure, Undef };

inline Doubt operator|(Doubt A, Doubt B) { return std::max(A, B); }
inline Doubt &operator|=(Doubt &A, Doubt B) { return A = A | B; }

/// Opens every bit of \p Value, unless there is no doubt, and keeps its guess.
void blur(Scalar &Value, Doubt Why);
/// Allows what either allows. The guess is that of \p A.
Scalar either(const Scalar &A, const Scalar &B);
/// The result of float arithmetic, in which one NaN is as good as another.
Scalar computed(Float Value);

} // namespace quadrille::check::ir

#endif // QUADRILLE_CHECK_IR_WAVEVALUE_H

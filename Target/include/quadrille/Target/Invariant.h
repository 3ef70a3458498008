//===- Invariant.h - Assertions that every build keeps ----------*- C++ -*-===//
//
// We have to define NDEBUG wherever LLVM does, so assert() is mostly off. An
// invariant whose failure would give wrong code is worth its test all the same.
//
//===----------------------------------------------------------------------===//

#ifndef QUADRILLE_TARGET_INVARIANT_H
#define QUADRILLE_TARGET_INVARIANT_H

#include "llvm/Support/ErrorHandling.h"
#include <initializer_list>

namespace quadrille {

[[noreturn]] void reportBrokenInvariant(const char *Claim);

/// Ends the program unless \p Holds. \p Claim says what should be true.
inline void invariant(bool Holds, const char *Claim) {
  if (LLVM_UNLIKELY(!Holds))
    reportBrokenInvariant(Claim);
}

/// For a static_assert on an enum whose values are compared.
template <typename Enum>
constexpr bool isAscending(std::initializer_list<Enum> Values) {
  for (const Enum *At = Values.begin(); At + 1 < Values.end(); ++At)
    if (At[0] >= At[1])
      return false;
  return true;
}

} // namespace quadrille

#endif // QUADRILLE_TARGET_INVARIANT_H

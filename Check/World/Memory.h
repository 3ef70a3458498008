//===- Memory.h - Memory that is made up on first touch ---------*- C++ -*-===//
//
// Each side has a Memory of its own, over the one set of Inputs.
//
//===----------------------------------------------------------------------===//

#ifndef QUADRILLE_CHECK_WORLD_MEMORY_H
#define QUADRILLE_CHECK_WORLD_MEMORY_H

#include "World/Scalar.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include <bitset>
#include <memory>

namespace llvm {
class Value;
} // namespace llvm

namespace quadrille::check {

class Inputs;

enum class Space : uint8_t {
  /// Also constant memory and buffers.
  Global,
  /// LDS and GDS.
  Local,
  Region,
  /// The thread is in the high half of the address.
  Private,
  /// Texels that loads and stores reach. See Resources.h.
  Texel
};

struct Place {
  Space In;
  uint64_t Address;

  static Place ofPrivate(unsigned Thread, uint32_t Offset) {
    return {Space::Private, uint64_t(Thread) << 32 | Offset};
  }
  /// Follows the apertures.
  static Place ofFlat(unsigned Thread, uint64_t Address);
  Place operator+(uint64_t Bytes) const { return {In, Address + Bytes}; }
};

/// The leaf of an IR value that a load is for. Its type and its users say what
/// is worth making up.
struct Reader {
  const llvm::Value *Result = nullptr;
  unsigned Leaf = 0;
};

class Memory {
public:
  explicit Memory(Inputs &Initial);
  ~Memory();

  /// For the IR. A value is a whole number of bytes, and what is known of it
  /// outlasts a store and a load.
  Scalar load(Place From, unsigned Bytes, Reader For = {});
  void store(Place To, const Scalar &Value);
  /// Makes bytes undef, as a new stack slot is. It is no write.
  void forget(Place From, uint64_t Bytes);

  /// For the machine: up to 8 bytes.
  uint64_t read(Place From, unsigned Bytes);
  void write(Place To, unsigned Bytes, uint64_t Value);

  /// Sets bytes before a run, as a loader does. It is no write.
  void initialize(Place At, llvm::ArrayRef<uint8_t> Bytes);

  /// Visits each byte that was stored or written to, in order.
  void forEachWritten(llvm::function_ref<void(Place)> Visit) const;
  /// The value that the IR stored over the byte \p At, and where it starts. If
  /// there is none, or it was exact, that byte alone.
  std::pair<Place, Scalar> storedAround(Place At);

  /// Each side holds this against its budget.
  uint64_t bytesTouched() const;

private:
  struct Page;
  Page &pageOf(Place At);

  Inputs &Initial;
  llvm::DenseMap<uint64_t, std::unique_ptr<Page>> Pages[5];
};

} // namespace quadrille::check

#endif // QUADRILLE_CHECK_WORLD_MEMORY_H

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

constexpr unsigned PageSize = 128;

struct Place {
  Space In;
  uint64_t Address;

  static Place ofPrivate(unsigned Thread, uint32_t Offset) {
    return {Space::Private, uint64_t(Thread) << 32 | Offset};
  }
  /// Follows the apertures.
  static Place ofFlat(unsigned Thread, uint64_t Address);
  Place operator+(uint64_t Bytes) const { return {In, Address + Bytes}; }

  /// A key for the page. A global address has 48 bits, as in a descriptor.
  uint64_t page() const {
    uint64_t Mask =
        In == Space::Global ? llvm::maskTrailingOnes<uint64_t>(48) : ~0ull;
    return uint64_t(In) << 60 | (Address & Mask) / PageSize;
  }
  unsigned inPage() const { return Address % PageSize; }
  static Place ofPage(uint64_t Key) {
    return {Space(Key >> 60), Key * PageSize};
  }
};

/// The leaf of an IR value that a load is for. Its type and its users say what
/// is worth making up.
struct Reader {
  const llvm::Value *Result = nullptr;
  unsigned Leaf = 0;
  /// Only for the report. None if the whole wave reads it.
  std::optional<unsigned> Thread = {};
};

class Memory {
public:
  explicit Memory(Inputs &Initial);
  ~Memory();

  /// For the IR. A value is a whole number of bytes, and what is known of it
  /// outlasts a store and a load.
  Scalar load(Place From, unsigned Bytes, Reader For = {});
  void store(Place To, const Scalar &Value,
             std::optional<unsigned> Thread = {});
  /// Makes bytes undef, as a new stack slot is. It is no write.
  void forget(Place From, uint64_t Bytes);

  /// For the machine: up to 8 bytes.
  uint64_t read(Place From, unsigned Bytes);
  void write(Place To, unsigned Bytes, uint64_t Value);

  /// Goes back to the inputs.
  void clear();

  /// Sets bytes before a run, as a loader does. It is no write.
  void initialize(Place At, llvm::ArrayRef<uint8_t> Bytes);

  /// Visits each byte that was stored or written to, in order.
  void forEachWritten(llvm::function_ref<void(Place)> Visit) const;
  bool isWritten(Place At);
  /// The thread that store() was told of, for the report.
  std::optional<unsigned> lastWriter(Place At);
  /// The value that the IR stored over the byte \p At, and where it starts. If
  /// there is none, or it was exact, that byte alone.
  std::pair<Place, Scalar> storedAround(Place At);

  /// Each side holds this against its budget.
  uint64_t bytesTouched() const;

private:
  struct Page;
  Page &pageOf(Place At);
  /// Takes the bytes that this side does not have yet from the inputs.
  void fetch(Place From, unsigned Bytes, Reader For);

  Inputs &Initial;
  llvm::DenseMap<uint64_t, std::unique_ptr<Page>> Pages;
  uint64_t LastKey = 0;
  Page *Last = nullptr;
};

} // namespace quadrille::check

#endif // QUADRILLE_CHECK_WORLD_MEMORY_H

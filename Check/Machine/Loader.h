//===- Loader.h - Object files, linked --------------------------*- C++ -*-===//

#ifndef QUADRILLE_CHECK_MACHINE_LOADER_H
#define QUADRILLE_CHECK_MACHINE_LOADER_H

#include "World/Launch.h"
#include "World/Memory.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Error.h"
#include <vector>

namespace llvm {
class Module;
} // namespace llvm

namespace quadrille::check::machine {

/// Code and data lie 4 GiB apart, so that an address needs both its halves.
constexpr uint64_t CodeBase = layout::MachineImage + 0x10000,
                   DataBase = layout::MachineImage + (1ull << 32);
/// What a scratch descriptor leads to. No memory is there: an access is turned
/// back into a private address.
constexpr uint64_t ScratchBase = layout::MachineImage + (2ull << 32);

struct Symbol {
  Place At;
  uint64_t Size = 0;
  /// An ELF::STT_* value.
  uint8_t Type = 0;
  /// None if no object defines it.
  std::optional<unsigned> Object;
};

struct Section {
  unsigned Object;
  uint64_t FileOffset, Address, Size;
};

/// What an object tells the driver, outside of its code and data.
struct DriverNotes {
  /// The sections .AMDGPU.config, and the metadata note.
  llvm::StringRef Config, Metadata;
  /// The addresses of the functions, in order.
  std::vector<uint64_t> Functions;
};

struct Program {
  /// From CodeBase and DataBase on.
  std::vector<uint8_t> Code, Data;
  std::vector<Section> CodeSections;
  /// A global symbol hides a local one, and an earlier object a later one.
  llvm::StringMap<Symbol> Symbols;
  /// By object. They refer to the bytes of the files.
  std::vector<DriverNotes> Notes;

  /// Empty outside the code and the data.
  llvm::ArrayRef<uint8_t> bytesFrom(uint64_t Address) const;
  /// The name of the undefined symbol at \p Address, if there is one.
  llvm::StringRef undefinedAt(uint64_t Address) const;
};

/// \p Source tells how much LDS the compiler has given out by itself.
llvm::Expected<Program> link(llvm::ArrayRef<llvm::StringRef> Objects,
                             const llvm::Module &Source);

} // namespace quadrille::check::machine

#endif // QUADRILLE_CHECK_MACHINE_LOADER_H

//===- Generators.h - Small programs from a seed ----------------*- C++ -*-===//
//
// Each program is valid IR, and has no race or undefined behaviour on nearly
// all inputs. Its last function is the one to check.
//
//===----------------------------------------------------------------------===//

#ifndef QUADRILLE_GENERATORS_GENERATORS_H
#define QUADRILLE_GENERATORS_GENERATORS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringRef.h"
#include <string>

namespace quadrille::generators {

class ModuleWriter;

/// What a program is written for.
class Chip {
public:
  Chip(llvm::StringRef Processor, unsigned WaveSize);

  /// By LLVM's name for the feature. Every chip has the empty one.
  bool has(llvm::StringRef Feature) const {
    return Feature.empty() || Features.lookup(Feature);
  }
  unsigned waveSize() const { return WaveSize; }

private:
  llvm::StringMap<bool> Features;
  unsigned WaveSize;
};

struct Family {
  llvm::StringLiteral Name;
  /// Its share of a mixed run.
  unsigned Weight;
  /// A feature that the chip must have.
  llvm::StringLiteral Needs;
  void (*Write)(ModuleWriter &);
  llvm::StringLiteral Description;
};

llvm::ArrayRef<Family> families();

/// The text of a module, which names its triple.
std::string generate(const Family &Kind, const Chip &For, uint64_t Seed);

} // namespace quadrille::generators

#endif // QUADRILLE_GENERATORS_GENERATORS_H

//===- Writer.h - Writes functions from patterns ----------------*- C++ -*-===//
//
// A pattern is lines of IR, with "; " between them, and with these in it:
//
//   {a|b}  {0..7}   one of them; {=c|d} follows the choice before it
//   $T              the type that the pattern is written for
//   $E  $I  $B      its element; integers of its width; booleans of its shape
//   $W  $J  $F      in its shape, a wider type; any integer; any float
//   $1 to $9        temporaries
//   $r              a result, which later patterns may read
//   $x  $y  $z      values, of which the last two may be constants
//   $uniform        an input that is the same in all lanes
//   $k  $shift  $mask  $power  $element     kinds of constant
//   $amount  $divisor                       values that are safe as such
//
// A value has the type T, unless another follows, as in $x:B or $k:i32. Within
// a pattern one name is one value; $k2 is another constant than $k.
//
//===----------------------------------------------------------------------===//

#ifndef QUADRILLE_GENERATORS_WRITER_H
#define QUADRILLE_GENERATORS_WRITER_H

#include "quadrille/Generators/Generators.h"
#include "quadrille/Generators/Random.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/Twine.h"
#include "llvm/IR/LLVMContext.h"
#include <functional>
#include <vector>

namespace llvm {
class Type;
} // namespace llvm

namespace quadrille::generators {

struct Pattern {
  /// What T may be. See typesIn().
  llvm::StringLiteral Types;
  llvm::StringLiteral Text;
  /// A feature that the chip must have.
  llvm::StringLiteral Needs = "";
};

class ModuleWriter {
public:
  ModuleWriter(const Chip &For, uint64_t Seed) : For(For), Dice(Seed) {}

  llvm::Type *type(llvm::StringRef Name);
  llvm::Type *drawType(llvm::StringRef List);
  /// Replaces each {a|b} and {0..7}.
  std::string choose(llvm::StringRef Text);

  const Chip &For;
  Random Dice;
  llvm::LLVMContext Context;
  std::string Triple = "amdgcn-amd-amdpal";
  std::string Text;
  /// For all functions.
  std::string Attributes;
  /// Whether values may be poison or inexact. No branch or address can depend
  /// on them then.
  bool IsLoose = false;
};

std::string spell(llvm::Type *Ty);

enum class Convention { Pixel, Vertex, Compute, Kernel, Graphics, C };
llvm::StringRef spell(Convention Kind);

struct Variable {
  llvm::Type *Ty;
  std::string Name;
  bool IsRead = false;
};

class FunctionWriter {
public:
  FunctionWriter(ModuleWriter &M, Convention Kind);

  /// Writes a pattern for the type \p T.
  void write(const llvm::Twine &Text, llvm::Type *T = nullptr);
  /// Writes one of \p Table, for the type of the last result if it can.
  void writeOneOf(llvm::ArrayRef<Pattern> Table);
  /// Writes a pattern for one instruction, and returns the name of its value.
  std::string compute(const llvm::Twine &Text, llvm::Type *T = nullptr);
  /// The same, in the entry block. \p Text is plain IR.
  std::string computeFirst(const llvm::Twine &Text);
  /// Gives $Name a meaning in patterns.
  void define(llvm::StringRef Name,
              std::function<std::string(llvm::Type *)> Meaning);

  /// A variable that is in scope, or else an input.
  std::string value(llvm::Type *Ty);
  std::string input(llvm::Type *Ty, bool IsUniform);
  /// \p Declaration is a type and its attributes.
  std::string argument(const llvm::Twine &Declaration, bool IsUniform);
  /// The argument of this name, which is added if it is new.
  std::string resource(llvm::StringRef Name, const llvm::Twine &Declaration);
  /// An i32 that tells the threads of the workgroup apart.
  std::string thread();
  /// \p Bytes times that.
  std::string threadOffset(unsigned Bytes);

  std::string freshName() { return "%v" + std::to_string(Names++); }
  void startBlock(llvm::StringRef Name);
  const std::string &block() const { return Block; }
  /// For phis, whose operands are known only later: where the text ends now.
  size_t mark() const { return Body.size(); }
  void insertAt(size_t Mark, const llvm::Twine &Line);

  /// Adds the function to the module. It returns or stores every variable that
  /// nothing has read.
  void finish();
  /// Or it returns one value.
  void finish(llvm::StringRef Name, llvm::StringRef ResultType,
              llvm::StringRef Result);

  ModuleWriter &M;
  Random &Dice;
  const Convention Kind;
  std::vector<Variable> Scope;
  /// How many inputs in a hundred are uniform.
  unsigned UniformShare;
  /// Whether arguments are settled, so that more inputs have to be constants.
  bool HasFixedArguments = false;
  /// Of a kernel, by axis.
  unsigned GroupSize[2];

private:
  friend class Expansion;

  bool isCallable() const {
    return Kind == Convention::Graphics || Kind == Convention::C;
  }
  std::string loadInput(llvm::Type *Ty, bool IsUniform);
  std::string convert(Variable &From, llvm::Type *To);
  void store(Variable Result, unsigned &Offset);

  llvm::StringMap<std::function<std::string(llvm::Type *)>> Meanings;
  llvm::StringMap<std::string> Known;
  std::vector<Variable> Inputs;
  /// Those in SGPRs come first.
  std::vector<std::string> Arguments[2];
  unsigned ArgumentDwords[2] = {};
  unsigned LoadedBytes = 0;
  std::string Entry, Body, Block = "%entry";
  unsigned Names = 0;
};

} // namespace quadrille::generators

#endif // QUADRILLE_GENERATORS_WRITER_H

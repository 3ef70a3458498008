//===- Values.h - Types, constants and flags worth trying -------*- C++ -*-===//

#ifndef QUADRILLE_GENERATORS_VALUES_H
#define QUADRILLE_GENERATORS_VALUES_H

#include "quadrille/Generators/Random.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/IR/FMF.h"
#include <memory>

namespace llvm {
class Constant;
class Instruction;
class LLVMContext;
class Module;
class Type;
} // namespace llvm

namespace quadrille::generators {

/// \p Name is as in the name of an intrinsic: i7, bf16 or v2f32.
llvm::Type *typeNamed(llvm::StringRef Name, llvm::LLVMContext &Context);
/// The types in a list of names and of classes, such as "int f32". Those that
/// matter most come several times.
llvm::SmallVector<llvm::Type *, 64> typesIn(llvm::StringRef List,
                                            llvm::LLVMContext &Context);

/// An integer, a float or a vector of either, at which something changes.
llvm::Constant *edgeConstant(llvm::Type *Ty, Random &Dice);
/// Less than the width of an element of \p Ty.
llvm::Constant *shiftConstant(llvm::Type *Ty, Random &Dice);
/// One run of ones.
llvm::Constant *maskConstant(llvm::Type *Ty, Random &Dice);

llvm::FastMathFlags drawFastMathFlags(Random &Dice);
/// Draws those of nuw, nsw, exact, disjoint, nneg and samesign that \p I has.
void drawIntegerFlags(llvm::Instruction &I, Random &Dice);

/// Null if \p IR is invalid, and then \p Problem says why.
std::unique_ptr<llvm::Module> parseValid(llvm::StringRef IR,
                                         llvm::LLVMContext &Context,
                                         std::string &Problem);
std::string printModule(llvm::Module &M);

} // namespace quadrille::generators

#endif // QUADRILLE_GENERATORS_VALUES_H

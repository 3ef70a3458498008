//===- Families.h - What the families of programs share ---------*- C++ -*-===//

#ifndef QUADRILLE_GENERATORS_FAMILIES_FAMILIES_H
#define QUADRILLE_GENERATORS_FAMILIES_FAMILIES_H

#include "../Writer.h"

namespace quadrille::generators {

void writeOperations(ModuleWriter &M);
void writeChains(ModuleWriter &M);
void writeMemory(ModuleWriter &M);
void writeLanes(ModuleWriter &M);
void writeGraph(ModuleWriter &M);
void writeImages(ModuleWriter &M);
void writeKernel(ModuleWriter &M);
void writeCalls(ModuleWriter &M);
void writeShader(ModuleWriter &M);

/// Lets \p M have flags, and draws its denormal modes.
void loosen(ModuleWriter &M);
Convention drawConvention(Random &Dice);

/// One of the operations that each have an instruction or an intrinsic.
void writeOperation(FunctionWriter &F);
/// A step whose integers are exact and never poison.
void writeExactStep(FunctionWriter &F);

/// \p Count statements, of which some are branches and loops around more.
/// Their conditions read the integers in scope, which have to be exact.
void writeControlFlow(FunctionWriter &F, unsigned Count,
                      llvm::function_ref<void()> WriteStatement);

} // namespace quadrille::generators

#endif // QUADRILLE_GENERATORS_FAMILIES_FAMILIES_H

//===- Calls.cpp - Arguments and results of many types --------------------===//

#include "Families.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Type.h"

using namespace llvm;
using namespace quadrille;
using namespace quadrille::generators;

namespace {

struct Parameter {
  Type *Ty;
  /// Its type and its extension.
  std::string Declaration;
  bool IsUniform;
};

struct Signature {
  Convention Kind;
  std::vector<Parameter> Parameters;
  SmallVector<Type *> Results;
  std::string ResultType;
};

} // namespace

static Parameter drawParameter(ModuleWriter &M, Convention Kind) {
  // A long vector pushes later arguments on to the stack.
  if (M.Dice.chance(3))
    return {M.type("v30i32"), spell(M.type("v30i32")), false};
  Type *Ty = M.drawType(M.Dice.chance(50) ? "any" : "vector f16 i16 bf16");
  std::string Declaration = spell(Ty);
  if (Ty->isIntegerTy() && Ty->getIntegerBitWidth() < 32)
    Declaration += M.choose("{| zeroext| signext}");
  // Under the C convention, no caller puts inreg where its callee looks for it.
  return {Ty, Declaration,
          Kind == Convention::Graphics && Ty->getScalarSizeInBits() % 16 == 0 &&
              M.Dice.chance(20)};
}

/// The callee returns its last values, which are often arguments.
static Signature writeCallee(ModuleWriter &M, Convention Kind) {
  Signature Callee{Kind, {}, {}, {}};
  FunctionWriter F(M, Kind);
  F.HasFixedArguments = true;
  for (unsigned Left = M.Dice.between(1, 4); Left; --Left) {
    const Parameter &P = Callee.Parameters.emplace_back(drawParameter(M, Kind));
    std::string Name = F.argument(P.Declaration, P.IsUniform);
    if (P.Ty->getPrimitiveSizeInBits() > 256)
      F.write("$r:E = extractelement $T " + Name + ", i32 $element", P.Ty);
    else if (M.Dice.chance(50))
      F.Scope.push_back({P.Ty, Name});
    else if (P.Ty->isFPOrFPVectorTy())
      F.write("$r = fmul $T " + Name + ", $k", P.Ty);
    else
      F.write("$r = {add|xor} $T " + Name + ", $k", P.Ty);
  }

  SmallVector<std::string> Fields;
  for (const Variable &Result : reverse(F.Scope)) {
    Callee.Results.push_back(Result.Ty);
    Fields.push_back(spell(Result.Ty));
  }
  Callee.ResultType = "{ " + join(Fields, ", ") + " }";
  std::string Whole = "poison";
  for (auto [Index, Result] : enumerate(reverse(F.Scope)))
    Whole = F.compute("insertvalue " + Callee.ResultType + " " + Whole +
                          ", $T " + Result.Name + ", " + Twine(Index),
                      Result.Ty);
  F.finish("callee", Callee.ResultType, Whole);
  return Callee;
}

static void writeCall(FunctionWriter &F, const Signature &Callee) {
  SmallVector<std::string> Arguments;
  for (const Parameter &P : Callee.Parameters)
    Arguments.push_back(P.Declaration + (P.IsUniform
                                             ? " inreg " + F.input(P.Ty, true)
                                             : " " + F.value(P.Ty)));
  std::string Whole =
      F.compute("call " + spell(Callee.Kind) + " " + Callee.ResultType +
                " @callee(" + join(Arguments, ", ") + ")");
  for (auto [Index, Ty] : enumerate(Callee.Results))
    F.write("$r = extractvalue " + Callee.ResultType + " " + Whole + ", " +
                Twine(Index),
            Ty);
}

void generators::writeCalls(ModuleWriter &M) {
  Convention Caller = drawConvention(M.Dice);
  bool IsCompute = Caller == Convention::Kernel || Caller == Convention::C;
  Signature Callee =
      writeCallee(M, IsCompute ? Convention::C : Convention::Graphics);
  FunctionWriter F(M, Caller);
  // Its result has to outlast the call.
  writeExactStep(F);
  if (M.Dice.chance(25))
    writeControlFlow(F, 2, [&] { writeCall(F, Callee); });
  else
    writeCall(F, Callee);
  F.finish();
}

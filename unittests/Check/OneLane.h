//===- OneLane.h - Runs straight-line IR in a single lane -------*- C++ -*-===//

#ifndef QUADRILLE_UNITTESTS_CHECK_ONELANE_H
#define QUADRILLE_UNITTESTS_CHECK_ONELANE_H

#include "IR/Arithmetic.h"
#include "quadrille/Judge/Judge.h"
#include "llvm/AsmParser/Parser.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Target/TargetMachine.h"
#include <map>
#include <random>

namespace quadrille::check {

/// A function of one block, whose result is that of its last instruction.
class OneLane {
public:
  OneLane(llvm::StringRef Arguments, llvm::StringRef Body,
          llvm::StringRef Attributes = "") {
    llvm::SMDiagnostic Problem;
    M = llvm::parseAssemblyString(("define void @f(" + Arguments + ") " +
                                   Attributes + " {\n" + Body + "\nret void }")
                                      .str(),
                                  Problem, Context);
    if (!M)
      llvm::reportFatalUsageError(Problem.getMessage() + " in " + Body);
    TM = llvm::cantFail(judge::prepare(*M, {"gfx1030"}));
    Processor Chip(*TM, function());
    for (const llvm::Instruction &I : function().front())
      if (!I.isTerminator())
        Steps.emplace_back(&I, prepareOperation(I, Chip));
  }

  llvm::Function &function() { return *M->getFunction("f"); }
  llvm::Instruction &last() {
    return *function().front().getTerminator()->getPrevNode();
  }
  bool hasModel() const { return bool(Steps.back().second); }

  /// Takes the leaves of all arguments, in order.
  Leaves runAll(llvm::ArrayRef<Scalar> Given, Choices How = {}) {
    std::map<const llvm::Value *, Leaves> Values;
    for (const llvm::Argument &Arg : function().args()) {
      size_t Count = leafTypes(*Arg.getType()).size();
      Values[&Arg].assign(Given.take_front(Count));
      Given = Given.drop_front(Count);
    }
    auto ValueOf = [&](const llvm::Value &V) -> llvm::ArrayRef<Scalar> {
      if (const auto *C = llvm::dyn_cast<llvm::Constant>(&V))
        Values.try_emplace(C, leavesOf(*C));
      return Values[&V];
    };
    Undefined = nullptr;
    for (const auto &[I, Operation] : Steps) {
      llvm::SmallVector<llvm::ArrayRef<Scalar>> Operands;
      for (const llvm::Value *Operand : I->operand_values())
        if (!llvm::isa<llvm::Function>(Operand))
          Operands.push_back(ValueOf(*Operand));
      Values[I].resize(leafTypes(*I->getType()).size());
      if (const char *Why = Operation({0, How, ValueOf}, Operands, Values[I]))
        Undefined = Why;
    }
    return Values[&last()];
  }
  Scalar run(llvm::ArrayRef<Scalar> Given, Choices How = {}) {
    return runAll(Given, How).front();
  }

  static Leaves leavesOf(const llvm::Constant &C) {
    Leaves Result;
    if (C.getType()->isVectorTy() || C.getType()->isAggregateType())
      for (unsigned Index = 0; C.getAggregateElement(Index); ++Index)
        Result.append(leavesOf(*C.getAggregateElement(Index)));
    else if (const auto *Integer = llvm::dyn_cast<llvm::ConstantInt>(&C))
      Result.emplace_back(Integer->getValue());
    else if (const auto *Real = llvm::dyn_cast<llvm::ConstantFP>(&C))
      Result.emplace_back(Real->getValueAPF().bitcastToAPInt());
    else
      Result.push_back(
          (llvm::isa<llvm::PoisonValue>(C) ? Scalar::poison : Scalar::undef)(
              C.getType()->getScalarSizeInBits()));
    return Result;
  }

  /// Why the last run was undefined.
  const char *Undefined = nullptr;

private:
  llvm::LLVMContext Context;
  std::unique_ptr<llvm::Module> M;
  llvm::TargetMachine *TM = nullptr;
  std::vector<std::pair<const llvm::Instruction *, LaneOperation>> Steps;
};

inline Float drawFloat(std::mt19937_64 &Random, Format Kind) {
  Float Zero{Kind, 0};
  uint64_t Sign = Random() % 2 ? Zero.signBit() : 0;
  uint64_t Edges[] = {0, 2 * Zero.quietBit(), Float::from(Kind, 1).Bits,
                      Zero.exponentMask()};
  uint64_t Magnitude = Random();
  switch (Random() % 4) {
  case 0:
    Magnitude = Edges[Random() % 4] + (Random() % 2 ? Random() % 5 - 2 : 0);
    break;
  case 1:
    Magnitude = Float::from(Kind, double(Random() % 64) / 4).Bits;
    break;
  case 2:
    Magnitude = Float::from(Kind, double(Random()) * 0x1p-62).Bits;
    break;
  default:
    break;
  }
  return {Kind, Sign | (Magnitude & (Zero.signBit() - 1))};
}

/// Leans to the edges of \p Ty, an integer or a float.
inline llvm::APInt drawBits(std::mt19937_64 &Random, const llvm::Type &Ty) {
  unsigned Width = Ty.getScalarSizeInBits();
  if (Ty.isFloatingPointTy())
    return {Width, drawFloat(Random, formatOf(Ty)).Bits};
  llvm::APInt Value(Width, {Random(), Random(), Random()});
  switch (Random() % 4) {
  case 0:
    return llvm::APInt::getOneBitSet(Width, Random() % Width) - Random() % 2;
  case 1:
    return Value.ashr(Random() % Width);
  case 2:
    return {Width, Random() % (Width + 1), false, true};
  default:
    return Value;
  }
}

} // namespace quadrille::check

#endif // QUADRILLE_UNITTESTS_CHECK_ONELANE_H

//===- Rewrite.cpp - Same values before and after a rule? -----------------===//

#include "MIR/Function.h"
#include "World/Scalar.h"
#include "quadrille/Check/MIR.h"
#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;
using namespace quadrille;
using namespace quadrille::check;

/// A report counts the elements of all results through.
static std::string nameResults(ArrayRef<Port> Results) {
  std::string Text;
  size_t First = 0;
  for (const Port &Result : Results) {
    size_t Count = leafTypes(*Result.Ty).size();
    Text += formatv(Count == 1 ? "{0} is result {1}\n"
                               : "{0} starts at result {1}\n",
                    Result.Name, First);
    First += Count;
  }
  return Text;
}

/// Calls \p GetAfter exactly once, when it is done with \p Before.
static Report compareVersions(const MachineFunction &Before,
                              function_ref<const MachineFunction &()> GetAfter,
                              const CheckOptions &Options) {
  LLVMContext Context;
  Module Lifted("", Context);
  Lifted.setDataLayout(Before.getDataLayout());
  Lifted.setTargetTriple(Before.getTarget().getTargetTriple());

  Interface Ports = findInterface(Before, Lifted);
  Expected<Function *> Old = liftFunction(Before, Ports, Lifted);
  Expected<Function *> New = liftFunction(GetAfter(), Ports, Lifted);
  Report Found;
  Found.Function = Before.getName();
  // The reason of the first version goes first.
  if (!New)
    Found.Reason = "after the rewrite: " + toString(New.takeError());
  if (!Old)
    Found.Reason = toString(Old.takeError());
  if (!Found.Reason.empty())
    return Found;

  Found = checkRefinement(**Old, **New, Before.getTarget(), Options);
  if (Found.Result == Verdict::Right && !Found.Values) {
    Found.Result = Verdict::NotJudged;
    Found.Reason = "it has no results, and writes nothing";
  }
  if (Found.Result == Verdict::Wrong && Ports.Results.size() > 1)
    Found.Inputs += nameResults(Ports.Results);
  return Found;
}

Report check::checkRewrite(const MachineFunction &Before,
                           const MachineFunction &After,
                           const CheckOptions &Options) {
  return compareVersions(
      Before, [&]() -> const MachineFunction & { return After; }, Options);
}

Report check::checkRewrite(const MachineFunction &MF,
                           function_ref<void()> Rewrite,
                           const CheckOptions &Options) {
  return compareVersions(
      MF,
      [&]() -> const MachineFunction & {
        Rewrite();
        return MF;
      },
      Options);
}

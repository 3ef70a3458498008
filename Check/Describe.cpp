//===- Describe.cpp - Values and inputs as text ---------------------------===//

#include "Describe.h"
#include "World/Inputs.h"
#include "quadrille/Check/Check.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Function.h"
#include "llvm/IR/ModuleSlotTracker.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace quadrille;
using namespace quadrille::check;

static std::string hexOf(const APInt &Bits) {
  std::string Digits = toString(Bits, 16, false, false, false);
  return "0x" +
         std::string(divideCeil(Bits.getBitWidth(), 4) - Digits.size(), '0') +
         Digits;
}

static std::string numberOf(Format Kind, uint64_t Bits) {
  return formatv("{0}", format(Kind == Format::Double ? "%.17g" : "%.9g",
                               Float{Kind, Bits}.value()));
}

std::string check::describe(const Scalar &Value, const Type *Ty) {
  if (Value.IsPoison)
    return "poison";
  if (const auto &Range = Value.Range) {
    if (Float{Range->Kind, Range->Least}.isNaN())
      return "a NaN";
    return formatv("{0} to {1}{2}", numberOf(Range->Kind, Range->Least),
                   numberOf(Range->Kind, Range->Most),
                   Range->HasNaN ? " or a NaN" : "");
  }
  if (Value.Open.isAllOnes())
    return "undef";
  std::string Text = hexOf(Value.Bits);
  if (!Value.isExact())
    return Text + " under the mask " + hexOf(~Value.Open);
  if (Ty && (Ty->is16bitFPTy() || Ty->isFloatTy() || Ty->isDoubleTy()))
    Text += " (" + numberOf(formatOf(*Ty), Value.Bits.getZExtValue()) + ")";
  return Text;
}

std::string check::describe(Place At) {
  static constexpr const char *Names[] = {"memory", "LDS", "GDS",
                                          "private memory", "a texel"};
  if (At.In == Space::Texel)
    return formatv("channel {0} of a texel", At.Address % 16 / 4);
  return formatv("{0} at {1:x}", Names[unsigned(At.In)],
                 At.In == Space::Private ? Lo_32(At.Address) : At.Address);
}

std::string check::describeInputs(const Function &F, const Inputs &Given,
                                  std::optional<unsigned> Thread) {
  constexpr unsigned MostReads = 16;
  const Launch &Start = Given.launch();
  std::string Text;
  raw_string_ostream OS(Text);
  ModuleSlotTracker Slots(F.getParent());
  Slots.incorporateFunction(F);

  if (Start.Arguments.size() == F.arg_size() && Start.Exec.size() == 1)
    OS << formatv("EXEC = {0:x}\n", Start.Exec.front());
  else
    OS << formatv("workgroup ({0:$[, ]}) of {1:$[ x ]} threads\n",
                  make_range(Start.GroupId.begin(), Start.GroupId.end()),
                  make_range(Start.GroupSize.begin(), Start.GroupSize.end()));

  for (auto [Arg, ByThread] : zip(F.args(), Start.Arguments)) {
    if (Arg.use_empty())
      continue;
    Arg.printAsOperand(OS, false, Slots);
    ListSeparator Comma;
    OS << " = ";
    for (auto [Leaf, Ty] :
         zip(ByThread[Thread.value_or(0)], leafTypes(*Arg.getType())))
      OS << Comma << describe(Leaf, Ty);
    OS << "\n";
  }

  unsigned Reads = 0;
  for (const auto &[At, Value, For] : Given.firstReads()) {
    if (Thread && For.Thread && For.Thread != Thread)
      continue;
    if (Reads++ == MostReads) {
      OS << "...\n";
      break;
    }
    For.Result->printAsOperand(OS, false, Slots);
    SmallVector<Type *, 4> Types = leafTypes(*For.Result->getType());
    if (Types.size() > 1)
      OS << "[" << For.Leaf << "]";
    Type *Ty =
        For.Leaf < Types.size() &&
                Types[For.Leaf]->getScalarSizeInBits() == Value.getBitWidth()
            ? Types[For.Leaf]
            : nullptr;
    OS << " = " << describe(Scalar(Value), Ty);
    if (!isa<Argument>(For.Result))
      OS << ", from " << describe(At);
    OS << "\n";
  }
  return Text;
}

void Report::print(raw_ostream &OS) const {
  OS << "@" << Function << ": ";
  if (Result == Verdict::Right) {
    OS << formatv("right: {0} values in {1} runs", Values, Runs);
    if (Undecided)
      OS << formatv(", and {0} that cannot be decided", Undecided);
    if (Coverage > 0)
      OS << formatv("; {0:P0} of the instructions ran", Coverage);
    OS << "\n";
    return;
  }
  OS << (Result == Verdict::Wrong ? "wrong: " : "not judged: ") << Reason
     << "\n";
  for (StringRef Line : split(StringRef(Inputs).rtrim(), '\n'))
    if (!Line.empty())
      OS << "    " << Line << "\n";
}

//===- Rules.cpp - Every rule, peephole and guard, by name ----------------===//

#include "Passes.h"
#include "quadrille/Target/Versions.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;
using namespace quadrille;

static std::vector<RuleEntry> collectRules() {
  std::vector<RuleEntry> Rules = {
#define IMAGE_FOLD(Name, Function, Operand, Remark)                            \
  {Name, "fold", "quadrille-image-legalizer", Remark},
#define FOLD(Name, Function, Opcode, Remark)                                   \
  {Name, "fold", "quadrille-legalizer", Remark},
#include "quadrille/Legalizer/Folds.def"

#define RULE(Name, Function, Opcodes, Remark)                                  \
  {Name, "combine", "quadrille-combiner", Remark},
#define FUNCTION_RULE RULE
#define EARLY_RULE(Name, Function, Opcodes, Remark)                            \
  {Name, "combine", "quadrille-early-combiner", Remark},
#define LATE_RULE(Name, Function, Opcodes, Remark)                             \
  {Name, "combine", "quadrille-late-combiner", Remark},
#include "quadrille/Combiner/Rules.def"
  };
  for (const PassEntry &Entry : listPasses())
    if (Entry.Kind == PassRole::Peephole)
      Rules.push_back(
          {Entry.Name.split('-').second, "peephole", Entry.Name, Entry.Job});

#define GUARD_PASS(Name, Pass, First, Last, Remark)                            \
  Rules.push_back({Name, "guard", Pass, Remark, isLLVMBetween(First, Last)});
#define GUARD(Name, Pass, Function, ...) GUARD_PASS(Name, Pass, __VA_ARGS__)
#include "quadrille/Guards/Guards.def"
  return Rules;
}

ArrayRef<RuleEntry> quadrille::listRules() {
  static const std::vector<RuleEntry> Rules = collectRules();
  return Rules;
}

bool quadrille::isRuleName(StringRef Name) {
  return any_of(listRules(),
                [&](const RuleEntry &Rule) { return Rule.Name == Name; });
}

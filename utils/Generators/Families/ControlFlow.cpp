//===- ControlFlow.cpp - Branches and loops around any statements ---------===//

#include "Families.h"
#include "llvm/IR/Type.h"

using namespace llvm;
using namespace quadrille;
using namespace quadrille::generators;

namespace {

class Nesting {
public:
  Nesting(FunctionWriter &F, unsigned Count, function_ref<void()> Statement)
      : F(F), Dice(F.Dice), Left(Count), Statement(Statement) {}

  void run() {
    while (Left)
      writeSome(0);
  }

private:
  static constexpr unsigned MaxDepth = 2;

  void writeSome(unsigned Depth);
  void writeBranch(unsigned Depth);
  void writeLoop(unsigned Depth);
  std::string condition();
  std::string smallNumber();

  FunctionWriter &F;
  Random &Dice;
  unsigned Left;
  function_ref<void()> Statement;
};

} // namespace

std::string Nesting::condition() {
  if (Dice.chance(30))
    return F.value(F.M.type("i1"));
  return F.compute("icmp {eq|ne|ult} i32 " + smallNumber() + ", {1..2}");
}

std::string Nesting::smallNumber() {
  if (Dice.chance(50))
    return F.compute("and i32 $x, 3");
  return F.compute("and i32 " + F.input(F.M.type("i32"), Dice.chance(40)) +
                   ", 3");
}

/// An if, with or without an else, or a switch.
void Nesting::writeBranch(unsigned Depth) {
  bool IsSwitch = Dice.chance(15);
  std::string Selector = IsSwitch ? smallNumber() : condition();
  std::string Arms[] = {F.freshName(), F.freshName()}, Join = F.freshName();
  if (IsSwitch)
    F.write("switch i32 " + Selector + ", label " + Arms[1] +
            " [ i32 0, label " + Arms[0] + " i32 {1..3}, label " + Arms[0] +
            " ]");
  else
    F.write("br i1 " + Selector + ", label " + Arms[0] + ", label " + Arms[1]);

  // What the first arm leaves unread is merged with some value of the second.
  size_t Outside = F.Scope.size();
  F.startBlock(Arms[0]);
  writeSome(Depth + 1);
  std::vector<Variable> Merged;
  for (const Variable &Inner : drop_begin(F.Scope, Outside))
    if (!Inner.IsRead)
      Merged.push_back({Inner.Ty, "[" + Inner.Name + ", " + F.block() + "]"});
  F.Scope.resize(Outside);
  F.write("br label " + Join);

  F.startBlock(Arms[1]);
  if (Dice.chance(40))
    writeSome(Depth + 1);
  for (Variable &Phi : Merged)
    Phi.Name += ", [" + F.value(Phi.Ty) + ", " + F.block() + "]";
  F.Scope.resize(Outside);
  F.write("br label " + Join);

  F.startBlock(Join);
  for (const Variable &Phi : Merged)
    F.write("$r = phi $T " + Phi.Name, Phi.Ty);
}

/// What the loop computes before its first exit stays in scope, although lanes
/// leave at different times.
void Nesting::writeLoop(unsigned Depth) {
  Type *Ty = F.M.drawType("i32 i32 i32 i1 i1 i64 i16 f32 v3i32 v2i64");
  std::string Limit = smallNumber(), First = F.value(Ty), Before = F.block();
  std::string Header = F.freshName(), Exit = F.freshName();
  std::string Step = F.freshName(), Carried = F.freshName();
  F.write("br label " + Header);
  F.startBlock(Header);
  size_t Phis = F.mark();
  F.Scope.push_back({F.M.type("i32"), Step});
  F.Scope.push_back({Ty, Carried});
  writeSome(Depth + 1);

  std::optional<size_t> AtBreak;
  std::string Breaker;
  if (Dice.chance(35)) {
    std::string Rest = F.freshName();
    F.write("br i1 " + condition() + ", label " + Exit + ", label " + Rest);
    AtBreak = F.Scope.size();
    Breaker = F.block();
    F.startBlock(Rest);
    writeSome(Depth + 1);
  }
  std::string Next = F.compute(Ty->isFloatTy() ? "fadd $T $x, " + Carried
                                               : "{add|xor} $T $x, " + Carried,
                               Ty);
  std::string NextStep = F.compute("add i32 " + Step + ", 1");
  F.write("$1 = icmp ult i32 " + Step + ", " + Limit + "; br i1 $1, label " +
          Header + ", label " + Exit);
  F.insertAt(Phis, Step + " = phi i32 [0, " + Before + "], [" + NextStep +
                       ", " + F.block() + "]");
  F.insertAt(Phis, Carried + " = phi " + spell(Ty) + " [" + First + ", " +
                       Before + "], [" + Next + ", " + F.block() + "]");
  std::string Latch = F.block();
  F.startBlock(Exit);
  if (AtBreak) {
    F.Scope.resize(*AtBreak);
    F.write("$r = phi i32 [1, " + Breaker + "], [2, " + Latch + "]");
  }
  F.Scope.push_back({Ty, AtBreak ? Carried : Next});
}

void Nesting::writeSome(unsigned Depth) {
  for (unsigned Count = Dice.between(1, 2); Count; --Count) {
    bool Nests = Left > 1 && Depth < MaxDepth && Dice.chance(35);
    Left -= Left != 0;
    if (!Nests)
      Statement();
    else if (Dice.chance(55))
      writeBranch(Depth);
    else
      writeLoop(Depth);
  }
}

void generators::writeControlFlow(FunctionWriter &F, unsigned Count,
                                  function_ref<void()> WriteStatement) {
  Nesting(F, Count, WriteStatement).run();
}

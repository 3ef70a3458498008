//===- Graphs.cpp - Control flow of any shape -----------------------------===//
//
// The other families nest their branches and loops. Here any block may lead to
// any other, so loops share headers, and cycles have several entries.
//
//===----------------------------------------------------------------------===//

#include "Families.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace quadrille;
using namespace quadrille::generators;

using Targets = SmallVector<unsigned, 3>;

/// What each block passes on. The count ends every cycle.
static constexpr std::array<StringLiteral, 3> State[] = {
    {"count", "i32", "0"},
    {"mixed", "i32", "%x"},
    {"shared", "i32", "%s"},
    {"flag", "i1", "false"}};

// In these, # is the number of the block.
static constexpr StringLiteral Steps = R"(
  %count.out# = add i32 %count#, 1
  %shared.out# = mul i32 %shared#, {3|5}
  %sum# = {add|xor} i32 %mixed#, {%shared#|%count#|%y}
  %mixed.out# = select i1 %flag#, i32 %sum#, i32 {%y|%shared#|7}
  %bits# = and i32 {%sum#|%sum#|%shared#|%count#}, {1|2|3|6}
  %flag.out# = icmp eq i32 %bits#, 0
  %late# = icmp ugt i32 %count#, 14
)";
static constexpr const char *Branches[] = {
    "br label %b{0}",
    "%onward# = or i1 %late#, %flag{3}#\nbr i1 %onward#, label %b{0}, label "
    "%b{1}",
    "%case# = select i1 %late#, i32 9, i32 %bits#\n"
    "switch i32 %case#, label %b{0} [i32 0, label %b{1} i32 2, label %b{2}]"};

static std::string numbered(StringRef Text, unsigned Block) {
  return join(split(Text, '#'), utostr(Block));
}

static void writePhis(ModuleWriter &M, ArrayRef<Targets> Edges,
                      unsigned Block) {
  for (auto [Name, Ty, Start] : State) {
    SmallVector<std::string> Inputs;
    if (!Block)
      Inputs.push_back(formatv("[{0}, %entry]", Start));
    for (auto [From, To] : enumerate(Edges)) {
      bool IsOld = Name != "count" && M.Dice.chance(25);
      Inputs.append(count(To, Block), formatv("[%{0}{1}{2}, %b{2}]", Name,
                                              IsOld ? "" : ".out", From));
    }
    M.Text +=
        formatv("%{0}{1} = phi {2} {3}\n", Name, Block, Ty, join(Inputs, ", "));
  }
}

void generators::writeGraph(ModuleWriter &M) {
  unsigned Last = M.Dice.between(3, 7);
  SmallVector<Targets> Edges(Last);
  for (auto [From, To] : enumerate(Edges)) {
    To.push_back(From + 1);
    for (unsigned More = M.Dice.pick({0, 1, 1, 1, 2}); More; --More)
      To.push_back(M.Dice.chance(45) ? M.Dice.below(Last)
                                     : M.Dice.between(From + 1, Last));
  }

  M.Text = "define amdgpu_gfx i32 @main(i32 %x, i32 %y, i32 inreg %s) {\n"
           "entry:\nbr label %b0\n";
  for (unsigned Block = 0; Block <= Last; ++Block) {
    M.Text += formatv("b{0}:\n", Block);
    writePhis(M, Edges, Block);
    std::string End = "ret i32 %mixed.out#\n}";
    if (Block != Last) {
      const Targets &To = Edges[Block];
      End = formatv(false, Branches[To.size() - 1], To[0], To[1 % To.size()],
                    To.back(), M.Dice.chance(70) ? ".out" : "");
    }
    M.Text += numbered(M.choose(Steps) + End + "\n", Block);
  }
}

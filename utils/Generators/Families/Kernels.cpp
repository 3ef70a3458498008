//===- Kernels.cpp - Arguments, LDS and barriers --------------------------===//

#include "Families.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace quadrille;
using namespace quadrille::generators;

// clang-format off
static constexpr Pattern LaunchValues[] = {
    {"any", "$r = freeze $T $uniform"},
    {"i8 i16 i1 v2i8 v3i8 v3i16", "$r:W = {zext|sext} $T $uniform to $W"},
    {"i32", "$1 = call i32 @llvm.amdgcn.{workitem|workgroup}.id.{x|y|z}(); $r = {add|and|mul|lshr} i32 $1, {=$y|$mask|$y|$shift}"},
    {"i32", "$1 = {lshr|and|udiv} i32 $thread, {=5|-64|64}; $r = call i32 @llvm.amdgcn.readfirstlane(i32 $1)"},
    {"i16", "$1 = call ptr addrspace(4) @llvm.amdgcn.{dispatch|implicitarg}.ptr(); "
            "$2 = getelementptr i8, ptr addrspace(4) $1, i32 {=4|12}; $r = load i16, ptr addrspace(4) $2"},
};
// clang-format on

static void writeBarrier(FunctionWriter &F) {
  F.write("fence syncscope(\"workgroup\") release; "
          "call void @llvm.amdgcn.s.barrier(); "
          "fence syncscope(\"workgroup\") acquire");
}

/// Each thread reads what another has stored in a new array.
static void writeExchange(FunctionWriter &F) {
  Type *Ty = F.M.drawType("i32 i32 i8 i16 i64 f32 v2f16 v3i32 v4i32");
  std::string Threads = utostr(F.GroupSize[0] * F.GroupSize[1]);
  std::string Array = "@" + F.freshName().substr(1);
  F.M.Text += Array + " = internal addrspace(3) global [" + Threads + " x " +
              spell(Ty) + "] poison\n";
  std::string Element = "getelementptr $T, ptr addrspace(3) " + Array;
  F.write("$1 = " + Element + ", i32 $thread; store $T $x, ptr addrspace(3) $1",
          Ty);
  writeBarrier(F);
  F.write("$1 = {add|xor|mul} i32 $thread, {1..70}; $2 = urem i32 $1, " +
              Threads + "; $3 = " + Element +
              ", i32 $2; $r = load $T, ptr addrspace(3) $3",
          Ty);
}

/// All threads combine their values in one word.
static void writeReduction(FunctionWriter &F) {
  std::string Word = "@" + F.freshName().substr(1);
  F.M.Text += Word + " = internal addrspace(3) global i32 poison\n";
  F.write("store atomic i32 $k, ptr addrspace(3) " + Word +
          " syncscope(\"workgroup\") monotonic, align 4");
  writeBarrier(F);
  F.write("$1 = atomicrmw {add|sub|xor|or|and|umax|min} ptr addrspace(3) " +
          Word + ", i32 $y syncscope(\"workgroup\") monotonic");
  writeBarrier(F);
  F.write("$r = load i32, ptr addrspace(3) " + Word);
}

void generators::writeKernel(ModuleWriter &M) {
  FunctionWriter F(M, Convention::Kernel);
  F.UniformShare = 70;
  F.GroupSize[1] = M.Dice.pick({1, 1, 2, 3});
  F.GroupSize[0] = M.Dice.pick({16, 64, 65, 96, 128}) / F.GroupSize[1];
  for (unsigned Left = M.Dice.between(1, 3); Left; --Left)
    F.writeOneOf(LaunchValues);
  if (M.Dice.chance(30))
    writeControlFlow(F, 2, [&] { writeExactStep(F); });
  if (M.Dice.chance(60))
    writeExchange(F);
  if (M.Dice.chance(25))
    writeReduction(F);
  F.finish();
}

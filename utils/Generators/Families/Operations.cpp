//===- Operations.cpp - Each operation on each type -----------------------===//

#include "Families.h"

using namespace llvm;
using namespace quadrille;
using namespace quadrille::generators;

// clang-format off
static constexpr Pattern Integers[] = {
    {"int i1", "$r = {add|sub|mul} $T $x, $y"},
    {"int i1 v2i1", "$r = {and|or|xor} $T $x, $y"},
    {"int", "$r = {add|sub|mul|and|or|xor} $T $k, $x"},
    {"int", "$r = {shl|lshr|ashr} $T $y, $amount"},
    {"i8 i16 i32 i32 i32 i7 i24 v2i16 v2i8 i64", "$r = {udiv|urem|sdiv|srem} $T $y, $divisor"},
    {"int i1", "$r:B = icmp {eq|ne|ult|ule|ugt|uge|slt|sle|sgt|sge} $T $x, $y"},
    {"int i1", "$r = call $T @llvm.{smin|smax|umin|umax}($T $x, $T $y)"},
    {"int", "$r = call $T @llvm.{uadd|usub|sadd|ssub}.sat($T $x, $T $y)"},
    {"int", "$r = call $T @llvm.{ushl|sshl}.sat($T $x, $T $amount)"},
    {"int", "$1 = call { $T, $B } @llvm.{uadd|usub|umul|sadd|ssub|smul}.with.overflow($T $x, $T $y); "
            "$r = extractvalue { $T, $B } $1, 0; $r2:B = extractvalue { $T, $B } $1, 1"},
    {"int", "$r = call $T @llvm.{abs|ctlz|cttz}($T $x, i1 {false|true})"},
    {"int", "$r = call $T @llvm.{ctpop|bitreverse}($T $x)"},
    {"i16 i32 i48 i64 v2i16 v3i16 v2i32", "$r = call $T @llvm.bswap($T $x)"},
    {"int", "$r = call $T @llvm.{fshl|fshr}($T $x, $T {$x|$y}, $T {$z|$shift})"},
    {"int", "$r:J = call $J @llvm.{scmp|ucmp}($T $x, $T $y)"},
    {"int i1 v2i1", "$r:W = {zext|sext} $T $x to $W"},
    {"int i1 v2i1", "$r = trunc $W $x:W to $T"},
    {"word i1 i24 i33 v2i32 v4i8", "$r:F = {uitofp|sitofp} $T $x to $F"},
    {"any", "$r = select {i1 $x2:i1|$B $x2:B}, $T $y, $T $z"},
    {"any", "$r = freeze $T $x"},
};

static constexpr Pattern Floats[] = {
    {"float", "$r = {fadd|fsub|fmul} $T $x, $y"},
    {"float", "$r = {fadd|fsub|fmul|fdiv} $T {$k|$x}, {=$x|$k}"},
    {"f16 f32 f32 f64 bf16 v2f16", "$r = fdiv $T $y, $x"},
    {"float", "$r = fneg $T $x"},
    {"float", "$r:B = fcmp {oeq|ogt|oge|olt|ole|one|ord|ueq|ugt|uge|ult|ule|une|uno} $T $x, $y"},
    {"float", "$r = call $T @llvm.{fma|fmuladd}($T $x, $T $y, $T $z)"},
    {"float", "$r = call $T @llvm.{minnum|maxnum|minimum|maximum|minimumnum|maximumnum}($T $x, $T $y)"},
    {"float", "$r = call $T @llvm.copysign($T $y, $T $x)"},
    {"float", "$r = call $T @llvm.{floor|ceil|trunc|rint|nearbyint|round|roundeven}($T $x)"},
    {"float", "$r = call $T @llvm.{fabs|canonicalize|sqrt}($T $x)"},
    {"f16 f32 bf16 v2f16", "$r = call $T @llvm.{exp2|log2|exp|log|log10|sin|cos}($T $x)"},
    {"f16 f32 f64 bf16", "$r = call $T @llvm.ldexp($T $x, i32 $y:i32)"},
    {"f16 f32 f64", "$1 = call { $T, i32 } @llvm.frexp($T $x); "
                    "$r = extractvalue { $T, i32 } $1, 0; $r2:i32 = extractvalue { $T, i32 } $1, 1"},
    {"float", "$r:B = call $B @llvm.is.fpclass($T $x, i32 {0..1023})"},
    {"narrow", "$r:W = fpext $T $x to $W"},
    {"narrow", "$r = fptrunc $W $x:W to $T"},
    {"float", "$r:J = {fptosi|fptoui} $T $x to $J"},
    {"float", "$r:J = call $J @llvm.{fptosi|fptoui}.sat($T $x)"},
    {"float", "{$r:I|$r} = bitcast {=$T $x to $I|$I $x:I to $T}"},
};

static constexpr Pattern Vectors[] = {
    {"vector", "$r:E = extractelement $T $x, i32 $element"},
    {"vector", "$r = insertelement $T $y, $E $z:E, i32 $element"},
    {"vector", "$1 = and i32 $x:i32, {1|3}; $r:E = extractelement $T $y, i32 $1"},
    {"vector", "$1 = and i32 $x:i32, {1|3}; $r = insertelement $T $y, $E $z:E, i32 $1"},
    {"v2i16 v2f16 v2bf16 v2i8 v2f32", "$r = shufflevector $T $x, $T $y, <2 x i32> <i32 {0..3}, i32 {0..3}>"},
    {"v4i8 v4i16 v4f16", "$r = shufflevector $T $x, $T $y, <4 x i32> <i32 {0..7}, i32 {0..7}, i32 {0..7}, i32 {0..7}>"},
    {"v2i16 v3i16 v4i8 v3i32 v4i1", "$r:E = call $E @llvm.vector.reduce.{add|mul|and|or|xor|smin|smax|umin|umax}($T $x)"},
    {"v2f16 v4f16 v3f32", "$r:E = call $E @llvm.vector.reduce.{fmin|fmax}($T $x)"},
    {"v2f16 v3f32", "$r:E = call $E @llvm.vector.reduce.{fadd|fmul}($E $y:E, $T $x)"},
};

static constexpr Pattern Intrinsics[] = {
    {"f16 f32 f64", "$r = call $T @llvm.amdgcn.{fract|frexp.mant|rcp|rsq}($T $x)"},
    {"f16 f32", "$r = call $T @llvm.amdgcn.{sqrt|log|exp2|sin|cos}($T $x)"},
    {"f32 f64", "$r:i32 = call i32 @llvm.amdgcn.frexp.exp($T $x)"},
    {"f16 f32 f64", "$r:i1 = call i1 @llvm.amdgcn.class($T $x, i32 $y:i32)"},
    {"f16 f32", "$r = call $T @llvm.amdgcn.fmed3($T $x, $T $y, $T $z)"},
    {"f32", "$r = call float @llvm.amdgcn.fmul.legacy(float $x, float $y)"},
    {"f32", "$r = call float @llvm.amdgcn.fma.legacy(float $x, float $y, float $z)", "gfx10-3-insts"},
    {"f32", "$r = call float @llvm.amdgcn.{cubeid|cubema|cubesc|cubetc}(float $x, float $y, float $z)"},
    {"f32", "$r:v2f16 = call <2 x half> @llvm.amdgcn.cvt.pkrtz(float $x, float $y)"},
    {"f32", "$r:v2i16 = call <2 x i16> @llvm.amdgcn.cvt.pknorm.{i16|u16}(float $x, float $y)"},
    {"i32", "$r:v2i16 = call <2 x i16> @llvm.amdgcn.cvt.pk.{i16|u16}(i32 $x, i32 $y)"},
    {"i32", "$r = call i32 @llvm.amdgcn.cvt.pk.u8.f32(float $x:f32, i32 {0..3}, i32 $y)"},
    {"i32", "$r = call i32 @llvm.amdgcn.{ubfe|sbfe}(i32 $x, i32 {$y|$shift}, i32 {$z|$shift2})"},
    {"i32", "$r = call i32 @llvm.amdgcn.{mul.i24|mul.u24|mulhi.i24|mulhi.u24}(i32 $x, i32 $y)"},
    {"i32", "$r = call i32 @llvm.amdgcn.{perm|alignbyte|lerp|sad.u8|sad.hi.u8|sad.u16|msad.u8}(i32 $x, i32 $y, i32 $z)"},
    {"i32", "$r = call i32 @llvm.amdgcn.sffbh(i32 $x)"},
    {"i32", "$r = call i32 @llvm.amdgcn.{udot4|udot8}(i32 $x, i32 $y, i32 $z, i1 {false|true})", "dot7-insts"},
    {"i32", "$r = call i32 @llvm.amdgcn.{sdot4|sdot8}(i32 $x, i32 $y, i32 $z, i1 {false|true})", "dot1-insts"},
    {"v2i16", "$r:i32 = call i32 @llvm.amdgcn.{sdot2|udot2}($T $x, $T $y, i32 $z:i32, i1 {false|true})", "dot2-insts"},
    {"v2f16", "$r:f32 = call float @llvm.amdgcn.fdot2($T $x, $T $y, float $z:f32, i1 false)", "dot10-insts"},
};

static constexpr Pattern ExactSteps[] = {
    {"i32 i32 i32 i16 i64 v2i16", "$r = {add|sub|xor|and|or|mul} $T $x, $y"},
    {"i32 i32 i16 i64", "$r = {shl|lshr|ashr} $T $x, $shift"},
    {"i32 i16", "$r = call $T @llvm.{smin|umax}($T $x, $T $y)"},
    {"i32 i32 i16 i64", "$r:i1 = icmp {eq|ne|ult|slt|sge} $T $x, $y"},
    {"i32 i32 i16 i64 f32 f16 i1", "$r = select i1 $x2:i1, $T $y, $T $z"},
    {"i1", "$r = {and|or|xor} i1 $x, $y"},
    {"i1 i16", "$r:i32 = {zext|sext} $T $x to i32"},
    {"i1 i16", "$r = trunc i32 $x:i32 to $T"},
    {"f32 f16", "$r = {fadd|fmul} $T $x, $y"},
    {"f32 f16", "$r:i1 = fcmp {olt|uge|oeq} $T $x, $y"},
};
// clang-format on

void generators::writeOperation(FunctionWriter &F) {
  F.writeOneOf(
      F.Dice.pick<ArrayRef<Pattern>>({Integers, Integers, Integers, Floats,
                                      Floats, Floats, Vectors, Intrinsics}));
}

void generators::writeExactStep(FunctionWriter &F) { F.writeOneOf(ExactSteps); }

void generators::writeOperations(ModuleWriter &M) {
  loosen(M);
  FunctionWriter F(M, drawConvention(M.Dice));
  // Most operations read inputs, whose values are the most varied.
  std::vector<Variable> Results;
  for (unsigned Left = M.Dice.between(2, 4); Left; --Left) {
    writeOperation(F);
    if (M.Dice.chance(70))
      append_range(Results, std::exchange(F.Scope, {}));
  }
  append_range(F.Scope, Results);
  F.finish();
}

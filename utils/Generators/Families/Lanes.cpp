//===- Lanes.cpp - Lane operations around branches and loops --------------===//

#include "Families.h"

using namespace llvm;
using namespace quadrille;
using namespace quadrille::generators;

#define DPP_CONTROL "i32 {27|78|177|228|257|273|274|276|289|296|320|321}"

// A lane that is off has no value, so most rows read only lanes that are on.
// clang-format off
static constexpr Pattern LaneOperations[] = {
    {"i32 i32 i16 i64 f32 v2i16", "$r = call $T @llvm.amdgcn.readfirstlane($T $x)"},
    {"i32 i32 i16 i64 f32", "$1 = call i32 @llvm.amdgcn.readfirstlane(i32 $thread); "
                            "$r = call $T @llvm.amdgcn.readlane($T $x, i32 $1)"},
    {"i32 i64", "$1 = call i32 @llvm.amdgcn.readfirstlane(i32 $thread); $r = call $T @llvm.amdgcn.writelane($T $uniform, i32 $1, $T $x)"},
    {"i1", "$1 = call i$wave @llvm.amdgcn.ballot(i1 $x); $r = icmp {eq|ne} i$wave $1, 0"},
    {"i1", "$1 = call i$wave @llvm.amdgcn.ballot(i1 $x); $2 = call i$wave @llvm.amdgcn.ballot(i1 true); $r = icmp {eq|ne} i$wave $1, $2"},
    {"i1", "$r:i64 = call i64 @llvm.amdgcn.ballot(i1 $y)"},
    {"i32", "$1 = icmp {eq|ult|sgt} i32 $x, $y; $2 = call i64 @llvm.amdgcn.ballot(i1 $1); $3 = call i64 @llvm.ctpop(i64 $2); $r = trunc i64 $3 to i32"},
    {"i1", "$1 = call i$wave @llvm.amdgcn.ballot(i1 $x); $2 = {xor|lshr|shl} i$wave $1, {=-1|1|1}; $r = call i1 @llvm.amdgcn.inverse.ballot(i$wave $2)"},
    {"i32", "$1 = call i64 @llvm.amdgcn.ballot(i1 $x:i1); $2 = trunc i64 $1 to i32; $r = call i32 @llvm.amdgcn.mbcnt.lo(i32 $2, i32 $y)"},
    {"i32 i16 i64", "$1 = call i$wave @llvm.amdgcn.icmp($T $x, $T $y, i32 {32..41}); $r:i1 = icmp ne i$wave $1, 0"},
    {"i32 i32 i64", "$r = call $T @llvm.amdgcn.wave.reduce.{umin|umax|min|max|add|and|or|xor}($T $x, i32 0)"},
    {"i32 i32 f32 i64", "$r = call $T @llvm.amdgcn.update.dpp($T $y, $T $x, " DPP_CONTROL ", i32 {15|15|5}, i32 {15|15|6}, i1 {false|true})"},
    {"i32", "$1 = call i32 @llvm.amdgcn.update.dpp(i32 {0|-1|$y}, i32 $x, " DPP_CONTROL ", i32 {15|15|10}, i32 15, i1 {false|true}); "
            "$r = {add|sub|and|or|xor} i32 $1, $z"},
    {"i32", "$1 = call i32 @llvm.amdgcn.update.dpp(i32 {0|1|-1}, i32 $x, " DPP_CONTROL ", i32 {15|10}, i32 15, i1 false); "
            "$r = call i32 @llvm.{amdgcn.mul.u24|amdgcn.mul.i24|umin|smax}(i32 $1, i32 $z)"},
    {"i32", "$r = call i32 @llvm.amdgcn.readfirstlane(i32 $thread); $r2 = {and|or} i32 $r, $x"},
    {"i64", "$r = call i64 @llvm.amdgcn.ballot(i1 true); $r2 = {and|or} i64 $r, $x"},
    {"i32", "$1 = call i32 @llvm.amdgcn.ds.swizzle(i32 $x, i32 {1055|2079|32795|32945}); $r = select i1 $x:i1, i32 $1, i32 $y"},
    {"i32", "$1 = call i32 @llvm.amdgcn.readfirstlane(i32 $thread); $2 = select i1 $x:i1, i32 $1, i32 $thread; $3 = shl i32 $2, 2; "
            "$r = call i32 @llvm.amdgcn.ds.bpermute(i32 $3, i32 $x)"},
    {"i32", "$1 = call i32 @llvm.amdgcn.set.inactive(i32 $x, i32 $k); "
            "$2 = call i32 @llvm.amdgcn.update.dpp(i32 $k, i32 $1, " DPP_CONTROL ", i32 15, i32 15, i1 false); "
            "$3 = {add|xor|and} i32 $1, $2; $r = call i32 @llvm.amdgcn.strict.wwm(i32 $3)"},
    {"i32", "$1 = call i32 @llvm.amdgcn.set.inactive(i32 $x, i32 $k); "
            "$2 = call i32 @llvm.amdgcn.update.dpp(i32 $1, i32 $1, " DPP_CONTROL ", i32 {15|15|5}, i32 15, i1 false); $3 = {add|sub|or} i32 $1, $2; "
            "$4 = call i32 @llvm.amdgcn.update.dpp(i32 $k, i32 $3, " DPP_CONTROL ", i32 15, i32 {15|15|3}, i1 false); "
            "$5 = call i32 @llvm.{smax|umin}(i32 $3, i32 $4); $r = call i32 @llvm.amdgcn.strict.wwm(i32 $5)"},
    {"i32 i64", "$1 = call $T @llvm.amdgcn.set.inactive($T $x, $T $k); $2 = call $T @llvm.amdgcn.readlane($T $1, i32 {0..31}); "
                "$r = call $T @llvm.amdgcn.strict.wwm($T $2)"},
    {"i32", "$1 = call i32 @llvm.amdgcn.set.inactive(i32 $x, i32 $k); "
            "$2 = call i32 @llvm.amdgcn.{permlane16|permlanex16}(i32 $1, i32 $1, i32 $uniform, i32 $k2, i1 {false|true}, i1 {false|true}); "
            "$r = call i32 @llvm.amdgcn.strict.wwm(i32 $2)", "gfx10-insts"},
};
// clang-format on

void generators::writeLanes(ModuleWriter &M) {
  FunctionWriter F(M, drawConvention(M.Dice));
  F.UniformShare = M.Dice.pick({10, 40, 70});
  writeControlFlow(F, M.Dice.between(3, 6), [&] {
    if (M.Dice.chance(55))
      F.writeOneOf(LaneOperations);
    else
      writeExactStep(F);
  });
  F.finish();
}

//===- Chains.cpp - The shapes that combines match ------------------------===//

#include "Families.h"

using namespace llvm;
using namespace quadrille;
using namespace quadrille::generators;

#define ICMP "icmp {eq|ne|ult|ule|ugt|uge|slt|sle|sgt|sge} "
#define FCMP "fcmp {oeq|ogt|oge|olt|ole|one|ord|ueq|ugt|uge|ult|ule|une|uno} "
#define FMINMAX                                                                \
  "@llvm.{minnum|maxnum|minnum|maxnum|minimum|maximum|minimumnum|maximumnum}"
#define SAME_FMINMAX                                                           \
  "@llvm.{=minnum|maxnum|minnum|maxnum|minimum|maximum|minimumnum|maximumnum}"
#define OTHER_FMINMAX                                                          \
  "@llvm.{=maxnum|minnum|maxnum|minnum|maximum|minimum|maximumnum|minimumnum}"

// clang-format off
static constexpr Pattern IntegerShapes[] = {
    {"i16 i32 i64", "$1 = call $T @llvm.{ushl|sshl}.sat($T $x, $T {1|3}); $2 = call $T @llvm.{=ushl|sshl}.sat($T $1, $T 2); "
             "$3 = {and|or|xor} $T $2, $y; $r = call $T @llvm.{ushl|sshl}.sat($T $3, $T {1|2})"},
    {"i16 i32 i64", "$1 = inttoptr i64 $x:i64 to ptr addrspace({1|3|4}); $2 = ptrtoint ptr addrspace({=1|3|4}) $1 to $T; "
                    "$3 = inttoptr $T $2 to ptr addrspace({=1|3|4}); $r:i64 = ptrtoint ptr addrspace({=1|3|4}) $3 to i64"},
    {"i64", "$1 = call i64 @llvm.amdgcn.{mul.u24|mul.i24}(i32 $x:i32, i32 $y:i32); $r = add i64 $1, $z"},
    // One element is poison, and shares a dword with others.
    {"v4i8 v4i16", "$1 = and <4 x i32> $x:v4i32, splat (i32 {6|15}); $2 = and <4 x i32> $y:v4i32, splat (i32 {7|35}); "
                   "$3 = {sub nuw|shl|lshr exact|add nsw} <4 x i32> $1, $2; $r = trunc <4 x i32> $3 to $T"},
    {"v4i8 v4i16", "$1 = and <4 x i32> $x:v4i32, splat (i32 6); $2 = call <4 x i32> @llvm.{ctlz|cttz}(<4 x i32> $1, i1 true); $r = trunc <4 x i32> $2 to $T"},
    // Minimums, maximums and medians.
    {"word", "$1 = call $T @llvm.{smin|smax|umin|umax}($T $x, $T $y); $r = call $T @llvm.{=smin|smax|umin|umax}($T $1, $T $z)"},
    {"word", "$1 = call $T @llvm.{smin|smax|umin|umax}($T $x, $T $k); $r = call $T @llvm.{=smax|smin|umax|umin}($T $1, $T $k2)"},
    {"word", "$1 = call $T @llvm.{smin|umin}($T $x, $T $y); $2 = call $T @llvm.{=smax|umax}($T $x, $T $y); "
             "$3 = call $T @llvm.{=smin|umin}($T $2, $T $z); $r = call $T @llvm.{smax|umax}($T $1, $T $3)"},
    {"i32 i64", "$1 = call $T @llvm.smax($T $x, $T {-32768|0|-128|-5}); $2 = call $T @llvm.smin($T $1, $T {=32767|255|127|9}); $r:i16 = trunc $T $2 to i16"},
    {"f32 f16", "$1 = call {nnan|} $T @llvm.{maxnum|maximum|maximumnum}($T $x, $T {-4.0|-3.0|-0.0|0.0}); $r = call {nnan|} $T @llvm.{minnum|minimum|minimumnum}($T $1, $T {0.0|-0.0|1.0})"},
    {"i32", "$1 = trunc <2 x i32> $x:v2i32 to <2 x i16>; $2 = bitcast <2 x i16> $1 to i32; $r = {shl|lshr|ashr} i32 $2, {8|16|24}"},
    // Wide products.
    {"i64", "$1 = {sext|zext} i32 $x:i32 to i64; $2 = {=sext|zext} i32 $y:i32 to i64; $3 = mul i64 $1, $2; $r = {add|sub} i64 $3, $z"},
    {"i64", "$1 = ashr i64 $x, {31|32|33}; $2 = {ashr|lshr} i64 $y, {32|33}; $r = mul i64 $1, $2"},
    // Carries, and vectors that are put together and recast.
    {"i32", "$1 = zext i32 $uniform to i64; $2 = zext i32 $uniform2 to i64; $3 = add i64 $1, $2; $4 = lshr i64 $3, 32; $5 = trunc i64 $4 to i32; $r = add i32 $5, {$uniform3|$uniform}"},
    {"i64", "$1 = or i64 $uniform, {1|4294967297}; $r = {udiv|urem} i64 $uniform2, $1"},
    {"i32 f32", "$1 = insertelement <8 x $T> zeroinitializer, $T $x, i32 {0..7}; $2 = insertelement <8 x $T> $1, $T $y, i32 {0..7}; $3 = bitcast <8 x $T> $2 to <2 x i128>; "
                "$4 = extractelement <2 x i128> $3, i32 {0|1}; $5 = bitcast i128 $4 to <4 x $T>; $r = extractelement <4 x $T> $5, i32 {0..3}"},
    {"i64", "$1 = {zext|sext} i32 $x:i32 to i64; $2 = {=zext|sext} i32 $y:i32 to i64; $3 = mul i64 $1, $2; $4 = lshr i64 $z, 32; $r = add i64 {$3|$4}, {=$4|$3}"},
    // Compares and selects.
    {"i32", "$1 = " ICMP "i32 $x, $y; $2 = select i1 $1, i32 {0|1|7|-1|$k}, i32 {0|1|31|200}; $r = {shl|add|sub|mul|and|or|xor} i32 {$2|$shift}, {=$shift|$2}"},
    {"i32", "$1 = " ICMP "i32 $x, $y; $2 = select i1 $1, i32 {0|1|255|256|-1}, i32 {0|2|16}; $r:f32 = {uitofp|sitofp} i32 $2 to float"},
    {"i32", "$1 = " ICMP "i32 $uniform, $uniform2; $2 = select i1 $1, i32 $uniform3, i32 $uniform; $3 = sub i32 {$2|$uniform}, $uniform2; "
            "$4 = {select i1 $1, i32 $3, i32 $uniform2|sext i1 $1 to i32}; $r = xor i32 $2, $4"},
    {"int", "$1 = " ICMP "$T $x, $y; $r = select $B $1, $T {$x|$y|$x}, $T {=$y|$x|$z}"},
    {"int", "$1 = " ICMP "$T $x, $k; $r = select $B $1, $T $k2, $T {$k3|zeroinitializer}"},
    {"word", "$1 = " ICMP "$T $x, $y; $2 = " ICMP "$T {$x|$x2}, $z; $3 = {and|or|xor} $B $1, $2; $r = select $B $3, $T $y2, $T $z2"},
    {"i32 i16 i64", "$1 = " ICMP "$T $x, $y; $2 = xor i1 $1, true; $r = select i1 $2, $T $y2, $T $z; $r2 = {zext|sext} i1 {$1|$2} to $T"},
    {"word", "$1 = " ICMP "$T $x, $y; $2 = {zext|sext} $B $1 to $T; $r = {add|sub|and|or|xor} $T $z, $2"},
    {"word", "$1 = and $T $x, $power; $2 = icmp {eq|ne} $T $1, {zeroinitializer|$power}; $r = select $B $2, $T $y, $T $z"},
    {"word", "$1 = select $B $x:B, $T $k, $T $k2; $r = {add|sub|mul|and|or|xor} $T {$1|$y}, {=$y|$1}"},
    {"word", "$1 = {add|sub} $T $x, $y; $2 = icmp {ult|ugt} $T $1, $x; $r = select $B $2, $T $k, $T $1"},
    {"word", "$1 = sub $T zeroinitializer, $x; $r = call $T @llvm.{smax|smin}($T $x, $T $1)"},
    {"word", "$1 = call $T @llvm.{ctlz|cttz}($T $x, i1 true); $2 = icmp eq $T $x, zeroinitializer; $r = select $B $2, $T $k, $T $1"},
    // Shifts, masks and fields.
    {"int", "$1 = {shl|lshr|ashr} $T $x, $shift; $r = {shl|lshr|ashr} $T $1, {$shift|$shift2}"},
    {"int", "$1 = {shl|lshr|ashr} $T $x, $amount; $r = and $T $1, $mask"},
    {"word", "$1 = {and|or|xor|add} $T $x, $mask; $r = {shl|lshr|ashr} $T $1, $shift"},
    {"word", "$1 = shl $T $x, $amount; $r = {add|or|xor|sub} $T $1, $y"},
    {"word", "$1 = shl $T $x, $shift; $2 = lshr $T {$x|$y}, $shift2; $r = or $T $1, $2"},
    {"i32 i64 i16", "$1 = shl $T {1|-1}, $amount; $2 = {=add|xor} $T $1, -1; $3 = lshr $T $x, $amount2; $r = and $T $3, $2"},
    {"i32 i64 i16", "$1 = xor $T $z, -1; $2 = and $T $x, $z; $3 = and $T $y, $1; $r = {or|xor|add} $T $2, $3"},
    {"i32", "$1 = {lshr|shl} i32 $x, {0|8|16|24}; $2 = and i32 $1, {255|65280|65535|16711935|-65536}; "
            "$3 = and i32 $y, {=-256|-65281|-65536|-16711936|65535}; $r = or i32 $2, $3"},
    {"word", "$1 = {and|or|xor} $T $x, $y; $2 = {and|or|xor} $T $1, {$x|$z}; $r = {and|or|xor} $T $2, {$1|$y|$z}"},
    {"i32 i64 i16 i1", "$1 = xor $T $x, -1; $2 = {and|or|xor} $T $1, $y; $r = xor $T $2, -1"},
    {"i32", "$1 = and i32 $uniform, {31|15|30}; $r = {shl|lshr|ashr} i32 $x, $1"},
    // Sums and products.
    {"i32", "$1 = {shl|add} i32 $uniform, {=$shift|$uniform2}; $r = add i32 {$1|$x}, {=$x|$1}"},
    {"int", "$1 = {add|sub|mul} $T $x, $y; $r = {add|sub} $T {$1|$z}, {=$z|$1}"},
    {"word", "$1 = {add|sub|mul|shl} $T $x, {=$k|$k|$k|$shift}; $r = {add|mul|sub} $T $1, $k2"},
    {"i32 i64", "$1 = {and|ashr|lshr} $T $x, {=$mask|$shift|$shift}; $2 = {=and|ashr|lshr} $T $y, {=$mask2|$shift|$shift}; $3 = mul $T $1, $2; $r = add $T $3, $z"},
    {"word i24", "$1 = {zext|sext} $T $x to $W; $2 = {=zext|sext} $T $y to $W; $3 = {mul|mul|add|sub} $W $1, $2; "
                 "$4 = {lshr|ashr} $W $3, $shift:W; $r = trunc $W $4 to $T"},
    {"i32", "$1 = {add|mul|and|or|xor} i32 {$x|$uniform}, {=$uniform|$x}; $r = {add|mul|and|or|xor} i32 $1, {$uniform2|$k}"},
    {"i32", "$1 = " ICMP "i32 $x, $y; $2 = add i32 $z, {1|-1|2}; $r = select i1 $1, i32 {$2|$z}, i32 {=$z|$2}"},
    {"i32 i64", "$1 = or $T $uniform, 2; $2 = and $T $1, $mask; $3 = or $T $2, 2; $4 = {udiv|urem} $T $uniform2, $3; $r = {mul|add} $T $4, {$uniform|$x}"},
    {"i32", "$1 = {zext|sext} i32 $x to i64; $2 = shl i64 $1, {1..7}; $r:i64 = add i64 {$y:i64|$uniform:i64}, $2"},
    {"i64", "$1 = shl i64 $x, {0..5}; $r = add i64 {$1|$y|$uniform}, {=$uniform|$1|$x}"},
    // Known and unread bits.
    {"i64", "$1 = and i64 $x, {255|65535|2147483647|4294967295}; $2 = and i64 $y, {255|2147483647|4294967295}; $r = {shl|lshr|add} i64 $1, {=$shift|$shift|$2}"},
    {"i32 i64", "$1 = shl $T $x, {7..9}; $2 = ashr $T $1, {7..9}; $3 = and $T $y, {8388607|16777215|33554431}; $r = mul $T $2, {$3|$2}"},
    {"i32", "$1 = {lshr|ashr} i32 $x, {2|4|10|18|26}; $2 = and i32 $1, {63|127|15|-1}; $r = shl i32 $2, {2|2|4}"},
    {"i32", "$1 = {and|or|xor} i32 $x, $mask; $2 = {shl|lshr|ashr} i32 $1, $shift; $3 = and i32 $2, $mask2; $r = {shl|lshr|ashr} i32 $3, $shift2"},
    {"i32", "$1 = {lshr|ashr} i32 $x, {0|8|16|24|12}; $2 = and i32 $1, {255|255|127|511}; $r:f32 = {uitofp|sitofp} i32 $2 to float"},
    {"i8 i16", "$1 = call $T @llvm.{umin|umax}($T $x, $T $y); $2 = call $T @llvm.{umin|umax}($T $1, $T $z); $r:i32 = zext $T $2 to i32"},
    {"i32", "$1 = call i32 @llvm.smax(i32 $x, i32 {0|5|-1}); $r = call i32 @llvm.umin(i32 $1, i32 {255|3|-2})"},
    {"i32", "$1 = {lshr|shl} i32 $x, {8|16|24}; $2 = and i32 $1, {255|65280|16711680|-16777216}; $3 = {lshr|shl} i32 {$x|$y}, {8|16|24}; "
            "$4 = and i32 $3, {255|65280|16711680|4080}; $5 = or i32 $2, $4; $6 = and i32 {$y|$z}, {255|-16777216|65280}; $r = or i32 $5, $6"},
    {"i8", "$1 = insertelement <4 x i8> <i8 0, i8 0, i8 0, i8 -1>, i8 $x, i32 0; $2 = insertelement <4 x i8> $1, i8 $y, i32 1; "
           "$3 = insertelement <4 x i8> $2, i8 $z, i32 {2|3}; $r:i32 = bitcast <4 x i8> $3 to i32"},
    {"i1", "$1 = icmp {eq|ne|ult} i1 $x, $x2; $r = select i1 $y, i1 $1, i1 $x3"},
    // Extending and packing.
    {"int", "$1 = {lshr|ashr|and|add|shl} $T $x, {=$shift|$shift|$mask|$y|$shift}; $r:W = {zext|sext} $T $1 to $W"},
    {"int", "$1 = {zext|sext} $T $x to $W; $r:W = {shl|lshr|ashr|and|add|mul} $W $1, {=$shift:W|$shift:W|$shift:W|$mask:W|$y:W|$y:W}"},
    {"int", "$1 = {lshr|ashr} $W $x:W, $shift:W; $2 = trunc $W $1 to $T; $r = {add|mul|and|sub} $T $2, $y"},
    {"word", "$1 = trunc $W $x:W to $T; $2 = {zext|sext} $T $1 to $W; $r:B = " ICMP "$W $2, $y:W"},
    {"word", "$1 = {lshr|ashr|and} $T $x, {=$shift|$shift|$mask}; $r:F = {uitofp|sitofp} $T $1 to $F"},
    {"i16", "$1 = zext i16 $x to i32; $2 = {zext|sext} i16 $y to i32; $3 = shl i32 $2, 16; $r:i32 = or i32 $3, $1"},
    {"i32", "$1 = lshr i32 $x, {0|16|8}; $2 = lshr i32 {$x|$y}, {0|16}; $3 = trunc i32 $1 to i16; $4 = trunc i32 $2 to i16; "
            "$5 = insertelement <2 x i16> poison, i16 $3, i32 {0|1}; $r:v2i16 = insertelement <2 x i16> $5, i16 $4, i32 {=1|0}"},
};

static constexpr Pattern FloatShapes[] = {
    // Minimums, maximums, medians and clamps.
    {"float", "$1 = call $T " FMINMAX "($T $x, $T $y); $r = call $T " SAME_FMINMAX "($T $1, $T $z)"},
    {"float", "$1 = call $T " FMINMAX "($T $x, $T $k); $r = call $T " OTHER_FMINMAX "($T $1, $T $k2)"},
    {"f32 f16 f64", "$1 = call $T " FMINMAX "($T $x, $T {=1.0|0.0|1.0|-0.0|1.0|0.0|1.0|0.0}); "
                    "$r = call $T " OTHER_FMINMAX "($T $1, $T {=0.0|1.0|-0.0|1.0|0.0|1.0|0.0|1.0})"},
    {"f32 f16 f64", "$1 = {fadd|fmul} $T $x, $y; $2 = call $T @llvm.maxnum($T $1, $T 0.0); $3 = call $T @llvm.minnum($T $2, $T 1.0); "
                    "$r = {fneg $T $3|call $T @llvm.maxnum($T $3, $T $k)|fmul $T $3, $z}"},
    {"f32 f16 f64", "$1 = call $T @llvm.{rint|floor|ceil|trunc}($T $x); $2 = call $T @llvm.maxnum($T $1, $T 0.0); $r = call $T @llvm.minnum($T $2, $T {1.0|255.0})"},
    {"v2f16", "$1 = call $T @llvm.maxnum($T $x, $T zeroinitializer); $r = call $T @llvm.minnum($T $1, $T splat (half 1.0))"},
    {"f32 f16", "$r = call $T @llvm.amdgcn.fmed3({$T $x, $T 0.0, $T 1.0|$T 0.0, $T $x, $T 1.0|$T 1.0, $T 0.0, $T $x|$T $x, $T $k, $T $k2})"},
    {"f32 f16", "$1 = call $T @llvm.maxnum($T $x, $T $k); $r = call $T @llvm.amdgcn.fmed3($T $1, $T 0.0, $T 1.0)"},
    {"f32 f16", "$1 = call $T @llvm.minnum($T $x, $T $y); $2 = call $T @llvm.maxnum($T $x, $T $y); "
                "$3 = call $T @llvm.minnum($T $2, $T $z); $r = call $T @llvm.maxnum($T $1, $T $3)"},
    // Compares and selects.
    {"float", "$1 = " FCMP "$T $x, $y; $r = select $B $1, $T {$x|$y|$x}, $T {=$y|$x|$z}"},
    {"float", "$1 = " FCMP "$T $x, $k; $r = select $B $1, $T {$k|$k2|$x}, $T {=$x|$k3|$k}"},
    {"f32 f16 f64", "$1 = " FCMP "$T $x, $y; $2 = " FCMP "$T $x2, $z; $3 = {and|or} i1 $1, $2; $4 = xor i1 $3, true; $r = select i1 $4, $T $y2, $T $z2"},
    {"float", "$1 = call $T @llvm.fabs($T $x); $r:B = " FCMP "$T $1, $k"},
    {"float", "$1 = fneg $T $x; $2 = {fneg $T $y|call $T @llvm.fabs($T $y)|fneg $T $1}; $r = select $B $x2:B, $T $1, $T {$2|$k}"},
    // Negations and signs.
    {"float", "$1 = {fadd|fsub|fmul} $T $x, $y; $r = {fneg $T $1|call $T @llvm.fabs($T $1)|fsub $T zeroinitializer, $1}"},
    {"float", "$1 = call $T " FMINMAX "($T $x, $T $y); $r = fneg $T $1"},
    {"float", "$1 = call $T @llvm.{fma|fmuladd}($T $x, $T $y, $T $z); $r = fneg $T $1"},
    {"f32 f16", "$1 = call $T @llvm.amdgcn.fmed3($T $x, $T $y, $T $z); $r = fneg $T $1"},
    {"float", "$1 = call $T @llvm.{trunc|floor|rint|canonicalize}($T $x); $r = {fneg $T $1|fsub $T $x, $1|call $T @llvm.canonicalize($T $1)}"},
    {"float", "$1 = fneg $T $x; $r = {fmul $T $1, $k|call $T @llvm.fma($T $1, $T $k, $T $y)|call $T @llvm.copysign($T $k, $T $1)}"},
    {"float", "$1 = {fneg $T $x|call $T @llvm.fabs($T $x)}; $2 = bitcast $T $1 to $I; $r:I = {add|and|or|xor|mul} $I $2, $y:I"},
    {"float", "$1 = bitcast $T $x to $I; $2 = {and|or|xor} $I $1, {=$mask:I|$power:I|$k:I}; $3 = bitcast $I $2 to $T; $r = {fadd|fmul} $T $3, $y"},
    // Products and sums, also in two precisions.
    {"float", "$1 = fmul $T $x, $y; $r = {fadd|fsub} $T {$1|$z}, {=$z|$1}"},
    {"float", "$r = call $T @llvm.{fma|fmuladd}($T $x, $T {$y|$k2}, $T $k)"},
    {"f32 f16 f64", "$1 = call $T @llvm.floor($T $x); $2 = fsub $T $x, $1; $r = call $T @llvm.minnum($T $2, $T {1.0|0.99951171875})"},
    {"f32", "$1 = {fadd|fmul} float $x, $y; $2 = bitcast float $1 to <2 x half>; $3 = extractelement <2 x half> $2, i32 {0|1}; $r:f16 = fmul half $3, {2.0|0.5}"},
    {"f32 f16 f64", "$1 = {fadd|fmul} $T $x, $y; $r = fmul $T $1, {2.0|4.0|0.5|-2.0}"},
    {"f32 f16", "$1 = call $T @llvm.sqrt($T $x); $r = fdiv $T {1.0|-1.0|$y}, $1"},
    {"narrow", "$1 = fpext $T $x to $W; $2 = fpext $T $y to $W; $r:W = call $W @llvm.{fma|fmuladd}($W $1, $W {$2|$y2:W}, $W $z:W)"},
    {"narrow", "$1 = fpext $T $x to $W; $2 = {fmul|fadd|fsub} $W $1, $y:W; $r = fptrunc $W $2 to $T"},
    {"narrow", "$1 = call $W @llvm.{fma|fmuladd}($W $x:W, $W $y:W, $W $z:W); $r = fptrunc $W $1 to $T"},
    {"narrow", "$1 = fmul $T $x, $y; $2 = fpext $T $1 to $W; $r:W = {fadd|fsub} $W $2, $z:W"},
    // Pairs of halves.
    {"f32", "$1 = fptrunc float $x to half; $2 = fptrunc float $y to half; "
            "$3 = insertelement <2 x half> poison, half $1, i32 {0|1}; $r:v2f16 = insertelement <2 x half> $3, half $2, i32 {=1|0}"},
    {"v2f16 v2i16 v2bf16", "$1 = select i1 $x:i1, $E $y:E, $E $z:E; $2 = select i1 $x2:i1, $E $y2:E, $E $z2:E; "
                           "$3 = insertelement $T poison, $E $1, i32 0; $r = insertelement $T $3, $E $2, i32 1"},
    {"v2f16 v3f16 v4f16 v2bf16", "$1 = extractelement $T $x, i32 $element; $2 = {fneg $E $1|fadd $E $1, $z:E|call $E @llvm.fabs($E $1)}; "
                                 "$r = insertelement $T {$x|$y}, $E $2, i32 $element2"},
    {"v2f16 v2f32", "$1 = shufflevector $T $x, $T $y, <2 x i32> <i32 {0..3}, i32 {0..3}>; $r = {fadd|fmul} $T $1, $z"},
    {"v2f16 v2bf16", "$1 = extractelement $T $x, i32 $element; $2 = fpext $E $1 to float; $r:f32 = call float @llvm.fma(float $2, float $y:f32, float $z:f32)"},
};
// clang-format on

void generators::writeChains(ModuleWriter &M) {
  loosen(M);
  FunctionWriter F(M, drawConvention(M.Dice));
  unsigned FloatShare = M.Dice.pick({0, 0, 50, 100, 100});
  for (unsigned Left = M.Dice.between(2, 4); Left; --Left) {
    if (M.Dice.chance(12))
      writeOperation(F);
    else if (M.Dice.chance(FloatShare))
      F.writeOneOf(FloatShapes);
    else
      F.writeOneOf(IntegerShapes);
  }
  F.finish();
}

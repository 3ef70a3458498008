//===- Memory.cpp - Accesses that alias or merge --------------------------===//
//
// Each thread has a small slot to itself. So its accesses often overlap, and
// there is no race.
//
//===----------------------------------------------------------------------===//

#include "Families.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Type.h"
#include "llvm/Support/Alignment.h"

using namespace llvm;
using namespace quadrille;
using namespace quadrille::generators;

static constexpr unsigned SlotBytes = 32;

#define RELAXED " syncscope(\"{agent|workgroup|wavefront}\") monotonic"

// clang-format off
/// $at is an address in the slot, and $aligned one for an atomic.
static constexpr Pattern PointerAccesses[] = {
    {"bytes", "$r = load {|||volatile} $T, $at"},
    {"bytes", "store {|||volatile} $T $y, $at"},
    {"bytes", "store $T $y, $at; $r = load $T, $at2"},
    {"i32 i32 i16 i8 i64 f32 v2i32", "$r = load $T, $at; $r2 = load $T, $at2"},
    {"i32 i32 i16 i8 i64 f32 v2i32", "store $T $y, $at; store $T $z, $at2"},
    {"i32 i16", "$1 = select i1 {$uniform:i1|$x:i1}, $aligned, $aligned2; $r = load $T, $pointer $1"},
    {"i8 i16 i32", "$1 = load $T, $at; $r:W = {zext|sext} $T $1 to $W"},
    {"i8 i16", "$1 = load $T, $at; $2 = load $T, $at2; $3 = call $T @llvm.{umin|umax}($T $1, $T $2); $r = call $T @llvm.{umin|umax}($T $3, $T {$1|$y})"},
    {"i8 i16", "$1 = lshr i32 $x:i32, {8|16|16}; $2 = trunc i32 $1 to $T; store $T $2, $at"},
    {"v2i16 v2f16", "$1 = load $E, $at:E; store $E $z:E, $at2:E; $r = insertelement $T $y, $E $1, i32 $element"},
    {"i32 i32 i32 i64 i16 i8", "{$r|$1} = atomicrmw {add|sub|and|or|xor|min|max|umin|umax|xchg|uinc_wrap|udec_wrap} $aligned, $T $y" RELAXED},
    {"f32 f64", "$r = atomicrmw {fmin|fmax|xchg} $aligned, $T $y" RELAXED},
    {"i32 i64", "$1 = cmpxchg {|weak} $aligned, $T $y, $T $z" RELAXED " monotonic; "
                "$r = extractvalue { $T, i1 } $1, 0; $r2:i1 = extractvalue { $T, i1 } $1, 1"},
};

/// LLVM has no memmove for buffer pointers.
static constexpr StringLiteral Transfer =
    "call void @llvm.{memmove|memset}($byte, {=$byte2|i8 $y:i8}, i32 {1..16}, i1 false)";

/// $offset is the two offsets of a raw buffer access.
static constexpr Pattern BufferAccesses[] = {
    {"i8 i16 i32 i32 f32 v2i32 v3f32 v4i32 v2f16", "$r = call $T @llvm.amdgcn.raw.ptr.buffer.load($buffer, $offset, i32 0)"},
    {"i8 i16 i32 i32 f32 v2i32 v3f32 v4i32 v2f16", "call void @llvm.amdgcn.raw.ptr.buffer.store($T $y, $buffer, $offset, i32 0)"},
    {"i32 v2i32", "$r = call $T @llvm.amdgcn.raw.ptr.buffer.load($buffer, $offset, i32 0); "
                  "$r2 = call $T @llvm.amdgcn.raw.ptr.buffer.load($buffer, $offset2, i32 {0|0|1})"},
    {"i32 v2i32", "call void @llvm.amdgcn.raw.ptr.buffer.store($T $y, $buffer, $offset, i32 0); "
                  "call void @llvm.amdgcn.raw.ptr.buffer.store($T $z, $buffer, $offset2, i32 0)"},
    {"i8 i16", "$1 = call $T @llvm.amdgcn.raw.ptr.buffer.load($buffer, $offset, i32 0); $r:i32 = {zext|sext} $T $1 to i32"},
    {"i32 i64", "{$r|$1} = call $T @llvm.amdgcn.raw.ptr.buffer.atomic.{add|sub|and|or|xor|smin|umax|swap|inc}($T $y, $buffer, $offset, i32 0)"},
    {"i32", "$r = call $T @llvm.amdgcn.raw.ptr.buffer.atomic.cmpswap($T $y, $T $z, $buffer, $offset, i32 0)"},
};

#define STEP(To, From) "$" #To " = {add|add|add|sub|or|xor|mul|and} $T " From ", {$k" #To "|$k" #To "|$y|1|3|$power}; "
#define INDEX(To, From) "$" #To " = {sext|sext|zext} $T " From " to i64; "
#define TWO_ADDRESSES(Type, First, Second) \
    "$7 = getelementptr {i8|i16|i32|i96}, $table, " Type " " First "; $8 = getelementptr {=i8|i16|i32|i96}, $table, " Type " " Second "; "
#define AS_INTEGERS "$r:i64 = ptrtoint ptr addrspace(4) $7 to i64; $r2:i64 = ptrtoint ptr addrspace(4) $8 to i64"
#define AS_LOADS "$r:i8 = load i8, ptr addrspace(4) $7; $r2:i8 = load i8, ptr addrspace(4) $8"

/// Passes on IR make one address of another, and narrow indices may wrap.
static constexpr Pattern RelatedAddresses[] = {
    {"i8 i16 i32 i64", STEP(2, "$x") STEP(3, "{$x|$2}") TWO_ADDRESSES("$T", "{$x|$2}", "$3") AS_INTEGERS},
    {"i8 i16", STEP(2, "$x") STEP(3, "{$x|$2}") TWO_ADDRESSES("$T", "{$x|$2}", "$3") AS_LOADS},
    {"i8 i16 i32", STEP(2, "$x") STEP(3, "{$x|$2}") INDEX(4, "{$x|$2}") INDEX(5, "$3") TWO_ADDRESSES("i64", "$4", "$5") AS_INTEGERS},
    {"i8 i16", STEP(2, "$x") STEP(3, "{$x|$2}") INDEX(4, "{$x|$2}") INDEX(5, "$3") TWO_ADDRESSES("i64", "$4", "$5") AS_LOADS},
    {"i8 i16 i32", STEP(2, "$x") INDEX(4, "$2") "$5 = {add|sub|or|xor} i64 {$4, $k:i64|$k:i64, $4}; " TWO_ADDRESSES("i64", "$4", "$5") AS_INTEGERS},
    {"i8 i16 i32", "$2 = {add|sub|or|xor} i64 $x:i64, $k:i64; $3 = trunc i64 $2 to $T; " STEP(4, "$3") TWO_ADDRESSES("$T", "$3", "$4") AS_INTEGERS},
    {"i8 i16 i32", "$r3 = sub $T $y, $x; " TWO_ADDRESSES("$T", "$x", "$y") AS_INTEGERS},
    {"i8 i16 i32 i64", "$2 = mul $T $x, {2|3|5}; $3 = {mul|shl} $T $x, {3|4|6}; " TWO_ADDRESSES("$T", "$2", "$3") AS_INTEGERS},
    {"i8 i16 i32 i64", STEP(2, "$x") STEP(3, "$x") "$r = mul $T $2, $z; $r2 = mul $T $3, $z"},
    {"i8 i16 i32 i64", STEP(2, "$x") "$3 = {add|mul} $T $x, $z; $4 = {=add|mul} $T $2, $z; " TWO_ADDRESSES("$T", "$3", "$4") AS_INTEGERS},
};

/// All threads reach the same memory.
static constexpr Pattern SharedAccesses[] = {
    {"i32 i32 v2i32 i16 i8 v3i32 v4i32", "$1 = getelementptr i32, $table, i32 {0..7}; $r = load $T, ptr addrspace(4) $1, align 4; "
                                         "$2 = getelementptr i32, $table, i32 {0..7}; $r2:i32 = load i32, ptr addrspace(4) $2"},
    {"i32 i16 v2i32", "$1 = {and|ashr|srem} i32 $x:i32, {=7|29|4}; $2 = getelementptr $T, $table, i32 $1; $r = load $T, ptr addrspace(4) $2, align 2"},
    {"i32", "$1 = and i32 $uniform, 7; $2 = add i32 $1, $x; $3 = sub i32 $2, $x; "
            "$4 = getelementptr i32, $table, i32 $3, !amdgpu.uniform !{ }; $r = load i32, ptr addrspace(4) $4"},
    {"i32", "$3 = ptrtoint $table to i32; $1 = inttoptr i32 $3 to ptr addrspace(6); $2 = getelementptr {inbounds|nuw|} i32, ptr addrspace(6) $1, i32 {0..7}; "
            "$r = load i32, ptr addrspace(6) $2"},
    {"i32 f32 v2i32 v3i32", "$r = call $T @llvm.amdgcn.s.buffer.load($constants, i32 {0|4|8|16|20}, i32 0); "
                            "$r2:i32 = call i32 @llvm.amdgcn.s.buffer.load($constants, i32 {4|8|12|24}, i32 0)"},
    {"i32 v2i32", "$1 = and i32 $x:i32, 60; $2 = add i32 $1, {0|4|16}; $r = call $T @llvm.amdgcn.s.buffer.load($constants, i32 $2, i32 0)"},
    {"i32 i32 v2i32", "$1 = {and|or} i32 $uniform:i32, {=3|-2}; $2 = mul i32 $1, {4|8|16|16|48}; $3 = add i32 $2, {0|4|8|16|28|32}; $4 = add i32 $3, {0|4|4|8|12}; "
                      "$r = call $T @llvm.amdgcn.s.buffer.load($constants, i32 $3, i32 0); $r2 = call $T @llvm.amdgcn.s.buffer.load($constants, i32 $4, i32 0)"},
    {"i32", "$1 = atomicrmw {add|sub} $counter, i32 $y syncscope(\"agent\") monotonic"},
};
// clang-format on

namespace {

enum Space : unsigned { Flat = 0, Global = 1, Local = 3, Private = 5, Fat = 7 };

class Slot {
public:
  Slot(FunctionWriter &F, Space In)
      : F(F), Dice(F.Dice), In(In),
        Pointer("ptr addrspace(" + utostr(In) + ")") {}

  void allocate();
  void defineNames();

private:
  unsigned drawOffset(unsigned Bytes, bool IsAligned);
  std::string addressAt(unsigned Offset, unsigned Bytes);
  /// An argument that points to \p Offset, with its alignment.
  std::string aligned(unsigned Offset) {
    return addressAt(Offset, SlotBytes).insert(Pointer.size(), " align 4");
  }

  FunctionWriter &F;
  Random &Dice;
  Space In;
  std::string Pointer, Base;
  /// Where the last access ended.
  unsigned End = 0;
};

} // namespace

static unsigned bytesOf(Type *Ty) { return Ty->getPrimitiveSizeInBits() / 8; }

void Slot::allocate() {
  if (In == Private) {
    Base = F.computeFirst("alloca [" + Twine(SlotBytes) +
                          " x i8], align 16, addrspace(5)");
  } else {
    std::string Whole = "@shared";
    if (In == Local)
      F.M.Text += "@shared = internal addrspace(3) global [" +
                  utostr(SlotBytes * F.M.For.waveSize()) +
                  " x i8] poison, align 16\n";
    else if (In == Fat)
      Whole = F.computeFirst("addrspacecast ptr addrspace(8) " +
                             F.resource("buffer", "ptr addrspace(8)") + " to " +
                             Pointer);
    else
      Whole = F.resource("slots", Pointer + " align 16");
    Base = F.computeFirst("getelementptr i8, " + Pointer + " " + Whole +
                          ", i32 " + F.threadOffset(SlotBytes));
  }
  if (In == Private || In == Local)
    F.write("store $T $x, " + Pointer + " " + Base + ", align 16",
            F.M.type("v8i32"));
}

unsigned Slot::drawOffset(unsigned Bytes, bool IsAligned) {
  unsigned Offset = End;
  if (End + Bytes > SlotBytes || Dice.chance(55))
    Offset = Dice.below(std::min(SlotBytes - Bytes, 16u) + 1);
  if (IsAligned)
    Offset = alignDown(Offset, llvm::bit_floor(Bytes));
  End = Offset + Bytes;
  return Offset;
}

/// Some addresses move by an amount that the compiler cannot know.
std::string Slot::addressAt(unsigned Offset, unsigned Bytes) {
  std::string From = Base;
  if (Offset + Bytes <= SlotBytes / 2 && Dice.chance(25)) {
    std::string Input = F.input(F.M.type("i32"), Dice.chance(50));
    From = F.compute("getelementptr i8, " + Pointer + " " + Base + ", i32 " +
                     F.compute("and i32 " + Input + ", 16"));
  }
  if (!Offset)
    return Pointer + " " + From;
  return Pointer + " " +
         F.compute("getelementptr {|inbounds} i8, " + Pointer + " " + From +
                   ", i32 " + Twine(Offset));
}

void Slot::defineNames() {
  F.define("at", [this](Type *Ty) {
    unsigned Offset = drawOffset(bytesOf(Ty), Dice.chance(88));
    return addressAt(Offset, bytesOf(Ty)) + ", align " +
           utostr(commonAlignment(Align(16), Offset).value());
  });
  F.define("aligned", [this](Type *Ty) {
    return addressAt(drawOffset(bytesOf(Ty), true), bytesOf(Ty));
  });
  F.define("pointer", [this](Type *) { return Pointer; });
  F.define("byte", [this](Type *) { return addressAt(4 * Dice.below(4), 16); });
  F.define("to", [this](Type *) { return aligned(0); });
  F.define("from", [this](Type *) { return aligned(16); });
  F.define("offset", [this](Type *Ty) {
    unsigned Offset = drawOffset(bytesOf(Ty), true);
    std::string Start = F.threadOffset(SlotBytes);
    if (Dice.chance(20))
      return "i32 " + Start + ", i32 " + utostr(Offset);
    return "i32 " + F.compute("add i32 " + Start + ", " + Twine(Offset)) +
           ", i32 0";
  });
}

static void defineResource(FunctionWriter &F, StringRef Name, StringRef Type,
                           StringRef Attributes = "") {
  F.define(Name, [=, &F](llvm::Type *) {
    return (Type + " " + F.resource(Name, Type + " " + Attributes)).str();
  });
}

void generators::writeMemory(ModuleWriter &M) {
  Space In = M.Dice.pick(
      {Flat, Global, Global, Global, Local, Local, Private, Private, Fat, Fat});
  bool UsesIntrinsics = In == Fat && M.Dice.chance(70);
  FunctionWriter F(
      M, In == Local  ? M.Dice.pick({Convention::Compute, Convention::Kernel})
         : In == Flat ? M.Dice.pick({Convention::C, Convention::Kernel})
                      : drawConvention(M.Dice));
  defineResource(F, "buffer", "ptr addrspace(8)");
  defineResource(F, "constants", "<4 x i32>");
  defineResource(F, "table", "ptr addrspace(4)",
                 "noalias align 4 dereferenceable(24)");
  defineResource(F, "counter", "ptr addrspace(1)", "noalias align 4");
  Slot Own(F, In);
  if (!UsesIntrinsics)
    Own.allocate();
  Own.defineNames();

  auto WriteAccess = [&] {
    if (M.Dice.chance(15))
      F.writeOneOf(SharedAccesses);
    else if (M.Dice.chance(12))
      F.writeOneOf(RelatedAddresses);
    else if (In != Fat && M.Dice.chance(8))
      F.write(Transfer);
    else if (In != Fat && M.Dice.chance(3))
      F.write("call void @llvm.memcpy($to, $from, i32 16, i1 false)");
    else if (UsesIntrinsics)
      F.writeOneOf(BufferAccesses);
    else
      F.writeOneOf(PointerAccesses);
  };
  unsigned Count = M.Dice.between(2, 4);
  if (M.Dice.chance(25))
    writeControlFlow(F, Count, WriteAccess);
  else
    while (Count--)
      WriteAccess();
  // Nobody else sees what was stored here.
  if (In == Private || In == Local)
    F.write("$r = load $T, $at", M.type("v4i32"));
  F.finish();
}

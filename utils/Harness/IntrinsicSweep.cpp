//===- IntrinsicSweep.cpp - A call to every AMDGPU intrinsic --------------===//

#include "Versions.h"
#include "quadrille/Harness/Sweep.h"
#include "llvm/IR/DerivedTypes.h"
#include "llvm/IR/InstrTypes.h"
#include "llvm/IR/Intrinsics.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/IR/LLVMContext.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace quadrille;
using namespace quadrille::check;

/// Images have a test of their own. The others are made by the backend itself.
static constexpr StringLiteral Skipped[] = {
    "addrspacecast", "cs.chain", "div.scale",  "else", "end.cf", "if",
    "image",         "loop",     "unreachable"};
static constexpr unsigned NumVariants = 6;

/// A choice of types for the intrinsic. Empty if it has only one form.
static std::optional<SmallVector<Type *>>
chooseOverloads(Intrinsic::ID ID, unsigned Variant, LLVMContext &Context) {
  Type *Half = Type::getHalfTy(Context), *Float = Type::getFloatTy(Context);
  Type *BFloat = Type::getBFloatTy(Context);
  Type *Floats[NumVariants] = {Float,
                               Half,
                               Type::getDoubleTy(Context),
                               FixedVectorType::get(Half, 2),
                               BFloat,
                               FixedVectorType::get(BFloat, 2)};
  static constexpr unsigned Widths[NumVariants] = {32, 16, 64, 32, 16, 32},
                            Spaces[NumVariants] = {1, 3, 8, 0, 1, 8};

  SmallVector<Descriptor> Table;
  Intrinsic::getIntrinsicInfoTableEntries(ID, Table);
  SmallVector<Type *> Types;
  for (const Descriptor &Entry : Table) {
    if (overloadOf(Entry) == Overload::None)
      continue;
    Type *Integer = Type::getIntNTy(Context, Widths[Variant]);
    switch (overloadOf(Entry)) {
    case Overload::Float:
      Types.push_back(Floats[Variant]);
      break;
    case Overload::Pointer:
      Types.push_back(PointerType::get(Context, Spaces[Variant]));
      break;
    case Overload::Vector:
      return std::nullopt;
    case Overload::Integer:
      Types.push_back(Integer);
      break;
    default:
      Types.push_back(Variant % 2 ? Floats[Variant] : Integer);
    }
  }
  return Variant && Types.empty() ? std::nullopt : std::optional(Types);
}

static std::string buildCall(Intrinsic::ID ID, ArrayRef<Type *> Overloads,
                             bool Diverges, LLVMContext &Context) {
  FunctionType *Signature = Intrinsic::getType(Context, ID, Overloads);
  AttributeList Attributes = Intrinsic::getAttributes(Context, ID, Signature);
  std::string IR = "define amdgpu_ps void @f(ptr addrspace(4) inreg %scalars, "
                   "ptr addrspace(1) %out) {\n",
              Arguments;
  raw_string_ostream OS(IR);
  for (auto [I, Ty] : enumerate(Signature->params())) {
    Arguments += formatv("{0}{1} ", I ? ", " : "", *Ty);
    if (Attributes.hasParamAttr(I, Attribute::ImmArg)) {
      Arguments += ID == Intrinsic::amdgcn_icmp
                       ? std::to_string(CmpInst::ICMP_EQ)
                       : "zeroinitializer";
      continue;
    }
    Arguments += formatv("%in{0}", I);
    OS << formatv(
        "  %at{0} = getelementptr i256, ptr addrspace({1}) {2}, i32 {0}\n"
        "  %in{0} = load {3}, ptr addrspace({1}) %at{0}\n",
        I, Diverges ? 1 : 4, Diverges ? "%out" : "%scalars", *Ty);
  }
  Type &Result = *Signature->getReturnType();
  OS << formatv("  {0}call {1} @{2}({3})\n",
                Result.isVoidTy() ? "" : "%r = ", Result,
                Intrinsic::getBaseName(ID), Arguments);
  if (!Result.isVoidTy())
    OS << "  store volatile " << Result << " %r, ptr addrspace(1) %out\n";
  return IR + "  ret void\n}\n";
}

std::vector<SweepCase> quadrille::listIntrinsicSweep() {
  LLVMContext Context;
  std::vector<SweepCase> Cases;
  for (Intrinsic::ID ID = 1; ID != Intrinsic::num_intrinsics; ++ID) {
    StringRef Name = Intrinsic::getBaseName(ID);
    if (!Name.consume_front("llvm.amdgcn.") ||
        any_of(Skipped,
               [&](StringRef Start) { return Name.starts_with(Start); }))
      continue;
    for (unsigned Variant = 0; Variant != NumVariants; ++Variant)
      if (std::optional<SmallVector<Type *>> Overloads =
              chooseOverloads(ID, Variant, Context))
        for (bool Diverges : {false, true})
          Cases.push_back({formatv("{0}/{1}/{2}", Name, Variant,
                                   Diverges ? "divergent" : "uniform"),
                           [IR = buildCall(ID, *Overloads, Diverges, Context)] {
                             return IR;
                           }});
  }
  return Cases;
}

//===- Writer.cpp - A function's inputs and outputs -----------------------===//

#include "Writer.h"
#include "Values.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/DerivedTypes.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace quadrille;
using namespace quadrille::generators;

/// How many registers of one bank carry inputs, or results.
static constexpr unsigned RegisterLimit = 14;
/// The room that each thread has for inputs in memory, and for results.
static constexpr unsigned BytesPerThread = 1024;

Type *ModuleWriter::type(StringRef Name) { return typeNamed(Name, Context); }

Type *ModuleWriter::drawType(StringRef List) {
  return Dice.pick(typesIn(List, Context));
}

std::string generators::spell(Type *Ty) {
  std::string Text;
  raw_string_ostream OS(Text);
  Ty->print(OS);
  return Text;
}

StringRef generators::spell(Convention Kind) {
  static constexpr StringLiteral Names[] = {"amdgpu_ps",  "amdgpu_vs",
                                            "amdgpu_cs",  "amdgpu_kernel",
                                            "amdgpu_gfx", "ccc"};
  return Names[to_underlying(Kind)];
}

static unsigned bitsOf(Type *Ty) { return Ty->getPrimitiveSizeInBits(); }

static unsigned dwordsOf(Type *Ty) {
  unsigned Each = Ty->getScalarSizeInBits();
  return bitsOf(Ty) / Each * divideCeil(Each, 32);
}

/// The same, or wider so that it has no padding in memory.
static Type *inWholeBytes(Type *Ty) {
  unsigned Width = Ty->getScalarSizeInBits();
  if (Width >= 8 && isPowerOf2_32(Width))
    return Ty;
  return Ty->getWithNewBitWidth(std::max(llvm::bit_ceil(Width), 32u));
}

FunctionWriter::FunctionWriter(ModuleWriter &M, Convention Kind)
    : M(M), Dice(M.Dice), Kind(Kind), UniformShare(Dice.pick({0, 30, 50, 100})),
      GroupSize{M.For.waveSize(), 1} {
  if (Kind == Convention::Kernel || Kind == Convention::C)
    M.Triple = "amdgcn-amd-amdhsa";
  define("thread", [this](Type *) { return thread(); });
  define("wave", [&M](Type *) { return utostr(M.For.waveSize()); });
}

std::string FunctionWriter::computeFirst(const Twine &Text) {
  std::string &Name = Known[Text.str()];
  if (Name.empty()) {
    Name = freshName();
    Entry += (Name + " = " + Text + "\n").str();
  }
  return Name;
}

void FunctionWriter::startBlock(StringRef Name) {
  Block = Name;
  Body += (Name.drop_front() + ":\n").str();
}

void FunctionWriter::insertAt(size_t Mark, const Twine &Line) {
  Body.insert(Mark, (Line + "\n").str());
}

std::string FunctionWriter::argument(const Twine &Declaration, bool IsUniform) {
  std::string Name = freshName();
  bool InRegister = IsUniform && Kind != Convention::Kernel;
  Arguments[!IsUniform && !HasFixedArguments].push_back(
      (Declaration + (InRegister ? " inreg " : " ") + Name).str());
  return Name;
}

std::string FunctionWriter::resource(StringRef Name, const Twine &Declaration) {
  std::string &Argument = Known[Name];
  if (Argument.empty())
    Argument = argument(Declaration, true);
  return Argument;
}

std::string FunctionWriter::thread() {
  if (Kind != Convention::Kernel) {
    std::string Low =
        computeFirst("call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)");
    if (M.For.waveSize() == 32)
      return Low;
    return computeFirst("call i32 @llvm.amdgcn.mbcnt.hi(i32 -1, i32 " + Low +
                        ")");
  }
  std::string X = computeFirst("call i32 @llvm.amdgcn.workitem.id.x()");
  if (GroupSize[1] == 1)
    return X;
  std::string Y = computeFirst("call i32 @llvm.amdgcn.workitem.id.y()");
  std::string Row = computeFirst("mul i32 " + Y + ", " + Twine(GroupSize[0]));
  return computeFirst("add i32 " + Row + ", " + X);
}

std::string FunctionWriter::threadOffset(unsigned Bytes) {
  return computeFirst("mul i32 " + thread() + ", " + Twine(Bytes));
}

std::string FunctionWriter::loadInput(Type *Ty, bool IsUniform) {
  StringRef Pointer = IsUniform ? "ptr addrspace(4)" : "ptr addrspace(1)";
  auto Advance = [&](StringRef Base, StringRef Bytes) {
    return computeFirst("getelementptr i8, " + Pointer + " " + Base + ", i32 " +
                        Bytes);
  };
  std::string Base =
      resource(IsUniform ? "uniforms" : "inputs", Pointer + " noalias align 4");
  if (!IsUniform)
    Base = Advance(Base, threadOffset(BytesPerThread));
  Type *Stored = inWholeBytes(Ty);
  std::string Loaded =
      computeFirst("load " + spell(Stored) + ", " + Pointer + " " +
                   Advance(Base, utostr(LoadedBytes)) + ", align 4");
  LoadedBytes += alignTo(bitsOf(Stored) / 8, 4);
  if (Stored == Ty)
    return Loaded;
  return computeFirst("trunc " + spell(Stored) + " " + Loaded + " to " +
                      spell(Ty));
}

std::string FunctionWriter::input(Type *Ty, bool IsUniform) {
  if (HasFixedArguments)
    return compute("freeze $T $k", Ty);
  // A shader's arguments are whole registers, or halves of them.
  unsigned Width = Ty->getScalarSizeInBits();
  bool IsPlain = Width == 16 || Width == 32 || Width == 64;
  bool CanPass = Kind == Convention::Kernel
                     ? IsUniform
                     : IsPlain || (isCallable() && !IsUniform);
  unsigned &Dwords = ArgumentDwords[IsUniform];
  if (!CanPass || Dwords + dwordsOf(Ty) > RegisterLimit || Dice.chance(5))
    return loadInput(Ty, IsUniform);
  Dwords += dwordsOf(Ty);
  return argument(spell(Ty), IsUniform);
}

/// Empty if no one instruction does it.
std::string FunctionWriter::convert(Variable &From, Type *To) {
  StringRef Opcode;
  bool Widens = bitsOf(From.Ty) < bitsOf(To);
  if (bitsOf(From.Ty) == bitsOf(To))
    Opcode = "bitcast";
  else if (From.Ty->getWithNewType(To->getScalarType()) != To ||
           From.Ty->isFPOrFPVectorTy() != To->isFPOrFPVectorTy())
    return "";
  else if (To->isFPOrFPVectorTy())
    Opcode = Widens ? "fpext" : "fptrunc";
  else
    Opcode = Widens ? "{zext|sext}" : "trunc";
  From.IsRead = true;
  return compute(Opcode + " $T " + From.Name + " to " + spell(To), From.Ty);
}

std::string FunctionWriter::value(Type *Ty) {
  for (Variable &Earlier : reverse(Scope)) {
    if (Earlier.Ty == Ty && Dice.chance(Earlier.IsRead ? 25 : 80)) {
      Earlier.IsRead = true;
      return Earlier.Name;
    }
    if (Earlier.Ty != Ty && M.IsLoose && !Earlier.IsRead && Dice.chance(30))
      if (std::string Name = convert(Earlier, Ty); !Name.empty())
        return Name;
  }
  std::string Name;
  for (const Variable &Earlier : Inputs)
    if (Earlier.Ty == Ty && Dice.chance(25))
      Name = Earlier.Name;
  if (Name.empty()) {
    Name = input(Ty, Dice.chance(UniformShare));
    if (!HasFixedArguments)
      Inputs.push_back({Ty, Name});
  }
  // These become modifiers of an operand.
  if (Ty->isFPOrFPVectorTy() && Dice.chance(10))
    Name = compute("call $T @llvm.fabs($T " + Name + ")", Ty);
  if (Ty->isFPOrFPVectorTy() && Dice.chance(12))
    Name = compute("fneg $T " + Name, Ty);
  return Name;
}

void FunctionWriter::store(Variable Result, unsigned &Offset) {
  Type *Stored = inWholeBytes(Result.Ty);
  if (Stored != Result.Ty)
    Result.Name = compute(
        "{zext|sext} $T " + Result.Name + " to " + spell(Stored), Result.Ty);
  std::string Results = resource("results", "ptr addrspace(1) noalias align 4");
  std::string Base =
      computeFirst("getelementptr i8, ptr addrspace(1) " + Results + ", i32 " +
                   threadOffset(BytesPerThread));
  write("$1 = getelementptr i8, ptr addrspace(1) " + Base + ", i32 " +
            Twine(Offset) + "; store $T " + Result.Name +
            ", ptr addrspace(1) $1, align 4",
        Stored);
  Offset += alignTo(bitsOf(Stored) / 8, 4);
}

void FunctionWriter::finish() {
  std::vector<Variable> Returned;
  SmallVector<std::string> Fields;
  unsigned Offset = 0, Dwords = 0;
  for (const Variable &Result : std::exchange(Scope, {})) {
    if (Result.IsRead && Dice.chance(80))
      continue;
    // A shader returns its integers in SGPRs.
    bool CanReturn = isCallable() || (Kind == Convention::Pixel &&
                                      Result.Ty->getScalarType()->isFloatTy());
    if (CanReturn && Dwords + dwordsOf(Result.Ty) <= RegisterLimit) {
      Dwords += dwordsOf(Result.Ty);
      Returned.push_back(Result);
      Fields.push_back(spell(Result.Ty));
    } else {
      store(Result, Offset);
    }
  }
  if (Returned.empty())
    return finish("main", "void", "");
  std::string Struct = "{ " + join(Fields, ", ") + " }", Whole = "poison";
  for (auto [Index, Result] : enumerate(Returned))
    Whole = compute("insertvalue " + Struct + " " + Whole + ", $T " +
                        Result.Name + ", " + Twine(Index),
                    Result.Ty);
  finish("main", Struct, Whole);
}

void FunctionWriter::finish(StringRef Name, StringRef ResultType,
                            StringRef Result) {
  std::string Attributes = M.Attributes;
  if (Kind == Convention::Kernel || Kind == Convention::Compute)
    Attributes += formatv(R"( "amdgpu-flat-work-group-size"="{0},{0}")",
                          GroupSize[0] * GroupSize[1]);
  if (Kind == Convention::Kernel)
    Attributes += " !reqd_work_group_size !{i32 " + utostr(GroupSize[0]) +
                  ", i32 " + utostr(GroupSize[1]) + ", i32 1}";
  if (HasFixedArguments)
    Attributes += " noinline";
  append_range(Arguments[0], Arguments[1]);
  M.Text += formatv("define {0} {1} @{2}({3}) {4} {{\nentry:\n{5}{6}"
                    "ret {1} {7}\n}\n",
                    spell(Kind), ResultType, Name, join(Arguments[0], ", "),
                    Attributes, Entry, Body, Result);
}

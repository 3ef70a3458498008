// Runs a snippet before and after each required rule, and compares the values.

#include "Required/Lowerings.h"
#include "Snippets.h"
#include "quadrille/Harness/Compiler.h"
#include "quadrille/Legalizer/Legalizer.h"
#include "quadrille/Target/Versions.h"
#include "quadrille/Testing/MIRTest.h"
#include "llvm/AsmParser/Parser.h"
#include "llvm/CodeGen/TargetInstrInfo.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/SourceMgr.h"

using namespace llvm;
using namespace quadrille;

using LoweredValues = MIRTest;

namespace {

struct Case {
  /// The opcode or intrinsic whose rule has to change the snippet.
  std::string Subject;
  std::string Body;
  StringRef Processor = "gfx1030";
};

struct Cases : std::vector<Case> {
  /// Adds one instruction. The arguments are those of snippetOf().
  void add(ArrayRef<StringRef> Results, const Twine &Opcode,
           ArrayRef<StringRef> Types, const Twine &Rest = "") {
    push_back({Opcode.str(), snippetOf(Results, Opcode, Types, Rest)});
  }
  /// \p Kind is what follows G_INTRINSIC in the opcode.
  void addCall(ArrayRef<StringRef> Results, StringRef Kind, const Twine &Name,
               ArrayRef<StringRef> Types, const Twine &Rest = "") {
    push_back(
        {("llvm." + Name).str(),
         snippetOf(Results,
                   "G_INTRINSIC" + Kind + " intrinsic(@llvm." + Name + "),",
                   Types, Rest)});
  }
};

} // namespace

static void addIntegers(Cases &All) {
  All.add({"s8"}, "G_SCMP", {"s32", "s32"});
  All.add({"s32"}, "G_UCMP", {"s8", "s8"});
  for (StringRef Order : {"s2", "s32", "s64"})
    All.push_back(
        {"G_SCMP", "%zero:_(s32) = G_CONSTANT i32 0\n" +
                       snippetOf({Order}, "G_SCMP", {"s32"}, ", %zero")});
  for (StringRef Opcode : {"G_SMULFIXSAT", "G_UMULFIXSAT"}) {
    All.add({"s8"}, Opcode, {"s8", "s8"}, ", 2");
    All.add({"s24"}, Opcode, {"s24", "s24"}, ", 9");
  }
  // Without saturation, an overflow in any lane is undefined behaviour.
  for (auto [Opcode, Extend] :
       {std::pair("G_SMULFIX", "G_SEXT"), std::pair("G_UMULFIX", "G_ZEXT")})
    All.push_back({Opcode, inputs({"s16", "s16"}) + formatv(R"(
      %x:_(s24) = {1} %a
      %y:_(s24) = {1} %b
      %r:_(s24) = {0} %x, %y, 9
      S_ENDPGM 0, implicit %r)",
                                                            Opcode, Extend)
                                                        .str()});
  for (StringRef Ty : {"s48", "s64", "s65"})
    for (StringRef Opcode : {"G_SMULO", "G_UMULO"})
      All.add({Ty, "s1"}, Opcode, {Ty, Ty});
  for (StringRef Ty : {"s64", "<2 x s32>"})
    All.add({Ty}, "G_SMULH", {Ty, Ty});
  for (StringRef Opcode :
       {"G_CTLZ",
        isLLVMBetween(22, 22) ? "G_CTLZ_ZERO_UNDEF" : "G_CTLZ_ZERO_POISON",
        "G_CTTZ",
        isLLVMBetween(22, 22) ? "G_CTTZ_ZERO_UNDEF" : "G_CTTZ_ZERO_POISON",
        "G_CTPOP", "G_BITREVERSE"})
    All.add({"s65"}, Opcode, {"s65"});
  for (StringRef Ty : {"s65", "s96"}) {
    for (StringRef Opcode : {"G_FSHL", "G_FSHR"})
      All.add({Ty}, Opcode, {Ty, Ty, Ty});
    for (StringRef Opcode : {"G_ROTL", "G_ROTR"})
      All.add({Ty}, Opcode, {Ty, Ty});
  }
  All.add({"<2 x p3>"}, "G_PTRMASK", {"<2 x p3>", "<2 x s32>"});
  All.add({"s48"}, "G_UMULH", {"s48", "s48"});
  All.push_back({"G_SEXT_INREG", inputs({"s96"}) + R"(
    %r:_(s96) = G_SEXT_INREG %a, 65
    S_ENDPGM 0, implicit %r
  )"});
  All.add({"s48"}, "G_BSWAP", {"s48"});
  All.add({"<2 x s48>"}, "G_BITCAST", {"<3 x s32>"});
  for (StringRef Opcode : {"G_SEXT", "G_ZEXT"})
    All.add({"<2 x s8>"}, Opcode, {"<2 x s1>"});
  All.add({"s32"}, "G_CONSTANT_FOLD_BARRIER", {"s32"});
}

static void addFloats(Cases &All) {
  for (StringRef Opcode : {"G_FPTOSI_SAT", "G_FPTOUI_SAT"}) {
    for (StringRef From : {"s16", "s32", "s64"})
      for (StringRef To : {"s1", "s8", "s16", "s32", "s64"})
        All.add({To}, Opcode, {From});
    All.add({"<3 x s8>"}, Opcode, {"<3 x s16>"});
  }
  for (StringRef Ty : {"s16", "<3 x s32>", "s64"}) {
    for (StringRef Opcode : {"G_FMINIMUM", "G_FMAXIMUM"})
      All.add({Ty}, Opcode, {Ty, Ty});
    All.addCall({Ty}, "", "arithmetic.fence", {Ty});
  }
  All.add({"s16"}, "G_FNEARBYINT", {"s16"});
  All.add({"s32", "s32"}, "G_FSINCOS", {"s32"});
  All.add({"<2 x s32>"}, "G_FPOWI", {"<2 x s32>", "s32"});
}

static void addVectors(Cases &All) {
  for (StringRef Name :
       {"ADD", "MUL", "AND", "OR", "XOR", "SMIN", "SMAX", "UMIN", "UMAX",
        "FMIN", "FMAX", "FMINIMUM", "FMAXIMUM"})
    for (StringRef Ty : {"<3 x s16>", "<8 x s16>"})
      All.add({"s16"}, "G_VECREDUCE_" + Name, {Ty});
  for (StringRef Name : {"FADD", "FMUL"}) {
    All.add({"s32"}, "G_VECREDUCE_" + Name, {"<2 x s32>"});
    All.add({"s32"}, "G_VECREDUCE_SEQ_" + Name, {"s32", "<3 x s32>"});
  }
  All.add({"<4 x s16>"}, "G_INSERT_SUBVECTOR", {"<4 x s16>", "<2 x s16>"},
          ", 2");
  All.add({"<2 x s16>"}, "G_EXTRACT_SUBVECTOR", {"<5 x s16>"}, ", 2");
  All.push_back({"G_INSERT_VECTOR_ELT",
                 "%one:_(s32) = G_CONSTANT i32 1\n" +
                     snippetOf({"<2 x s128>"}, "G_INSERT_VECTOR_ELT",
                               {"<2 x s128>", "s128"}, ", %one")});
  All.push_back(
      {"G_EXTRACT_VECTOR_ELT", "%one:_(s32) = G_CONSTANT i32 1\n" +
                                   snippetOf({"s24"}, "G_EXTRACT_VECTOR_ELT",
                                             {"<4 x s24>"}, ", %one")});
  for (const char *Ty : {"<7 x s64>", "<8 x s16>"})
    All.push_back(
        {"G_PHI", inputs({Ty}) + "G_BR %bb.1\nbb.1:\n%r:_(" + Ty +
                      ") = G_PHI %a, %bb.0\nS_ENDPGM 0, implicit %r"});
  All.add({"<9 x s64>"}, "G_FREEZE", {"<9 x s64>"});
  All.push_back({"G_IMPLICIT_DEF", inputs({"s64"}) + R"(
    %undef:_(<9 x s64>) = G_IMPLICIT_DEF
    %index:_(s32) = G_CONSTANT i32 8
    %r:_(<9 x s64>) = G_INSERT_VECTOR_ELT %undef, %a, %index
    S_ENDPGM 0, implicit %r)"});
  All.addCall({"<3 x s8>"}, "", "vector.reverse", {"<3 x s8>"});

  const StringRef Three = "<3 x s16>", Five = "<5 x s16>";
  for (StringRef Opcode : {"G_FNEG", "G_FABS", "G_FCANONICALIZE"})
    All.add({Three}, Opcode, {Three});
  for (StringRef Opcode :
       {"G_FADD", "G_FSUB", "G_FMUL", "G_FMINNUM", "G_FMAXNUM"})
    All.add({Three}, Opcode, {Three, Three});
  All.add({Three}, "G_FMA", {Three, Three, Three});
  for (StringRef Opcode : {"G_ADD", "G_SUB", "G_MUL", "G_SMIN", "G_SMAX",
                           "G_UMIN", "G_UMAX", "G_AND", "G_OR", "G_XOR"})
    All.add({Five}, Opcode, {Five, Five});
}

static void addMemory(Cases &All) {
  auto Access = [](StringRef Kind, StringRef Ty) {
    return formatv(" :: ({0} ({1}), align 8, addrspace 1)", Kind, Ty).str();
  };
  for (StringRef Ty : {"s72", "s88", "<3 x s16>", "<7 x s16>", "<2 x p3>"}) {
    All.add({Ty}, "G_LOAD", {"p1"}, Access("load", Ty));
    All.add({}, "G_STORE", {Ty, "p1"}, Access("store", Ty));
  }
  // Only a store gives the bits above an odd size a meaning.
  All.push_back(
      {"G_LOAD", inputs({"s65", "p1"}) + "G_STORE %a, %b" +
                     Access("store", "s65") + "\n%r:_(s65) = G_LOAD %b" +
                     Access("load", "s65") + "\nS_ENDPGM 0, implicit %r"});
  for (StringRef Opcode : {"G_SEXTLOAD", "G_ZEXTLOAD"})
    for (StringRef Ty : {"s64", "s88"})
      All.add({"s128"}, Opcode, {"p1"}, Access("load", Ty));
  All.add({"p1"}, "G_LOAD", {"p1"}, Access("load acquire", "p1"));
  All.add({}, "G_STORE", {"p3", "p1"}, Access("store release", "p3"));
  All.add({"p3"}, "G_ATOMICRMW_XCHG", {"p1", "p3"},
          Access("load store monotonic", "p3"));
  All.add({"s16"}, "G_LOAD", {"p1"}, Access("load", "s16"));
  All.back().Processor = "gfx1100";

  for (StringRef Name : {"fmin", "fmax"}) {
    All.addCall({"s32"}, "_W_SIDE_EFFECTS",
                "amdgcn.global.atomic." + Name + ".num", {"p1", "s32"},
                Access("load store", "s32"));
    All.addCall({"s32"}, "_W_SIDE_EFFECTS",
                "amdgcn.flat.atomic." + Name + ".num", {"p0", "s32"},
                " :: (load store (s32))");
  }
}

static void addBuffers(Cases &All) {
  All.push_back({"p8", inputs({"s128", "s128", "s48"}) + R"(
    %p:_(p8) = G_INTTOPTR %a
    %q:_(p8) = G_INTTOPTR %b
    %moved:_(p8) = G_PTR_ADD %p, %c
    %less:_(s1) = G_ICMP intpred(ult), %p, %q
    %chosen:_(p8) = G_SELECT %less, %moved, %q
    %r:_(s128) = G_PTRTOINT %chosen
    S_ENDPGM 0, implicit %r)"});

  auto Add = [&](StringRef Name, StringRef Ty,
                 StringRef Resource = "<4 x s32>") {
    std::string Rest =
        formatv("%rsrc, %offset, %zero, 0 :: ({0} ({1}), align 1)",
                Name.contains("load") ? "load" : "store", Ty);
    if (Name.contains("load"))
      All.addCall({Ty}, "_W_SIDE_EFFECTS", "amdgcn.raw." + Name, {}, Rest);
    else
      All.addCall({}, "_W_SIDE_EFFECTS", "amdgcn.raw." + Name, {Ty},
                  ", " + Rest);
    All.back().Body.insert(0, formatv(R"(
      %rsrc:_({0}) = COPY $sgpr0_sgpr1_sgpr2_sgpr3
      %offset:_(s32) = COPY $vgpr8
      %zero:_(s32) = G_CONSTANT i32 0
    )",
                                      Resource)
                                  .str());
  };
  for (StringRef Name : {"buffer.load", "buffer.store", "buffer.load.format",
                         "buffer.store.format"})
    Add(Name, "<3 x s16>");
  Add("buffer.store", "s1");
  Add("ptr.buffer.load", "s32", "p8");
  Add("ptr.buffer.store", "<5 x s16>", "p8");
}

static void addLanes(Cases &All) {
  for (StringRef Name : {"wqm", "softwqm"})
    All.addCall({"s1"}, "", "amdgcn." + Name, {"s1"});
  for (StringRef Name : {"strict.wqm", "strict.wwm", "wwm"})
    All.addCall({"s1"}, "_CONVERGENT", "amdgcn." + Name, {"s1"});
  All.addCall({"s64"}, "_CONVERGENT", "amdgcn.icmp", {"s32", "s32"}, ", 40");
  for (StringRef Less : {", 36", ", 40"})
    All.addCall({"s32"}, "_CONVERGENT", "amdgcn.icmp", {"s1", "s1"}, Less);
  All.addCall({"s32"}, "_CONVERGENT", "amdgcn.fcmp", {"s32", "s32"}, ", 4");
  All.back().Processor = "gfx900";
  All.addCall({"s16"}, "", "amdgcn.rsq.clamp", {"s16"});
  All.addCall({"p3"}, "_CONVERGENT", "amdgcn.permlane64", {"p3"});
  All.back().Processor = "gfx1100";
  All.addCall({"<2 x s16>"}, "_CONVERGENT", "amdgcn.wave.shuffle",
              {"<2 x s16>", "s32"});
  for (StringRef Name :
       {"add", "and", "max", "min", "or", "sub", "umax", "umin", "xor"})
    All.addCall({"s8"}, "_CONVERGENT", "amdgcn.wave.reduce." + Name, {"s8"},
                ", 0");
}

static Cases allCases() {
  Cases All;
  for (auto *AddGroup :
       {addIntegers, addFloats, addVectors, addMemory, addBuffers, addLanes})
    AddGroup(All);
  return All;
}

TEST_F(LoweredValues, StayTheSame) {
  // Nearly all inputs differ between lanes.
  ValueOptions.Runs = 16;
  for (const Case &C : allCases()) {
    Attributes = C.Processor == "gfx1100"
                     ? R"("target-features"="+wavefrontsize64,+real-true16")"
                     : "";
    load(C.Processor, C.Body);
    run(createLegalizerPass());
    EXPECT_TRUE(keepsValues()) << C.Subject;
  }
}

// Only the pass after selection gives this rule's result its meaning.
TEST_F(LoweredValues, StayTheSameInAWidenedGather) {
  const char *IR = R"(
    define amdgpu_ps <3 x float> @f(<8 x i32> inreg %image, <4 x i32> inreg %sampler, float %u, float %v) {
      %both = call { <4 x half>, i32 } @llvm.amdgcn.image.gather4.lz.2d(i32 2, float %u, float %v, <8 x i32> %image, <4 x i32> %sampler, i1 false, i32 1, i32 0)
      %texels = extractvalue { <4 x half>, i32 } %both, 0
      %status = extractvalue { <4 x half>, i32 } %both, 1
      %pairs = bitcast <4 x half> %texels to <2 x i32>
      %padded = shufflevector <2 x i32> %pairs, <2 x i32> poison, <3 x i32> <i32 0, i32 1, i32 poison>
      %all = insertelement <3 x i32> %padded, i32 %status, i32 2
      %result = bitcast <3 x i32> %all to <3 x float>
      ret <3 x float> %result
    })";
  for (const char *Processor : {"gfx900", "gfx1030"}) {
    Compiler Ours({Processor});
    CompileResult Object = Ours.compile(IR, CodeGenFileType::ObjectFile);
    ASSERT_EQ(Object.Errors, "");
    LLVMContext Context;
    SMDiagnostic Error;
    std::unique_ptr<Module> M = parseAssemblyString(IR, Error, Context);
    M->setDataLayout(Ours.machine().createDataLayout());
    EXPECT_TRUE(isRight(check::checkFunction(
        *M->getFunction("f"), StringRef(Object.Output), Ours.machine())));
  }
}

TEST_F(LoweredValues, CoverEveryRule) {
  Cases All = allCases();
  auto ExpectCase = [&](StringRef Subject) {
    EXPECT_TRUE(
        any_of(All, [&](const Case &C) { return C.Subject == Subject; }))
        << Subject.str() << " has no case";
  };
  load("gfx1030", "S_ENDPGM 0");
  run([&](MachineFunction &MF) {
    // A snippet has no stack. test/CodeGen/Legalizer/stack-restore.ll runs
    // these.
    for (unsigned Opcode : listRequiredOpcodes())
      if (Opcode != TargetOpcode::G_STACKSAVE &&
          Opcode != TargetOpcode::G_STACKRESTORE)
        ExpectCase(MF.getSubtarget().getInstrInfo()->getName(Opcode));
  });
  for (const IntrinsicRule &Rule : listIntrinsicRules())
    ExpectCase(Intrinsic::getBaseName(Rule.ID));
}

//===- MIRTest.cpp - A GoogleTest fixture for MIR snippets ----------------===//

#include "quadrille/Testing/MIRTest.h"
#include "quadrille/Check/MIR.h"
#include "quadrille/Legalizer/Legalizer.h"
#include "quadrille/Pipeline/Tables.h"
#include "quadrille/Target/Versions.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/CodeGen/LivePhysRegs.h"
#include "llvm/CodeGen/MIRParser/MIRParser.h"
#include "llvm/CodeGen/MIRPrinter.h"
#include "llvm/CodeGen/MachineModuleInfo.h"
#include "llvm/CodeGen/TargetPassConfig.h"
#include "llvm/FileCheck/FileCheck.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/DiagnosticPrinter.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/IR/Module.h"
#include "llvm/InitializePasses.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/PassInfo.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;
using namespace quadrille;

static const Regex &typeWithKind() {
  static const Regex Type("([(< ])(i|f|bf)([0-9]+[)>])");
  return Type;
}

static std::string withoutKinds(StringRef Text) {
  std::string Plain;
  for (SmallVector<StringRef> Parts; typeWithKind().match(Text, &Parts);
       Text = Text.drop_front(Parts[0].end() - Text.begin()))
    Plain += (Text.take_front(Parts[2].begin() - Text.begin()) + "s" + Parts[3])
                 .str();
  return Plain + Text.str();
}

::testing::AssertionResult quadrille::matchesChecks(StringRef Text,
                                                    StringRef Checks) {
  std::string Report;
  raw_string_ostream OS(Report);
  SourceMgr Sources;
  Sources.setDiagHandler(
      [](const SMDiagnostic &Message, void *Stream) {
        Message.print(nullptr, *static_cast<raw_ostream *>(Stream), false);
      },
      &OS);

  bool IgnoresKinds = TypesHaveKinds && !typeWithKind().match(Checks);
  std::string Output = IgnoresKinds ? withoutKinds(Text) : Text.str();
  FileCheck Checker{FileCheckRequest()};
  auto AddSource = [&](StringRef Contents, StringRef Name) {
    SmallString<0> Storage;
    StringRef Canonical = Checker.CanonicalizeFile(
        *MemoryBuffer::getMemBufferCopy(Contents), Storage);
    unsigned ID = Sources.AddNewSourceBuffer(
        MemoryBuffer::getMemBufferCopy(Canonical, Name), SMLoc());
    return Sources.getMemoryBuffer(ID)->getBuffer();
  };
  if (!Checker.readCheckFile(Sources, AddSource(Checks, "checks")) &&
      Checker.checkInput(Sources, AddSource(Output, "output")))
    return ::testing::AssertionSuccess();
  return ::testing::AssertionFailure() << Report << "in:\n" << Text.str();
}

::testing::AssertionResult quadrille::isRight(const check::Report &Found) {
  if (Found.Result == check::Verdict::Right)
    return ::testing::AssertionSuccess();
  std::string Text;
  raw_string_ostream OS(Text);
  Found.print(OS);
  return ::testing::AssertionFailure() << Text;
}

namespace {

class Collector : public DiagnosticHandler {
public:
  Collector(std::string &Remarks, StringSet<> &Names,
            std::vector<std::string> &Errors)
      : Remarks(Remarks), Names(Names), Errors(Errors) {}

  bool handleDiagnostics(const DiagnosticInfo &Info) override {
    if (const auto *Remark = dyn_cast<DiagnosticInfoOptimizationBase>(&Info)) {
      Remarks += Remark->getMsg() + "\n";
      Names.insert(Remark->getRemarkName());
    } else if (Info.getSeverity() == DS_Error) {
      raw_string_ostream OS(Errors.emplace_back());
      DiagnosticPrinterRawOStream Printer(OS);
      Info.print(Printer);
    }
    return true;
  }
  bool isAnalysisRemarkEnabled(StringRef Pass) const override {
    return Pass != "size-info";
  }
  bool isMissedOptRemarkEnabled(StringRef) const override { return true; }
  bool isPassedOptRemarkEnabled(StringRef) const override { return true; }
  bool isAnyRemarkEnabled() const override { return true; }

private:
  std::string &Remarks;
  StringSet<> &Names;
  std::vector<std::string> &Errors;
};

} // namespace

static void initializeLLVM() {
  [[maybe_unused]] static const bool Done = [] {
    LLVMInitializeAMDGPUTargetInfo();
    LLVMInitializeAMDGPUTarget();
    LLVMInitializeAMDGPUTargetMC();
    initializeCore(*PassRegistry::getPassRegistry());
    registerPasses();
    return true;
  }();
}

/// The function, in a context of its own.
struct MIRTest::Parsed {
  /// Fails the test, and leaves MF null, if \p MIR does not parse.
  Parsed(MIRTest &Test, const std::string &MIR);

  LLVMContext Context;
  std::unique_ptr<MIRParser> Parser;
  std::unique_ptr<Module> M;
  legacy::PassManager Passes;
  MachineModuleInfo *MMI = nullptr;
  MachineFunction *MF = nullptr;
};

MIRTest::MIRTest() { initializeLLVM(); }

MIRTest::~MIRTest() { failOnUnexpectedErrors(); }

void MIRTest::fail(const std::string &Reason) {
  ADD_FAILURE() << Reason;
  Text.clear();
  HasFailed = true;
}

bool MIRTest::isReady() {
  if (Text.empty() && !HasFailed)
    fail("call load() first");
  return !Text.empty();
}

void MIRTest::failOnUnexpectedErrors() {
  for (const std::string &Error : std::exchange(Errors, {}))
    fail("unexpected error: " + Error);
}

void MIRTest::load(StringRef Processor, StringRef Body) {
  failOnUnexpectedErrors();
  Remarks.clear();
  RemarkNames.clear();
  Loaded.reset();
  Latest.reset();

  Triple TT("amdgcn-amd-amdpal");
  std::string Error;
  const Target *AMDGPU = TargetRegistry::lookupTarget(TT, Error);
  if (!AMDGPU)
    return fail(Error);
  // Making a subtarget takes longer than most tests do.
  if (!TM || TM->getTargetCPU() != Processor)
    TM.reset(AMDGPU->createTargetMachine(TT, Processor, "", {}, {}));
  if (!std::unique_ptr<MCSubtargetInfo>(
           AMDGPU->createMCSubtargetInfo(TT, "", ""))
           ->isCPUStringValid(Processor))
    return fail("unknown processor '" + Processor.str() + "'");
  // A pass that gives up then fails one test, and does not end the program.
  TM->setGlobalISelAbort(GlobalISelAbortMode::Disable);

  Text =
      formatv("--- |\n  define {0} void @f() {1} {{ unreachable }\n...\n"
              "---\nname: f\nlegalized: {2}\nregBankSelected: {3}\n"
              "selected: {4}\nbody: |2\n{5}",
              CallingConvention, Attributes, SnippetStage >= Stage::Legalized,
              SnippetStage >= Stage::Banked, SnippetStage >= Stage::Selected,
              Body.ltrim().starts_with("bb.") ? "" : "  bb.0:\n");
  for (StringRef Line : split(Body.ltrim(), '\n'))
    Text += ("  " + Line + "\n").str();
  // The parser aborts on MIR that does not verify, unless it has this mark.
  Text += "failedISel: true\n";

  run([](MachineFunction &MF) {
    MF.getProperties().resetFailedISel().setTracksLiveness();
    fullyRecomputeLiveIns(to_vector(make_pointer_range(reverse(MF))));
  });
  // Once more, since printing and parsing renumbers the registers.
  run([](MachineFunction &) {});
  LoadedBody = body();
  Loaded = std::move(Latest);
}

/// In wave32 LLVM prints an implicit $vcc_lo, but parses only $vcc there.
static std::string widenImplicitVCC(std::string MIR) {
  for (Regex Narrow(R"((implicit[a-z -]* \$vcc)_lo)"); Narrow.match(MIR);)
    MIR = Narrow.sub(R"(\1)", MIR);
  return MIR;
}

/// Of two results that share a type, LLVM prints only the first with it, but
/// needs it on both to parse them.
static std::string repeatResultTypes(std::string MIR) {
  for (Regex Bare(R"((\([^()]+\))(, %[[:alnum:]_]+:[a-z_]+) = (([a-z]+ )*G_))");
       Bare.match(MIR);)
    MIR = Bare.sub(R"(\1\2\1 = \3)", MIR);
  return MIR;
}

MIRTest::Parsed::Parsed(MIRTest &Test, const std::string &MIR) {
  TargetMachine &TM = *Test.TM;
  Context.setDiagnosticHandler(
      std::make_unique<Collector>(Test.Remarks, Test.RemarkNames, Test.Errors));
  Parser = createMIRParser(
      MemoryBuffer::getMemBufferCopy(repeatResultTypes(widenImplicitVCC(MIR))),
      Context);
  M = Parser->parseIRModule([&](StringRef, StringRef) {
    return TM.createDataLayout().getStringRepresentation();
  });

  auto *Functions = new MachineModuleInfoWrapperPass(&TM);
  TargetPassConfig *Config = TM.createPassConfig(Passes);
  Passes.add(Config);
  Passes.add(Functions);
  Config->setInitialized();
  MMI = &Functions->getMMI();
  if (!M || Parser->parseMachineFunctions(*M, *MMI)) {
    Test.fail("the MIR does not parse: " +
              join(std::exchange(Test.Errors, {}), "\n"));
    return;
  }
  M->setTargetTriple(TM.getTargetTriple());
  MF = MMI->getMachineFunction(*M->getFunction("f"));
}

void MIRTest::step(std::unique_ptr<Pass> Pass,
                   function_ref<void(MachineFunction &)> Action) {
  if (!isReady())
    return;
  Latest = std::make_unique<Parsed>(*this, Text);
  Parsed &Current = *Latest;
  if (!Current.MF)
    return;

  MachineFunction &MF = *Current.MF;
  if (Pass) {
    Current.Passes.add(Pass.release());
    Current.Passes.run(*Current.M);
  } else {
    Action(MF);
  }

  std::string Report;
  raw_string_ostream ReportStream(Report);
  if (MF.getProperties().hasFailedISel())
    return fail("GlobalISel gave up on the function:\n" + Remarks);
  if (!MF.verify(nullptr, nullptr, &ReportStream, /*AbortOnError=*/false))
    return fail("the function does not verify:\n" + Report);

  Text.clear();
  raw_string_ostream OS(Text);
  printMIR(OS, *Current.M);
  printMIR(OS, *Current.MMI, MF);
}

void MIRTest::run(Pass *Pass) { step(std::unique_ptr<llvm::Pass>(Pass), {}); }

void MIRTest::run(StringRef PassName) {
  const PassInfo *Info = PassRegistry::getPassRegistry()->getPassInfo(PassName);
  if (!Info || !Info->getNormalCtor())
    return fail("no pass is registered as '" + PassName.str() + "'");
  run(Info->createPass());
}

void MIRTest::run(const LegalizerInfo &Rules, ArrayRef<unsigned> Opcodes) {
  run([&](MachineFunction &MF) { applyRules(MF, Rules, Opcodes); });
}

void MIRTest::run(function_ref<void(MachineFunction &)> Action) {
  step(nullptr, Action);
}

StringRef MIRTest::body() const {
  return StringRef(Text).split("\nbody:").second.split('\n').second;
}

void MIRTest::check(StringRef Checks) {
  if (isReady()) {
    EXPECT_TRUE(matchesChecks(body(), Checks));
  }
}

void MIRTest::checkUnchanged() {
  if (isReady()) {
    EXPECT_EQ(body().str(), LoadedBody);
  }
}

::testing::AssertionResult MIRTest::keepsValues(StringRef Rule) {
  using ::testing::AssertionFailure;
  if (!isReady())
    return AssertionFailure() << "there is no function to compare";
  if (!Rule.empty() && !RemarkNames.contains(Rule))
    return AssertionFailure() << "'" << Rule.str() << "' did not fire on:\n"
                              << LoadedBody;
  if (body() == LoadedBody)
    return AssertionFailure() << "nothing has changed in:\n" << LoadedBody;

  ::testing::AssertionResult Result =
      isRight(check::checkRewrite(*Loaded->MF, *Latest->MF, ValueOptions));
  if (!Result)
    Result << "before:\n" << LoadedBody << "after:\n" << body().str();
  return Result;
}

void MIRTest::checkError(StringRef Expected) {
  auto Found = find_if(
      Errors, [&](StringRef Error) { return Error.contains(Expected); });
  if (Found == Errors.end())
    ADD_FAILURE() << "no error contains '" << Expected.str() << "'";
  else
    Errors.erase(Found);
}

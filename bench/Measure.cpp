//===- Measure.cpp - The figures behind bench/compare ---------------------===//
//
// Compiles each file with the three selectors in turn, in one process, and
// prints a line of JSON for each result.
//
//===----------------------------------------------------------------------===//

#include "Flags.h"
#include "Probes.h"
#include "quadrille/Harness/Compiler.h"
#include "quadrille/Judge/Judge.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/CodeGen/TargetPassConfig.h"
#include "llvm/IR/Module.h"
#include "llvm/PassInfo.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/JSON.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;
using namespace quadrille;

static cl::list<std::string> Files(cl::Positional, cl::OneOrMore,
                                   cl::desc("<IR files>"));
static cl::opt<std::string>
    Processor("cpu", cl::desc("The processor. The default is that of the first "
                              "file, or else gfx1030"));
static cl::opt<unsigned>
    Rounds("rounds", cl::init(3),
           cl::desc("Time each compilation this often, and keep the best"));

static constexpr std::pair<Selector, StringLiteral> Selectors[] = {
    {Selector::SelectionDAG, "SelectionDAG"},
    {Selector::StockGlobalISel, "stock GlobalISel"},
    {Selector::Quadrille, "Quadrille"}};

namespace {

class Bench {
public:
  Bench();
  void measure(StringRef File);

private:
  void startCompilers(const Module &M);
  json::Object time(const Compiler &C, const Module &M);

  SmallVector<Span, 0> Spans;
  StringMap<double> Started, Spent;
  Probes Timers;
  bool CountsHelpers = false;
  RegisterTargetPassConfigCallback VerifierHook;
  std::string Triple;
  std::vector<Compiler> Compilers;
};

} // namespace

static SmallVector<Span, 0> allSpans() {
  SmallVector<Span, 0> Spans(quadrilleSpans());
  Spans.push_back(stockWQMSpan());
  return Spans;
}

Bench::Bench()
    : Spans(allSpans()), Timers(Spans,
                                [this](const Span &S, bool AtEnd) {
                                  double Now = millisecondsNow();
                                  if (AtEnd)
                                    Spent[S.Name] += Now - Started[S.Name];
                                  Started[S.Name] = Now;
                                }),
      VerifierHook([this](TargetMachine &, PassManagerBase &,
                          TargetPassConfig *Config) {
        // The verifier can tell the mode in the code of any selector.
        if (CountsHelpers)
          Config->insertPass(PassRegistry::getPassRegistry()
                                 ->getPassInfo(StringRef("si-fix-vgpr-copies"))
                                 ->getTypeInfo(),
                             createWQMVerifierPass());
      }) {}

json::Object Bench::time(const Compiler &C, const Module &M) {
  std::unique_ptr<Module> Copy = CloneModule(M);
  Spent.clear();
  double Start = millisecondsNow();
  C.compile(*Copy, CodeGenFileType::ObjectFile);
  json::Object Times{{"total", millisecondsNow() - Start}};
  for (const auto &[Name, Milliseconds] : Spent)
    Times[Name.str()] = Milliseconds;
  return Times;
}

void Bench::startCompilers(const Module &M) {
  Triple = M.getTargetTriple().str();
  Compilers.clear();
  for (auto [Select, Name] : Selectors) {
    double Start = millisecondsNow();
    // Scratch accesses then do not count as buffer accesses.
    CompilerConfig Config{Processor, Select, "+enable-flat-scratch"};
    if (!Triple.empty())
      Config.Triple = Triple;
    Config.Quadrille = getOptionsFromFlags();
    Compilers.emplace_back(Config).compile(
        "define amdgpu_ps void @f() { ret void }");
    outs() << json::Value(json::Object{{"selector", Name},
                                       {"start-up", millisecondsNow() - Start}})
           << "\n";
  }
}

void Bench::measure(StringRef File) {
  LLVMContext Context;
  ExitOnError Check((File + ": ").str());
  std::unique_ptr<Module> M = Check(judge::readModule(File, Context));
  bool IsWave64 = false;
  for (const Function &F : M->getFunctionDefs()) {
    if (Processor.empty())
      Processor = F.getFnAttribute("target-cpu").getValueAsString().str();
    IsWave64 |= F.getFnAttribute("target-features")
                    .getValueAsString()
                    .contains("+wavefrontsize64");
  }
  if (Processor.empty())
    Processor = "gfx1030";
  if (StringRef Own = judge::findOtherProcessor(*M, Processor); !Own.empty())
    Check(createStringError("its \"target-cpu\" is " + Own + ", not " +
                            Processor));
  if (Compilers.empty() || Triple != M->getTargetTriple().str())
    startCompilers(*M);

  json::Array Times[std::size(Selectors)];
  for (unsigned Round = 0; Round != Rounds; ++Round)
    for (auto [C, Own] : zip(Compilers, Times))
      Own.push_back(time(C, *M));

  CountsHelpers = true;
  for (auto [Row, C, Own] : zip(Selectors, Compilers, Times)) {
    CompileResult Result =
        C.compile(*CloneModule(*M), CodeGenFileType::AssemblyFile);
    outs() << json::Value(
                  json::Object{{"selector", Row.second},
                               {"cpu", json::fixUTF8(Processor)},
                               {"wave64", IsWave64},
                               {"file", json::fixUTF8(File)},
                               {"errors", json::fixUTF8(Result.Errors)},
                               {"assembly", json::fixUTF8(Result.Output)},
                               {"summaries", json::fixUTF8(Result.Summaries)},
                               {"times", std::move(Own)}})
           << "\n";
  }
  CountsHelpers = false;
}

int main(int Argc, char **Argv) {
  cl::ParseCommandLineOptions(Argc, Argv, "Run it through bench/compare\n");
  Bench B;
  for (const std::string &File : Files)
    B.measure(File);
}

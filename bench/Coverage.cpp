//===- Coverage.cpp - Does Quadrille compile what SelectionDAG does? ------===//
//
//   quadrille-coverage -sweep -every=10
//   quadrille-coverage -shaders=1000 -stress=1000 -stock -save=failures
//
// Fails if Quadrille crashes on a program that SelectionDAG compiles, gives up
// on one that stock GlobalISel compiles too, or compiles under 99.5% of them.
//
//===----------------------------------------------------------------------===//

#include "Programs.h"
#include "quadrille/Judge/Isolate.h"
#include "llvm/AsmParser/Parser.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Verifier.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/SourceMgr.h"
#include <map>

using namespace llvm;
using namespace quadrille;

static cl::OptionCategory Category("Coverage options");
static cl::opt<bool> Sweep("sweep", cl::cat(Category),
                           cl::desc("Try every operation on every type"));
static cl::opt<bool> Intrinsics("intrinsics", cl::cat(Category),
                                cl::desc("Try every AMDGPU intrinsic"));
static cl::opt<unsigned> Shaders("shaders", cl::cat(Category),
                                 cl::desc("Try this many random shaders"));
static cl::opt<unsigned>
    PixelShaders("pixel-shaders", cl::cat(Category),
                 cl::desc("Try this many that are mostly about helper lanes"));
static cl::opt<unsigned> Stress("stress", cl::cat(Category),
                                cl::desc("Try this many llvm-stress programs"));
static cl::opt<unsigned> Seed("seed", cl::cat(Category),
                              cl::desc("The first seed"));
static cl::opt<unsigned> Every("every", cl::init(1), cl::cat(Category),
                               cl::desc("Try only one in this many programs"));
static cl::opt<std::string>
    Only("only", cl::init("."), cl::cat(Category),
         cl::desc("Try only programs whose name matches"));
static cl::opt<bool>
    CountStock("stock", cl::cat(Category),
               cl::desc("Count the failures of stock GlobalISel too"));
static cl::opt<std::string> SaveTo("save", cl::cat(Category),
                                   cl::value_desc("directory"),
                                   cl::desc("Write the programs that fail"));

static constexpr double RequiredShare = 0.995;

namespace {

enum class Outcome { Compiled, GaveUp, Crashed };

struct Verdict {
  Outcome Kind = Outcome::Compiled;
  std::string Reason;
};

} // namespace

static std::string compile(const Program &P, Selector Select) {
  static std::map<std::string, Compiler> Compilers;
  LLVMContext Context;
  SMDiagnostic Error;
  std::unique_ptr<Module> M = parseAssemblyString(P.BuildIR(), Error, Context);
  if (M)
    M->setDataLayout(Triple(P.Config.Triple).computeDataLayout());
  if (!M || verifyModule(*M))
    return "invalid IR";
  CompilerConfig Config = P.Config;
  Config.Select = Select;
  const Compiler &C =
      Compilers
          .try_emplace(P.flags() + char('0' + to_underlying(Select)), Config)
          .first->second;
  return C.compile(*M, CodeGenFileType::ObjectFile).Errors;
}

/// Leaves out what differs between failures of one kind.
static std::string generalize(StringRef Message) {
  StringRef Line = Message.split('\n').first;
  static const Regex Operation(
      R"([A-Z]+_[A-Z0-9_]+( intrinsic[^)]*.)?|llvm(\.[a-z_]+)+)");
  SmallVector<StringRef> Parts;
  return Operation.match(Line, &Parts)
             ? (Line.split(':').first + ": " + Parts[0]).str()
             : Line.split(": '").first.str();
}

static void judge(ArrayRef<Program> Programs, ArrayRef<size_t> Chosen,
                  Selector Select, MutableArrayRef<Verdict> Verdicts) {
  // Only our own code has to verify.
  *static_cast<cl::opt<cl::boolOrDefault> *>(
      cl::getRegisteredOptions().lookup("verify-machineinstrs")) =
      Select == Selector::Quadrille ? cl::boolOrDefault::BOU_TRUE
                                    : cl::boolOrDefault::BOU_FALSE;
  runIsolated(
      Chosen.size(), {/*SecondsPerJob=*/10},
      [&](uint64_t I) { return compile(Programs[Chosen[I]], Select); },
      [&](uint64_t I, const JobResult &Result) {
        Verdicts[Chosen[I]] = {Result.Crashed        ? Outcome::Crashed
                               : Result.Text.empty() ? Outcome::Compiled
                                                     : Outcome::GaveUp,
                               Result.Text};
        return true;
      });
}

static void save(const Program &P, StringRef Reason) {
  std::string Name = P.Name;
  std::replace_if(
      Name.begin(), Name.end(), [](char C) { return C == '/' || C == ':'; },
      '_');
  std::error_code Error = sys::fs::create_directories(SaveTo);
  raw_fd_ostream OS(SaveTo + "/" + Name + ".ll", Error);
  if (Error)
    reportFatalUsageError(Twine("cannot write to ") + SaveTo + ": " +
                          Error.message());
  OS << "; " << P.flags() << "\n; " << Reason.split('\n').first << "\n"
     << P.BuildIR();
}

static bool measure(StringRef Source, std::vector<Program> All) {
  std::vector<Program> Programs;
  Regex Wanted(Only);
  size_t Matched = 0;
  for (Program &P : All)
    if (Wanted.match(P.Name) && Matched++ % std::max(1U, unsigned(Every)) == 0)
      Programs.push_back(std::move(P));

  std::vector<Verdict> Ours(Programs.size()), DAG = Ours, Stock = Ours;
  auto Chosen = to_vector(seq(Programs.size()));
  judge(Programs, Chosen, Selector::SelectionDAG, DAG);
  erase_if(Chosen, [&](size_t I) { return DAG[I].Kind != Outcome::Compiled; });
  size_t Total = Chosen.size();
  judge(Programs, Chosen, Selector::Quadrille, Ours);
  if (!CountStock)
    erase_if(Chosen,
             [&](size_t I) { return Ours[I].Kind == Outcome::Compiled; });
  judge(Programs, Chosen, Selector::StockGlobalISel, Stock);

  std::map<std::string, std::vector<size_t>> Kinds;
  size_t Regressions = 0;
  for (size_t I : Chosen) {
    if (Ours[I].Kind == Outcome::Compiled)
      continue;
    bool IsRegression = Stock[I].Kind == Outcome::Compiled;
    Regressions += IsRegression;
    Kinds[formatv("{0}{1}{2}",
                  Ours[I].Kind == Outcome::Crashed ? "crash: " : "",
                  generalize(Ours[I].Reason),
                  IsRegression ? " (stock compiles it)" : "")]
        .push_back(I);
    if (!SaveTo.empty())
      save(Programs[I], Ours[I].Reason);
  }

  auto Count = [&](ArrayRef<Verdict> Verdicts, Outcome Kind) -> size_t {
    return count_if(Chosen, [&](size_t I) { return Verdicts[I].Kind == Kind; });
  };
  auto Summarize = [&](StringRef Who, ArrayRef<Verdict> Verdicts) {
    size_t GaveUp = Count(Verdicts, Outcome::GaveUp),
           Crashed = Count(Verdicts, Outcome::Crashed);
    double Share = double(Total - GaveUp - Crashed) / Total;
    outs() << formatv(
        "{0}: {1} compiles {2:P} of {3}; {4} fall back, {5} crash\n", Source,
        Who, Share, Total, GaveUp, Crashed);
    return Share >= RequiredShare && !Crashed;
  };
  bool Passed = Summarize("Quadrille", Ours) && !Regressions;
  if (CountStock)
    Summarize("stock GlobalISel", Stock);
  for (const auto &[Kind, Members] : Kinds)
    outs() << formatv("{0,6} {1}, as in {2}\n", Members.size(), Kind,
                      Programs[Members.front()].Name);
  return Passed;
}

int main(int Argc, char **Argv) {
  cl::HideUnrelatedOptions(Category);
  cl::ParseCommandLineOptions(
      Argc, Argv, "Counts the programs that Quadrille cannot compile\n");
  if (!Sweep && !Intrinsics && !Shaders && !PixelShaders && !Stress)
    reportFatalUsageError(
        "give -sweep, -intrinsics, -shaders, -pixel-shaders or -stress");
  // Children then start with LLVM's tables and ours built.
  Compiler({}).compile("define amdgpu_ps void @f() { ret void }");

  bool Passed = true;
  if (Sweep)
    Passed &= measure("sweep", listSweepPrograms(Seed, listOperationSweep()));
  if (Intrinsics)
    Passed &=
        measure("intrinsics", listSweepPrograms(Seed, listIntrinsicSweep()));
  if (Shaders)
    Passed &= measure("shaders", listShaders(Seed, Shaders, /*Modern=*/true));
  if (PixelShaders)
    Passed &= measure("pixel shaders",
                      listShaders(Seed, PixelShaders, /*Modern=*/false));
  if (Stress)
    Passed &= measure("llvm-stress", listStressPrograms(Seed, Stress));
  return !Passed;
}

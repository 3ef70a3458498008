//===- Scaling.cpp - How the time and memory of our passes grow -----------===//
//
//   quadrille-scaling [-size=2000] [-cold] [shape...]
//
// Compiles each shape at a tenth of the size and at the size, in turns, so that
// a change in the machine's load affects both alike.
//
//===----------------------------------------------------------------------===//

#include "HeapMeter.h"
#include "Probes.h"
#include "quadrille/Harness/Compiler.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FormatVariadic.h"
#include <cmath>

using namespace llvm;
using namespace quadrille;

static cl::list<std::string> Chosen(cl::Positional, cl::desc("[shape...]"));
static cl::opt<unsigned> Size("size", cl::init(2000),
                              cl::desc("The larger size"));
static cl::opt<unsigned> Rounds("rounds", cl::init(9),
                                cl::desc("Keep the best of this many"));

static cl::opt<bool> Cold("cold",
                          cl::desc("Empty the caches before each pass"));

namespace {

/// Open is repeated for each unit, and then Close in reverse. In them, {0} is
/// the unit's number and {1} the next one; %x{0} flows through all units.
struct Shape {
  const char *Name, *Open, *Close;
};

struct Cost {
  double Milliseconds = HUGE_VAL, Kilobytes = HUGE_VAL;
};

} // namespace

static constexpr Shape Shapes[] = {
    {"instructions",
     "%x{1} = call float @llvm.fma(float %x{0}, float %x{0}, float 3.0)", ""},
    {"blocks",
     "br label %if{0}\nif{0}:\n%c{0} = fcmp olt float %x{0}, {0}.0\n"
     "br i1 %c{0}, label %then{0}, label %join{0}\nthen{0}:\n"
     "%t{0} = call float @sample(float %x{0})\nbr label %join{0}\njoin{0}:\n"
     "%x{1} = phi float [ %x{0}, %if{0} ], [ %t{0}, %then{0} ]",
     ""},
    {"demotes",
     "%c{0} = fcmp olt float %x{0}, {0}.0\ncall void "
     "@llvm.amdgcn.wqm.demote(i1 %c{0})\n"
     "%x{1} = call float @sample(float %x{0})",
     ""},
    {"samples",
     "%c{0} = fadd float %x0, {0}.0\n%t{0} = call float @sample(float %c{0})\n"
     "%x{1} = fadd float %x{0}, %t{0}",
     ""},
    {"nested-branches",
     "%x{1} = call float @sample(float %x{0})\n%c{0} = fcmp olt float %x{1}, "
     "{0}.0\n"
     "br i1 %c{0}, label %then{0}, label %join{0}\nthen{0}:",
     "br label %join{0}\njoin{0}:\nstore volatile i32 {0}, ptr addrspace(1) "
     "null"},
    {"nested-loops",
     "br label %loop{0}\nloop{0}:\n%x{1} = call float @sample(float %x{0})",
     "%v{0} = load volatile i32, ptr addrspace(5) null\n%c{0} = icmp eq i32 "
     "%v{0}, 0\n"
     "br i1 %c{0}, label %loop{0}, label %exit{0}\nexit{0}:"}};

static std::string writeShader(const Shape &S, unsigned Units) {
  std::string Body;
  for (unsigned I = 0; I != Units; ++I)
    Body += formatv(/*Validate=*/false, S.Open, I, I + 1).str() + "\n";
  Body += formatv("%last = call float @sample(float %x{0})\n"
                  "store volatile float %last, ptr addrspace(1) null\n",
                  Units);
  for (unsigned I = Units; I--;)
    Body += formatv(/*Validate=*/false, S.Close, I).str() + "\n";

  std::string IR = "define amdgpu_ps void @f(<8 x i32> inreg %image, <4 x i32> "
                   "inreg %sampler, "
                   "float %x0) {\n";
  StringRef Rest = Body;
  for (; Rest.contains("@sample(");
       Rest = Rest.split("@sample(").second.split(')').second)
    IR +=
        formatv("{0}@llvm.amdgcn.image.sample.1d(i32 1, {1}, <8 x i32> %image, "
                "<4 x i32> %sampler, i1 false, i32 0, i32 0)",
                Rest.split("@sample(").first,
                Rest.split("@sample(").second.split(')').first);
  return IR + Rest.str() + "ret void\n}\n";
}

/// Otherwise a pass finds a small function in the cache, where the pass before
/// left it, and a large one not.
static void emptyCaches() {
  static constexpr size_t MoreThanAnyCache = 256 << 20, LineSize = 64;
  static std::vector<char> Filler(MoreThanAnyCache);
  for (size_t I = 0; I < Filler.size(); I += LineSize)
    ++Filler[I];
}

int main(int Argc, char **Argv) {
  cl::ParseCommandLineOptions(Argc, Argv, "Measures how our passes scale\n");
  StringMap<Cost> *Best = nullptr;
  double Start = 0;
  Probes Meters(quadrilleSpans(), [&](const Span &S, bool AtEnd) {
    double Elapsed = millisecondsNow() - Start, Peak = takeHeapPeak() / 1024.0;
    if (Cost &C = (*Best)[S.Name]; AtEnd) {
      C = {std::min(C.Milliseconds, Elapsed), std::min(C.Kilobytes, Peak)};
    } else if (Cold) {
      emptyCaches();
      takeHeapPeak();
    }
    Start = millisecondsNow();
  });
  Compiler C({});

  outs() << formatv("{0,-16}{1,-28}{2,10}{3,10}{4,7}{5,10}{6,10}{7,7}\n",
                    "shape", "pass", "small ms", "large ms", "ratio",
                    "small KB", "large KB", "ratio");
  for (const Shape &S : Shapes) {
    if (!Chosen.empty() && !is_contained(Chosen, S.Name))
      continue;
    auto Measure = [&](unsigned Units, StringMap<Cost> &Into) {
      Best = &Into;
      if (std::string Errors = C.compile(writeShader(S, Units)).Errors;
          !Errors.empty())
        reportFatalInternalError(Twine(Errors));
    };
    StringMap<Cost> Small, Large;
    for (unsigned Round = 0; Round != Rounds; ++Round) {
      Measure(Size / 10, Small);
      Measure(Size, Large);
    }
    for (const Span &Pass : quadrilleSpans()) {
      Cost A = Small[Pass.Name], B = Large[Pass.Name];
      outs() << formatv("{0,-16}{1,-28}{2,10:F2}{3,10:F2}{4,7:F1}{5,10:F0}{6,"
                        "10:F0}{7,7:F1}\n",
                        S.Name, Pass.Name, A.Milliseconds, B.Milliseconds,
                        B.Milliseconds / A.Milliseconds, A.Kilobytes,
                        B.Kilobytes, B.Kilobytes / A.Kilobytes);
    }
    outs().flush();
  }
}

//===- Soak.cpp - Many threads, and many compilations ---------------------===//
//
//   quadrille-soak shaders/*.ll
//
// Fails if eight threads at once make other bytes than one does, or if the heap
// grows over a thousand compilations.
//
//===----------------------------------------------------------------------===//

#include "quadrille/Harness/Compiler.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Process.h"
#include <future>

using namespace llvm;
using namespace quadrille;

static cl::list<std::string> Files(cl::Positional, cl::OneOrMore,
                                   cl::desc("<IR files>"));
static cl::opt<std::string> Processor("cpu", cl::init("gfx1030"),
                                      cl::desc("The processor"));

static constexpr unsigned NumThreads = 8, NumCompilations = 1000;
/// The allocator's own caches account for this much.
static constexpr int64_t AllowedGrowth = 256 << 10;

static std::vector<std::string> compileAll(const Compiler &C,
                                           ArrayRef<std::string> Sources) {
  std::vector<std::string> Objects;
  for (const std::string &Source : Sources) {
    CompileResult Result = C.compile(Source, CodeGenFileType::ObjectFile);
    if (!Result.Errors.empty())
      reportFatalUsageError(StringRef(Result.Errors));
    Objects.push_back(std::move(Result.Output));
  }
  return Objects;
}

int main(int Argc, char **Argv) {
  cl::ParseCommandLineOptions(Argc, Argv, "Checks threads and memory\n");
  std::vector<std::string> Sources;
  for (const std::string &File : Files)
    Sources.emplace_back(
        ExitOnError(File + ": ")(errorOrToExpected(MemoryBuffer::getFile(File)))
            ->getBuffer());

  Compiler Serial({Processor});
  std::vector<std::string> Expected = compileAll(Serial, Sources);
  int64_t Before = sys::Process::GetMallocUsage();
  for (unsigned I = 0; I != NumCompilations; ++I)
    compileAll(Serial, Sources[I % Sources.size()]);
  int64_t Growth = sys::Process::GetMallocUsage() - Before;
  outs() << formatv("{0} compilations grow the heap by {1} bytes\n",
                    NumCompilations, Growth);

  std::future<bool> Agrees[NumThreads];
  for (std::future<bool> &Thread : Agrees)
    Thread = std::async(std::launch::async, [&] {
      return compileAll(Compiler({Processor}), Sources) == Expected;
    });
  unsigned Same =
      count_if(Agrees, [](std::future<bool> &Thread) { return Thread.get(); });
  outs() << formatv("{0} of {1} threads make the same bytes\n", Same,
                    NumThreads);
  return Same != NumThreads || Growth > AllowedGrowth;
}

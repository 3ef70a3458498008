//===- Main.cpp - Run a program with Quadrille in its LLVM ----------------===//
//
//   quadrille-exec --save=shaders ./game --level 3
//
//===----------------------------------------------------------------------===//

#include "Flags.h"
#include "Protocol.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/raw_ostream.h"
#include <csignal>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace llvm;
using namespace quadrille;

/// As env and timeout have them.
enum Status {
  OwnFailure = 125,
  CannotRun = 126,
  NotFound = 127,
  Signalled = 128
};

static cl::OptionCategory Category("quadrille-exec options");
static cl::opt<std::string>
    SaveDirectory("save", cl::cat(Category), cl::value_desc("directory"),
                  cl::desc("Keep the IR of each module that is compiled"));

static raw_ostream &say() { return errs() << "quadrille-exec: "; }

static void require(std::error_code Failure, const Twine &Path) {
  if (!Failure)
    return;
  say() << Path << ": " << Failure.message() << "\n";
  std::exit(OwnFailure);
}

/// Returns how many of \p Arguments are ours, with the name of this command.
static size_t parseOptions(ArrayRef<char *> Arguments) {
  size_t Count = 1;
  while (Count < Arguments.size() && Arguments[Count][0] == '-') {
    StringRef Option = Arguments[Count++];
    if (Option == "--")
      break;
    Count +=
        Option.ltrim('-') == SaveDirectory.ArgStr && Count < Arguments.size();
  }
  cl::HideUnrelatedOptions({&Category, cl::getRegisteredOptions()
                                           .lookup("quadrille-disable")
                                           ->Categories.front()});
  if (!cl::ParseCommandLineOptions(
          Count, Arguments.data(),
          "quadrille-exec [options] PROGRAM [ARGUMENT...]\n\n"
          "  Runs an unmodified program with GlobalISel and Quadrille on for "
          "AMDGPU, if it uses the shared LLVM " LLVM_VERSION_STRING ".\n",
          &errs()))
    std::exit(OwnFailure);
  if (Count == Arguments.size()) {
    errs() << "usage: quadrille-exec [options] PROGRAM [ARGUMENT...]\n";
    std::exit(OwnFailure);
  }
  return Count;
}

static std::string findLibrary(const char *Command, StringRef Name) {
  SmallString<256> Path(
      sys::fs::getMainExecutable(Command, reinterpret_cast<void *>(&say)));
  sys::path::append(Path, "../../lib", Name);
  sys::path::remove_dots(Path, /*remove_dot_dot=*/true);
  require(sys::fs::access(Path, sys::fs::AccessMode::Exist), Path);
  return Path.str().str();
}

static void setVariable(const char *Name, const Twine &Value) {
  setenv(Name, Value.str().c_str(), /*overwrite=*/true);
}

static void passOnFlags(ArrayRef<char *> Options) {
  SmallVector<std::string> Flags;
  for (StringRef Option : Options)
    if (Option.ltrim('-').starts_with("quadrille-"))
      Flags.push_back(Option.str());
  if (!SaveDirectory.empty()) {
    // The program may change its directory.
    SmallString<256> Path(SaveDirectory);
    require(sys::fs::make_absolute(Path), Path);
    require(sys::fs::create_directories(Path), Path);
    Flags.push_back(("-quadrille-save=" + Path).str());
  }
  if (any_of(Flags, [](StringRef Flag) { return Flag.contains('\n'); }))
    require(std::make_error_code(std::errc::invalid_argument),
            "a line break in an option");
  setVariable(exec::FlagsVariable, join(Flags, "\n"));
}

static void preload(std::string Shim, StringRef Scratch) {
  // The loader splits its list at these.
  if (StringRef(Shim).find_first_of(" :") != StringRef::npos) {
    std::string Link = (Scratch + "/shim.so").str();
    require(sys::fs::create_link(Shim, Link), Link);
    Shim = Link;
  }
  StringRef Others = std::getenv("LD_PRELOAD");
  setVariable("LD_PRELOAD",
              Others.empty() ? Shim : (Others + ":" + Shim).str());
}

static pid_t Child;

/// Returns the status that a shell would give.
static int run(char **Command) {
  if (int Failure = posix_spawnp(&Child, Command[0], nullptr, nullptr, Command,
                                 environ)) {
    say() << Command[0] << ": " << std::strerror(Failure) << "\n";
    return Failure == ENOENT ? NotFound : CannotRun;
  }
  // A terminal sends the first two to the program as well. The report follows.
  for (int Signal : {SIGINT, SIGQUIT})
    std::signal(Signal, SIG_IGN);
  for (int Signal : {SIGTERM, SIGHUP})
    std::signal(Signal, [](int Caught) { kill(Child, Caught); });
  int Result = 0;
  waitpid(Child, &Result, 0);
  return WIFSIGNALED(Result) ? Signalled + WTERMSIG(Result)
                             : WEXITSTATUS(Result);
}

/// The likeliest first.
static constexpr std::pair<exec::Event, StringLiteral> Reasons[] = {
    {exec::PluginFailed,
     "the plugin could not start, or another copy of it was there"},
    {exec::OtherVersion,
     "the program has another version of LLVM than " LLVM_VERSION_STRING},
    {exec::Mesa, "Mesa did not compile with LLVM. Its default is ACO; for "
                 "radeonsi, set AMD_DEBUG=usellvm"},
    {exec::Started, "the program set up LLVM's AMDGPU target, but generated no "
                    "code with it, or turned GlobalISel off"},
    {exec::StaticLLVM,
     "the program has a static LLVM, so it has to link Quadrille"},
    {exec::UnusedLLVM, "the program loaded LLVM, but did not call "
                       "LLVMInitializeAMDGPUTarget, or did so through dlsym"}};

static void report(StringRef Events) {
  size_t Compiled = Events.count(exec::Compiled),
         FellBack = Events.count(exec::FellBack);
  say() << formatv(
      "Quadrille compiled {0} function{1}, and {2} fell back to SelectionDAG\n",
      Compiled, Compiled == 1 ? "" : "s", FellBack);
  bool HasActed = Compiled || FellBack;
  for (auto [Event, Reason] : Reasons)
    if (Events.contains(Event) && (!HasActed || Event == exec::OtherVersion)) {
      say() << (HasActed ? "in part, " : "it could not act: ") << Reason
            << "\n";
      return;
    }
  if (!HasActed)
    say() << "it could not act: no shared LLVM was seen. The program has none, "
             "is static itself, or cleared its environment\n";
}

int main(int Argc, char **Argv) {
  ArrayRef<char *> Arguments(Argv, Argc);
  size_t Own = parseOptions(Arguments);
  passOnFlags(Arguments.slice(1, Own - 1));
  setVariable(exec::PluginVariable, findLibrary(Argv[0], "Quadrille.so"));
  std::string Shim = findLibrary(Argv[0], "QuadrilleShim.so");
  // Mesa's key knows nothing of Quadrille.
  setVariable("MESA_SHADER_CACHE_DISABLE", "true");

  SmallString<256> Scratch;
  require(sys::fs::createUniqueDirectory("quadrille-exec", Scratch),
          "a temporary folder");
  std::string Log = (Scratch + "/events").str();
  setVariable(exec::LogVariable, Log);
  preload(Shim, Scratch);

  int Result = run(Argv + Own);
  if (auto Events = MemoryBuffer::getFile(Log); Child)
    report(Events ? (*Events)->getBuffer() : "");
  require(sys::fs::remove_directories(Scratch), Scratch);
  return Result;
}

//===- Main.cpp - Run a program with Quadrille in its LLVM ----------------===//
//
//   quadrille-exec --save=shaders ./game --level 3
//
//===----------------------------------------------------------------------===//

#include "Flags.h"
#include "Protocol.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/StringSaver.h"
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

/// The program may change its directory.
static std::string makeAbsolute(StringRef Given) {
  SmallString<256> Path(Given);
  require(sys::fs::make_absolute(Path), Path);
  return Path.str().str();
}

static void passOnFlags(ArrayRef<char *> Given) {
  BumpPtrAllocator Memory;
  StringSaver Saver(Memory);
  SmallVector<const char *> Options;
  cl::TokenizeGNUCommandLine(std::getenv(exec::FlagsVariable), Saver, Options);
  append_range(Options, Given);

  std::string Flags;
  auto Add = [&](const Twine &Flag) {
    raw_string_ostream OS(Flags);
    sys::printArg(OS << ' ', Flag.str(), /*Quote=*/true);
  };
  for (size_t I = 0; I != Options.size(); ++I) {
    auto [Name, Value] = StringRef(Options[I]).ltrim('-').split('=');
    if (Name == SaveDirectory.ArgStr)
      I += !StringRef(Options[I]).contains('=');
    else if (!Value.empty() &&
             (Name == "quadrille-save" || Name == "quadrille-wqm-dot"))
      Add("-" + Name + "=" + makeAbsolute(Value));
    else if (!Name.empty())
      Add(Options[I]);
  }
  if (!SaveDirectory.empty()) {
    require(sys::fs::create_directories(SaveDirectory), SaveDirectory);
    Add("-quadrille-save=" + makeAbsolute(SaveDirectory));
  }
  setVariable(exec::FlagsVariable, Flags);
}

/// Adds \p Item to a list with colons in the environment.
static void extendVariable(const char *Name, const Twine &Item) {
  StringRef Others = std::getenv(Name);
  setVariable(Name, Others + (Others.empty() ? "" : ":") + Item);
}

/// The loader splits its list at these.
static bool canPreload(StringRef Path) {
  return Path.find_first_of(" :") == StringRef::npos;
}

static void preload(const std::string &Shim, StringRef Scratch) {
  std::string Link = (Scratch + "/shim.so").str();
  require(sys::fs::create_link(Shim, Link), Link);
  if (!canPreload(Shim) && !canPreload(Link))
    say() << "the loader cannot preload from a path with a space or a colon; "
             "set TMPDIR to one that has none\n";
  extendVariable("LD_PRELOAD", canPreload(Shim) ? Shim : Link);
  // Or a program with a shared AddressSanitizer would refuse to start.
  extendVariable("ASAN_OPTIONS", "verify_asan_link_order=0");
}

static pid_t Child;

/// Returns the status that a shell would give.
static int run(char **Command) {
  // While this is ignored, a child leaves no status.
  std::signal(SIGCHLD, SIG_DFL);
  if (int Failure = posix_spawnp(&Child, Command[0], nullptr, nullptr, Command,
                                 environ)) {
    say() << Command[0] << ": " << std::strerror(Failure) << "\n";
    return Failure == ENOENT ? NotFound : CannotRun;
  }
  // The report follows the program's end, whatever causes that.
  struct sigaction Forward = {};
  Forward.sa_flags = SA_SIGINFO | SA_RESTART;
  Forward.sa_sigaction = [](int Signal, siginfo_t *Sender, void *) {
    // A terminal has sent its keys to the program as well.
    if (Sender->si_code != SI_KERNEL || Signal == SIGHUP)
      kill(Child, Signal);
  };
  for (int Signal : {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2})
    sigaction(Signal, &Forward, nullptr);
  int Result = 0;
  if (waitpid(Child, &Result, 0) < 0)
    require(errnoAsErrorCode(), Command[0]);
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
  Scratch = makeAbsolute(Scratch);
  std::string Log = (Scratch + "/events").str();
  setVariable(exec::LogVariable, Log);
  preload(Shim, Scratch);

  int Result = run(Argv + Own);
  if (auto Events = MemoryBuffer::getFile(Log); Child)
    report(Events ? (*Events)->getBuffer() : "");
  require(sys::fs::remove_directories(Scratch), Scratch);
  return Result;
}

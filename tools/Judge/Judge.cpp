//===- Judge.cpp - Compile a module, and check its code -------------------===//

#include "quadrille/Judge/Judge.h"
#include "Oversize.h"
#include "quadrille/Target/Versions.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/DiagnosticPrinter.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Verifier.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/Target/TargetMachine.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;
using namespace quadrille;
using namespace quadrille::judge;

StringRef judge::nameOf(Selector Select) {
  static constexpr StringLiteral Names[] = {"quadrille", "stock", "dag"};
  return Names[unsigned(Select)];
}

std::string judge::quoteForShell(StringRef Word) {
  if (!Word.empty() && all_of(Word, [](char C) {
        return isAlnum(C) || StringRef("+,-./=_").contains(C);
      }))
    return Word.str();
  return "'" + join(to_vector(split(Word, '\'')), "'\\''") + "'";
}

std::string Job::commandLine() const {
  SmallVector<std::string> Words = {"-mcpu=" + Processor};
  auto Add = [&](bool Differs, const Twine &Word) {
    if (Differs)
      Words.push_back(Word.str());
  };
  const check::CheckOptions Usual;
  Add(!Features.empty(), "-mattr=" + Features);
  Add(true, "-O" + Twine(int(OptLevel)));
  Add(Select != Selector::Quadrille, "-selector=" + nameOf(Select));
  Add(Callees.has_value(),
      "-callee-selector=" + nameOf(Callees.value_or(Select)));
  Add(!Function.empty(), "-function=" + Function);
  Add(true, "-seed=" + Twine(Check.Seed));
  Add(Check.Runs != Usual.Runs, "-runs=" + Twine(Check.Runs));
  Add(Check.StepBudget != Usual.StepBudget,
      "-steps=" + Twine(Check.StepBudget));
  return join(map_range(Words, quoteForShell), " ");
}

static const Target &getAMDGPU() {
  static const Target *AMDGPU = [] {
    LLVMInitializeAMDGPUTargetInfo();
    LLVMInitializeAMDGPUTarget();
    LLVMInitializeAMDGPUTargetMC();
    LLVMInitializeAMDGPUAsmPrinter();
    LLVMInitializeAMDGPUAsmParser();
    std::string Error;
    return TargetRegistry::lookupTarget(Triple("amdgcn"), Error);
  }();
  return *AMDGPU;
}

/// LLVM only warns of a name that it does not know.
static Error checkNames(const Job &Task) {
  static const std::unique_ptr<MCSubtargetInfo> Any(
      getAMDGPU().createMCSubtargetInfo(Triple("amdgcn"), "", ""));
  if (!Any->isCPUStringValid(Task.Processor))
    return createStringError("unknown processor '" + Task.Processor + "'");
  for (StringRef Feature : split(Task.Features, ',')) {
    StringRef Name = Feature.ltrim("+-");
    if (!Feature.empty() && none_of(Any->getAllProcessorFeatures(),
                                    [&](const SubtargetFeatureKV &Known) {
                                      return Name == nameOf(Known);
                                    }))
      return createStringError("unknown feature '" + Name + "'");
    if (!Feature.empty() && Feature.size() != Name.size() + 1)
      return createStringError("the feature '" + Name +
                               "' needs one + or - ahead of it");
  }
  return Error::success();
}

/// HSA takes no shaders, and PAL crashes on whole-wave functions and on some
/// plain ones.
static StringRef systemFor(const Module &M) {
  StringRef System = "amdhsa";
  for (const Function &F : M) {
    CallingConv::ID Convention = F.getCallingConv();
    if (Convention == CallingConv::AMDGPU_Gfx_WholeWave)
      return "mesa3d";
    if (Convention == CallingConv::AMDGPU_Gfx ||
        (!isCallableCC(Convention) && !F.hasKernelCallingConv()))
      System = "amdpal";
  }
  return System;
}

/// Making a machine, and its tables of registers, takes as long as compiling a
/// small function.
static TargetMachine &getMachine(const Triple &System, const Job &Task) {
  using Key =
      std::tuple<std::string, std::string, std::string, CodeGenOptLevel>;
  static thread_local std::map<Key, std::unique_ptr<TargetMachine>> Machines;
  std::unique_ptr<TargetMachine> &TM =
      Machines[{System.str(), Task.Processor, Task.Features, Task.OptLevel}];
  if (!TM)
    TM.reset(getAMDGPU().createTargetMachine(
        System, Task.Processor, Task.Features, {}, {}, {}, Task.OptLevel));
  return *TM;
}

Expected<TargetMachine *> judge::prepare(Module &M, const Job &Task) {
  if (Error Unknown = checkNames(Task))
    return Unknown;
  if (M.getTargetTriple().empty())
    M.setTargetTriple(Triple("amdgcn", "amd", systemFor(M)));
  if (!M.getTargetTriple().isAMDGCN())
    return createStringError("the module is for " + M.getTargetTriple().str() +
                             ", not for amdgcn");

  TargetMachine *TM = &getMachine(M.getTargetTriple(), Task);
  M.setDataLayout(TM->createDataLayout());
  std::string Complaints;
  if (raw_string_ostream OS(Complaints); verifyModule(M, &OS))
    return createStringError("invalid IR: " + StringRef(Complaints).rtrim());
  return TM;
}

namespace {

/// Keeps the first error. A fallback is one, since it hides the selector's
/// code.
class FirstError : public DiagnosticHandler {
public:
  explicit FirstError(std::string &Message) : Message(Message) {}

  bool handleDiagnostics(const DiagnosticInfo &Info) override {
    const auto *Remark = dyn_cast<DiagnosticInfoOptimizationBase>(&Info);
    // LLVM prints those that were asked for.
    if (Remark && !isFromGlobalISel(Remark->getPassName()))
      return false;
    if (!Message.empty())
      return true;
    if (Remark && Remark->isMissed()) {
      Message = "GlobalISel gave up: " + Remark->getMsg();
    } else if (Info.getSeverity() == DS_Error ||
               Info.getKind() == DK_ISelFallback) {
      raw_string_ostream OS(Message);
      DiagnosticPrinterRawOStream Printer(OS);
      Info.print(Printer);
    }
    return true;
  }
  bool isMissedOptRemarkEnabled(StringRef Pass) const override {
    return isFromGlobalISel(Pass) ||
           DiagnosticHandler::isMissedOptRemarkEnabled(Pass);
  }

private:
  static bool isFromGlobalISel(StringRef Pass) {
    return Pass.starts_with("gisel-");
  }

  std::string &Message;
};

} // namespace

static Expected<std::string> emitObject(Module &M, TargetMachine &TM,
                                        Selector Select,
                                        const Options &Chosen) {
  // A handle that has gone restores this only as the next pipeline is built.
  TM.setGlobalISel(Select != Selector::DAG);
  TM.setGlobalISelAbort(GlobalISelAbortMode::DisableWithDiag);
  Handle Enabled =
      Select == Selector::Quadrille ? enable(TM, Chosen) : Handle();

  std::string Message;
  LLVMContext &Context = M.getContext();
  Context.setDiagnosticHandler(std::make_unique<FirstError>(Message));
  SmallString<0> Object;
  raw_svector_ostream OS(Object);
  {
    legacy::PassManager Passes;
    if (TM.addPassesToEmitFile(Passes, OS, nullptr,
                               CodeGenFileType::ObjectFile))
      Message = "the target cannot write an object file";
    else
      Passes.run(M);
  }
  Context.setDiagnosticHandler(std::make_unique<DiagnosticHandler>());
  if (!Message.empty())
    return createStringError(StringRef(Message).rtrim());
  return std::string(Object);
}

Expected<std::string> judge::compile(const Module &M, TargetMachine &TM,
                                     Selector Select, const Options &Chosen) {
  return emitObject(*CloneModule(M), TM, Select, Chosen);
}

/// The functions of \p M that something refers to, or else all the rest, with
/// declarations of what the other part defines.
static std::unique_ptr<Module> clonePart(const Module &M, bool Callees) {
  ValueToValueMapTy Copies;
  std::unique_ptr<Module> Part =
      CloneModule(M, Copies, [&](const GlobalValue *Global) {
        return Callees == (isa<Function>(Global) && !Global->use_empty());
      });
  for (GlobalValue &Global : Part->global_values())
    if (Global.hasLocalLinkage())
      Global.setLinkage(GlobalValue::ExternalLinkage);
  return Part;
}

static Expected<SmallVector<std::string, 2>>
compileParts(const Module &M, TargetMachine &TM, const Job &Task) {
  SmallVector<std::string, 2> Objects(Task.Callees ? 2 : 1);
  for (auto [IsCallees, Object] : enumerate(Objects)) {
    std::unique_ptr<Module> Part =
        Task.Callees ? clonePart(M, IsCallees) : CloneModule(M);
    if (Error Failure =
            emitObject(*Part, TM, IsCallees ? *Task.Callees : Task.Select,
                       Task.Quadrille)
                .moveInto(Object))
      return Failure;
  }
  return Objects;
}

static bool isPixelShader(const GlobalValue &Global) {
  const auto *F = dyn_cast<Function>(&Global);
  return F && !F->isDeclaration() &&
         F->getCallingConv() == CallingConv::AMDGPU_PS;
}

/// An object for PAL has room for the inputs of only one pixel shader, so each
/// of several needs a module of its own. Null if \p F does not.
static std::unique_ptr<Module> cloneApart(const Function &F) {
  const Module &M = *F.getParent();
  if (M.getTargetTriple().getOS() != Triple::AMDPAL || !isPixelShader(F) ||
      count_if(M, isPixelShader) == 1)
    return nullptr;
  ValueToValueMapTy Copies;
  return CloneModule(M, Copies, [&](const GlobalValue *Global) {
    return Global == &F || !isPixelShader(*Global);
  });
}

Judgement judge::judge(Module &M, const Job &Task) {
  Expected<TargetMachine *> TM = prepare(M, Task);
  if (!TM)
    return {Status::BadInput, toString(TM.takeError()), {}};

  // The compiler may change or drop a local function, so its callers stand for
  // it.
  SmallVector<const Function *> Chosen;
  for (const Function &F : M)
    if (!F.isDeclarationForLinker() &&
        (Task.Function.empty() ? !F.hasLocalLinkage() || F.use_empty()
                               : F.getName() == Task.Function))
      Chosen.push_back(&F);
  if (Chosen.empty())
    return {Status::BadInput,
            "the module defines no function" +
                (Task.Function.empty() ? "" : " named '" + Task.Function + "'"),
            {}};

  if (Error Oversize = checkSizes(M))
    return {Status::NotJudged, toString(std::move(Oversize)), {}};

  Judgement All{Status::Right, {}, {}};
  SmallVector<std::string, 2> Shared;
  for (const Function *F : Chosen) {
    std::unique_ptr<Module> Apart = cloneApart(*F);
    if (Apart)
      F = &*find_if(*Apart, isPixelShader);
    SmallVector<std::string, 2> Own, &Objects = Apart ? Own : Shared;
    if (Objects.empty())
      if (Error Failure =
              compileParts(*F->getParent(), **TM, Task).moveInto(Objects))
        return {Status::NotJudged,
                "not compiled: " + toString(std::move(Failure)),
                {}};

    All.Functions.push_back(check::checkFunction(
        *F, to_vector_of<StringRef>(Objects), **TM, Task.Check));
    if (auto Result = Status(All.Functions.back().Result);
        All.Result != Status::Wrong && Result != Status::Right)
      All.Result = Result;
  }
  return All;
}

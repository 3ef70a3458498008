//===- Host.cpp - What the plugin does to its host ------------------------===//

#include "Host.h"
#include "Protocol.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/CodeGen/GlobalISel/InstructionSelect.h"
#include "llvm/CodeGen/MachineFunctionPass.h"
#include "llvm/CodeGen/TargetPassConfig.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/xxhash.h"
#include "llvm/Target/CGPassBuilderOption.h"
#include "llvm/Target/RegisterTargetPassConfigCallback.h"
#include "llvm/Target/TargetMachine.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;
using namespace quadrille;

namespace {

class SaveModule : public ModulePass {
public:
  static inline char ID;

  SaveModule(const TargetMachine &TM, std::string Directory)
      : ModulePass(ID), TM(TM), Directory(std::move(Directory)) {}

  StringRef getPassName() const override { return "Quadrille: save the IR"; }
  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.setPreservesAll();
  }
  bool runOnModule(Module &M) override;

private:
  std::string describe(const Module &M) const;

  const TargetMachine &TM;
  std::string Directory;
};

class RefuseFlag : public ImmutablePass {
public:
  static inline char ID;

  explicit RefuseFlag(std::string Flag)
      : ImmutablePass(ID), Flag(std::move(Flag)) {}

  StringRef getPassName() const override { return "Quadrille: refuse a flag"; }
  bool doInitialization(Module &M) override {
    M.getContext().emitError(Twine(exec::FlagsVariable) + " has '" + Flag +
                             "', an unknown flag or a bad value");
    return false;
  }

private:
  std::string Flag;
};

/// Tells the user that we ran.
class ReportFunction : public MachineFunctionPass {
public:
  static inline char ID;

  explicit ReportFunction(std::string Log)
      : MachineFunctionPass(ID), Log(std::move(Log)) {}

  StringRef getPassName() const override {
    return "Quadrille: report functions";
  }
  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.setPreservesAll();
    MachineFunctionPass::getAnalysisUsage(AU);
  }
  bool runOnMachineFunction(MachineFunction &MF) override;

private:
  std::string Log;
};

} // namespace

/// With what only the target machine knew, so that the file stands alone.
std::string SaveModule::describe(const Module &M) const {
  std::unique_ptr<Module> Copy = CloneModule(M);
  Copy->setTargetTriple(TM.getTargetTriple());
  for (Function &F : Copy->getFunctionDefs())
    for (auto [Name, Value] :
         {std::pair("target-cpu", TM.getTargetCPU()),
          std::pair("target-features", TM.getTargetFeatureString())})
      if (!F.hasFnAttribute(Name) && !Value.empty())
        F.addFnAttr(Name, Value);
  return formatv("{0}", *Copy);
}

bool SaveModule::runOnModule(Module &M) {
  // Named by its content, a module that is compiled again takes no more room.
  std::string Text = describe(M);
  std::string Path = formatv("{0}/{1:x-16}.ll", Directory,
                             xxh3_64bits(arrayRefFromStringRef(Text)));
  Error Failure = errorCodeToError(sys::fs::create_directories(Directory));
  if (!Failure)
    Failure = writeToOutput(Path, [&](raw_ostream &OS) {
      OS << Text;
      return Error::success();
    });
  if (Failure)
    M.getContext().diagnose(
        DiagnosticInfoGeneric("Quadrille cannot save to " + Directory + ": " +
                                  toString(std::move(Failure)),
                              DS_Warning));
  return false;
}

bool ReportFunction::runOnMachineFunction(MachineFunction &MF) {
  const Function &F = MF.getFunction();
  bool FellBack = MF.getProperties().hasFailedISel();
  if (!Log.empty())
    exec::note(Log.c_str(), FellBack ? exec::FellBack : exec::Compiled);
  if (!FellBack)
    OptimizationRemarkEmitter(&F, nullptr).emit([&] {
      return OptimizationRemark("quadrille", "compiled", &F)
             << "Quadrille compiled " << F.getName();
    });
  return false;
}

static void adaptPipeline(const HostOptions &Chosen, TargetMachine &TM,
                          PassManagerBase &Passes, TargetPassConfig &Config) {
  if (Chosen.TurnsOnGlobalISel) {
    TM.setGlobalISel(true);
    if (!getCGPassBuilderOption().EnableGlobalISelAbort)
      TM.setGlobalISelAbort(GlobalISelAbortMode::DisableWithDiag);
    Config.insertPass(&InstructionSelect::ID, new ReportFunction(Chosen.Log));
  }
  if (!Chosen.SaveDirectory.empty())
    Passes.add(new SaveModule(TM, Chosen.SaveDirectory));
  if (!Chosen.BadFlag.empty())
    Passes.add(new RefuseFlag(Chosen.BadFlag));
}

void quadrille::adaptHost(HostOptions (*GetOptions)()) {
  // Never destroyed: LLVM's list of callbacks may go first at exit.
  [[maybe_unused]] static const auto *Hook =
      new RegisterTargetPassConfigCallback([=](TargetMachine &TM,
                                               PassManagerBase &Passes,
                                               TargetPassConfig *Config) {
        if (TM.getTargetTriple().isAMDGCN())
          adaptPipeline(GetOptions(), TM, Passes, *Config);
      });
}

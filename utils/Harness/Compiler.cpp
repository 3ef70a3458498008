//===- Compiler.cpp - IR to machine code, in this process -----------------===//

#include "quadrille/Harness/Compiler.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/AsmParser/Parser.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/DiagnosticPrinter.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/IR/Module.h"

#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/TargetSelect.h"

using namespace llvm;
using namespace quadrille;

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

Compiler::Compiler(const CompilerConfig &Config) {
  TargetOptions Flags;
  Flags.MCOptions.AsmVerbose = true;
  TM.reset(getAMDGPU().createTargetMachine(Triple(Config.Triple),
                                           Config.Processor, Config.Features,
                                           Flags, {}, {}, Config.OptLevel));
  if (Config.Select == Selector::Quadrille) {
    Enabled = enable(*TM, Config.Quadrille);
  } else if (Config.Select == Selector::StockGlobalISel) {
    TM->setGlobalISel(true);
    TM->setGlobalISelAbort(GlobalISelAbortMode::DisableWithDiag);
  }
}

CompileResult Compiler::compile(StringRef IR, CodeGenFileType Kind) const {
  LLVMContext Context;
  SMDiagnostic Error;
  if (std::unique_ptr<Module> M = parseAssemblyString(IR, Error, Context))
    return compile(*M, Kind);
  CompileResult Result;
  raw_string_ostream OS(Result.Errors);
  Error.print("", OS);
  return Result;
}

namespace {

class Collector : public DiagnosticHandler {
public:
  explicit Collector(CompileResult &Result) : Result(Result) {}

  bool handleDiagnostics(const DiagnosticInfo &Info) override {
    const auto *Remark = dyn_cast<DiagnosticInfoOptimizationBase>(&Info);
    if (Remark && Remark->isEnabled() && !Remark->isPassed())
      (Remark->isAnalysis() ? Result.Summaries : Result.Errors) +=
          Remark->getMsg() + "\n";
    if (Info.getSeverity() == DS_Error || Info.getKind() == DK_ISelFallback) {
      raw_string_ostream OS(Result.Errors);
      DiagnosticPrinterRawOStream Printer(OS);
      Info.print(Printer);
      OS << "\n";
    }
    return true;
  }
  // Why GlobalISel fell back.
  bool isMissedOptRemarkEnabled(StringRef Pass) const override {
    return Pass.starts_with("gisel-");
  }
  bool isAnalysisRemarkEnabled(StringRef Pass) const override {
    return Pass == "quadrille-verify-wqm";
  }

private:
  CompileResult &Result;
};

} // namespace

struct Compiler::Pipeline {
  SmallString<0> Output;
  raw_svector_ostream OS{Output};
  legacy::PassManager Passes;
};

CompileResult Compiler::compile(Module &M, CodeGenFileType Kind) const {
  CompileResult Result;
  M.getContext().setDiagnosticHandler(std::make_unique<Collector>(Result));
  M.setTargetTriple(TM->getTargetTriple());
  M.setDataLayout(TM->createDataLayout());

  // LLVM 23 may define a kernel's descriptor twice in a pipeline that it
  // reuses.
  bool IsKept = Kind == CodeGenFileType::ObjectFile &&
                TM->getTargetTriple().getOS() != Triple::AMDHSA;
  std::shared_ptr<Pipeline> Own = IsKept ? ForObjects : nullptr;
  if (!Own) {
    Own = std::make_shared<Pipeline>();
    if (TM->addPassesToEmitFile(Own->Passes, Own->OS, nullptr, Kind))
      reportFatalInternalError("AMDGPU writes every kind of file");
  }
  Own->Passes.run(M);
  M.getContext().setDiagnosticHandler(std::make_unique<DiagnosticHandler>());
  Result.Output = Own->Output.str();
  Own->Output.clear();
  // An error may leave the object writer half way.
  if (IsKept)
    ForObjects = Result.Errors.empty() ? Own : nullptr;
  return Result;
}

std::vector<std::string> quadrille::findInstructions(StringRef Assembly,
                                                     StringRef Function) {
  StringRef Body = Assembly.split(("\n" + Function + ":").str())
                       .second.split("\n.Lfunc_end")
                       .first;
  std::vector<std::string> Instructions;
  for (StringRef Line : split(Body, '\n'))
    if (Line.consume_front("\t") && !Line.empty() && isLower(Line.front()))
      Instructions.push_back(Line.split(';').first.rtrim().str());
  return Instructions;
}

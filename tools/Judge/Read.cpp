//===- Read.cpp - Read a module as a user saved it ------------------------===//

#include "quadrille/Judge/Judge.h"
#include "llvm/IR/Module.h"
#include "llvm/IRReader/IRReader.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/SourceMgr.h"

using namespace llvm;
using namespace quadrille;

Expected<std::unique_ptr<Module>> judge::readModule(StringRef Path,
                                                    LLVMContext &Context) {
  auto File = MemoryBuffer::getFileOrSTDIN(Path);
  if (!File)
    return createStringError("Could not open input file: " +
                             File.getError().message());
  StringRef Bytes = (*File)->getBuffer();
  Bytes.consume_front("\xEF\xBB\xBF");
  SMDiagnostic Problem;
  if (std::unique_ptr<Module> M = parseIR(
          MemoryBufferRef(Bytes, Path), Problem, Context,
          ParserCallbacks([](StringRef Target, StringRef) {
            return Triple(Target.empty() ? "amdgcn" : Target).isAMDGCN()
                       ? std::optional(Triple("amdgcn").computeDataLayout())
                       : std::nullopt;
          })))
    return M;
  if (Problem.getLineNo() <= 0)
    return createStringError(Problem.getMessage());
  return createStringError("line " + Twine(Problem.getLineNo()) + ": " +
                           Problem.getMessage());
}

StringRef judge::findOtherProcessor(const Module &M, StringRef Processor) {
  for (const Function &F : M.getFunctionDefs())
    if (StringRef Own = F.getFnAttribute("target-cpu").getValueAsString();
        !Own.empty() && Own != Processor)
      return Own;
  return {};
}

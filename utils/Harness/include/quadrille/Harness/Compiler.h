//===- Compiler.h - IR to machine code, in this process ---------*- C++ -*-===//

#ifndef QUADRILLE_HARNESS_COMPILER_H
#define QUADRILLE_HARNESS_COMPILER_H

#include "quadrille/Pipeline/Pipeline.h"
#include "llvm/Target/TargetMachine.h"
#include <string>
#include <vector>

namespace quadrille {

enum class Selector { SelectionDAG, StockGlobalISel, Quadrille };

struct CompilerConfig {
  std::string Processor = "gfx1030";
  Selector Select = Selector::Quadrille;
  std::string Features = {};
  llvm::CodeGenOptLevel OptLevel = llvm::CodeGenOptLevel::Default;
  std::string Triple = "amdgcn-amd-amdpal";
  Options Quadrille = {};
};

struct CompileResult {
  /// Assembly text or an object file.
  std::string Output;
  /// One error to a line. A fallback from GlobalISel counts as one.
  std::string Errors;
  /// The WQM verifier's summaries, if it ran.
  std::string Summaries;
};

class Compiler {
public:
  explicit Compiler(const CompilerConfig &Config);

  CompileResult compile(
      llvm::StringRef IR,
      llvm::CodeGenFileType Kind = llvm::CodeGenFileType::AssemblyFile) const;
  CompileResult compile(llvm::Module &M, llvm::CodeGenFileType Kind) const;

  llvm::TargetMachine &machine() const { return *TM; }

private:
  std::unique_ptr<llvm::TargetMachine> TM;
  Handle Enabled;
  /// Kept between modules, as a driver should: to build one takes as long as a
  /// small shader does.
  struct Pipeline;
  mutable std::shared_ptr<Pipeline> ForObjects;
};

/// The instructions of \p Function in \p Assembly, without comments.
std::vector<std::string> findInstructions(llvm::StringRef Assembly,
                                          llvm::StringRef Function);

} // namespace quadrille

#endif // QUADRILLE_HARNESS_COMPILER_H

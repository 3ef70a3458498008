//===- Results.h - What quadrille-check prints ------------------*- C++ -*-===//

#ifndef QUADRILLE_TOOLS_QUADRILLE_CHECK_RESULTS_H
#define QUADRILLE_TOOLS_QUADRILLE_CHECK_RESULTS_H

#include "quadrille/Judge/Judge.h"
#include <array>

namespace quadrille::judge {

struct FunctionResult {
  check::Report Report;
  /// For wrong code: the command that shows it again, and whose fault it is.
  std::string Command = {}, Blame = {};
};

struct FileResult {
  std::string Path;
  Status Result;
  std::string Failure;
  std::vector<FunctionResult> Functions = {};

  /// For the way from a child process.
  std::string serialize() const;
  static FileResult deserialize(std::string Path, llvm::StringRef Text);
};

/// Prints the results in the order of the files, whichever comes first.
class Results {
public:
  /// With \p IsBatch, right files are only counted.
  Results(size_t Files, bool AsJSON, bool IsBatch)
      : Files(Files), AsJSON(AsJSON), IsBatch(IsBatch) {}

  void add(size_t Index, FileResult Result);
  /// Prints the counts, and returns the worst status.
  Status finish();

private:
  void print(const FileResult &File) const;

  std::vector<std::optional<FileResult>> Files;
  bool AsJSON, IsBatch;
  size_t Printed = 0, Done = 0;
  /// By status.
  std::array<size_t, 4> Counts = {};
};

} // namespace quadrille::judge

#endif // QUADRILLE_TOOLS_QUADRILLE_CHECK_RESULTS_H

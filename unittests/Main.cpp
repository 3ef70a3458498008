//===- Main.cpp - Run the tests with the machine verifier on --------------===//

#include "llvm/Support/CommandLine.h"
#include "gtest/gtest.h"

int main(int Argc, char **Argv) {
  testing::InitGoogleTest(&Argc, Argv);
  const char *Flags[] = {Argv[0], "-verify-machineinstrs"};
  llvm::cl::ParseCommandLineOptions(std::size(Flags), Flags);
  return RUN_ALL_TESTS();
}

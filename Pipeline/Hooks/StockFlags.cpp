//===- StockFlags.cpp - What LLVM's own flags ask for ---------------------===//

#include "Hooks.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;
using namespace quadrille;

template <typename T> static const cl::opt<T> *findFlag(StringRef Name) {
  return static_cast<cl::opt<T> *>(cl::getRegisteredOptions().lookup(Name));
}

StringRef quadrille::readStringFlag(StringRef Name) {
  const auto *Flag = findFlag<std::string>(Name);
  return Flag ? StringRef(*Flag) : "";
}

// getCGPassBuilderOption() reports these as true even for "=0".
static bool readSelectorFlag(StringRef Name, bool Default) {
  const auto *Flag = findFlag<cl::boolOrDefault>(Name);
  return !Flag || *Flag == cl::boolOrDefault::BOU_UNSET
             ? Default
             : *Flag == cl::boolOrDefault::BOU_TRUE;
}

bool quadrille::usesGlobalISel(const TargetMachine &TM) {
  return !readSelectorFlag("fast-isel", false) &&
         readSelectorFlag("global-isel", TM.Options.EnableGlobalISel);
}

bool quadrille::usesNewRegBankSelect() {
  const auto *Flag = findFlag<bool>("new-reg-bank-select");
  return Flag && *Flag;
}

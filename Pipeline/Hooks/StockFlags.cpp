//===- StockFlags.cpp - What LLVM's own flags ask for ---------------------===//

#include "Hooks.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/WithColor.h"
#include "llvm/Target/CGPassBuilderOption.h"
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

bool quadrille::usesGlobalISel(const TargetMachine &TM) {
  CGPassBuilderOption Flags = getCGPassBuilderOption();
  return !Flags.EnableFastISelOption.value_or(false) &&
         Flags.EnableGlobalISelOption.value_or(
             bool(TM.Options.EnableGlobalISel));
}

bool quadrille::usesNewRegBankSelect() {
  static std::once_flag Said;
  const auto *Flag = findFlag<bool>("new-reg-bank-select");
  if (!Flag || !*Flag)
    return false;
  warnOnce(Said, "Quadrille leaves register banks to -new-reg-bank-select");
  return true;
}

void quadrille::warnOnce(std::once_flag &Said, StringRef Message) {
  std::call_once(Said, [&] { WithColor::warning() << Message << "\n"; });
}

//===- Enable.cpp - Which target machines have Quadrille, and how ---------===//

#include "Hooks/Attachment.h"
#include "Hooks/Hooks.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;
using namespace quadrille;

Handle quadrille::enable(TargetMachine &TM, Options Chosen) {
  hookIntoLLVM();
  Handle Result;
  if (TM.getTargetTriple().isAMDGCN()) {
    interceptStockWQM();
    Result.Chosen = std::make_shared<const Options>(std::move(Chosen));
    attach(TM, Result.Chosen);
  }
  return Result;
}

bool quadrille::enableEverywhere(Options (*GetOptions)()) {
  return setDefaultOptions(GetOptions);
}

// Assembles a few instructions, and runs them on one wave.

#include "Snippet.h"
#include "Versions.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/MC/MCCodeEmitter.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCFixup.h"
#include "llvm/MC/MCObjectFileInfo.h"
#include "llvm/MC/MCParser/MCAsmParser.h"
#include "llvm/MC/MCParser/MCTargetAsmParser.h"
#include "llvm/MC/MCStreamer.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/TargetSelect.h"
#include "gtest/gtest.h"
#include <algorithm>
#include <numeric>

using namespace llvm;
using namespace quadrille;
using namespace quadrille::check;

namespace {

struct ByteStreamer : MCStreamer {
  ByteStreamer(MCContext &Context, const TargetMachine &TM)
      : MCStreamer(Context), Emitter(TM.getTarget().createMCCodeEmitter(
                                 *TM.getMCInstrInfo(), Context)) {
    TM.getTarget().createNullTargetStreamer(*this);
  }

  void emitInstruction(const MCInst &I, const MCSubtargetInfo &STI) override {
    SmallVector<MCFixup> Fixups;
    Emitter->encodeInstruction(I, Bytes, Fixups, STI);
  }
  bool emitSymbolAttribute(MCSymbol *, MCSymbolAttr) override { return true; }
  void emitCommonSymbol(MCSymbol *, uint64_t, Align) override {}

  std::unique_ptr<MCCodeEmitter> Emitter;
  SmallString<64> Bytes;
};

} // namespace

static TargetMachine *makeTarget(StringRef Target) {
  LLVMInitializeAMDGPUTargetInfo();
  LLVMInitializeAMDGPUTarget();
  LLVMInitializeAMDGPUTargetMC();
  LLVMInitializeAMDGPUAsmParser();
  Triple TT("amdgcn--");
  std::string Error;
  auto [CPU, Features] = Target.split(',');
  return TargetRegistry::lookupTarget(TT, Error)->createTargetMachine(
      TT, CPU, Features, {}, std::nullopt);
}

Snippet::Snippet(StringRef Target)
    : M("", Context), TM(makeTarget(Target)),
      Chip(*TM,
           *Function::Create(FunctionType::get(Type::getVoidTy(Context), false),
                             Function::ExternalLinkage, "f", M)),
      Reader(Chip), W(Chip) {
  W.setExec(Chip.allLanes());
  std::iota(W.V[9].begin(), W.V[9].end(), 0);
}

std::vector<check::Instruction> Snippet::assemble(StringRef Code) const {
  std::string Lines = Code.str();
  std::replace(Lines.begin(), Lines.end(), '&', '\n');
  SourceMgr Sources;
  Sources.AddNewSourceBuffer(MemoryBuffer::getMemBuffer(Lines), {});

  const Target &T = TM->getTarget();
  std::unique_ptr<MCContext> Owned =
      createContext(*TM, Chip.Subtarget, &Sources);
  MCContext &MC = *Owned;
  std::unique_ptr<MCObjectFileInfo> Files(T.createMCObjectFileInfo(MC, false));
  MC.setObjectFileInfo(Files.get());
  ByteStreamer Out(MC, *TM);
  std::unique_ptr<MCAsmParser> Parser(
      createMCAsmParser(Sources, MC, Out, asmInfoOf(*TM)));
  std::unique_ptr<MCTargetAsmParser> TargetParser(
      createTargetParser(*TM, Chip.Subtarget, *Parser));
  Parser->setTargetParser(*TargetParser);
  EXPECT_FALSE(Parser->Run(false)) << Lines;

  std::vector<check::Instruction> Result;
  ArrayRef<uint8_t> Bytes = arrayRefFromStringRef(Out.Bytes);
  for (size_t At = 0; At != Bytes.size(); At += Result.back().Size) {
    std::optional<check::Instruction> I =
        Reader.decode(Bytes.drop_front(At), At);
    if (!I) {
      ADD_FAILURE() << "cannot decode " << Lines;
      break;
    }
    Result.push_back(std::move(*I));
  }
  return Result;
}

std::vector<ALUOperation> Snippet::bind(StringRef Code) const {
  std::vector<ALUOperation> Result;
  for (const check::Instruction &I : assemble(Code))
    Result.push_back(bindALU(I, Chip));
  return Result;
}

void Snippet::run(ArrayRef<ALUOperation> Code) {
  for (const ALUOperation &Run : Code) {
    ASSERT_TRUE(Run) << "no model";
    ASSERT_STREQ(Run(W), nullptr);
  }
}

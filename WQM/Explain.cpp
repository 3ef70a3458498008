//===- Explain.cpp - Say why code runs in WQM -----------------------------===//

#include "Explain.h"
#include "Calls/Callee.h"
#include "quadrille/Target/ShaderPass.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/CodeGen/MachineOptimizationRemarkEmitter.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/ModuleSlotTracker.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"

#define DEBUG_TYPE "quadrille-wqm"

using namespace llvm;
using namespace quadrille;
using namespace quadrille::wqm;

static StringRef nameOf(Mode Base, Strict Region = Strict::No) {
  if (Region >= Strict::WQM)
    return Region == Strict::WQM ? "strict WQM" : "strict WWM";
  return Base == Mode::Any ? "any" : Base == Mode::Exact ? "exact" : "WQM";
}

static std::string describeCause(const MachineInstr &MI, const Subtarget &ST) {
  std::string Text;
  switch (ST.identify(MI)) {
  case Op::WQM:
    Text = "llvm.amdgcn.wqm";
    break;
  case Op::SOFT_WQM:
    Text = "llvm.amdgcn.softwqm";
    break;
  case Op::V_SET_INACTIVE_B32:
    Text = "llvm.amdgcn.set.inactive";
    break;
  case Op::SI_RETURN_TO_EPILOG:
    Text = "the outputs under amdgpu-ps-wqm-outputs";
    break;
  default:
    Text = "the derivative in " +
           (MI.isCall()
                ? describeCall(MI)
                : ST.TII.getName(MI.getOpcode()).split("_V").first.lower());
  }
  const DILocation *At = MI.getDebugLoc().get();
  if (At && At->getLine())
    return formatv("{0} at {1}:{2}", Text, At->getFilename(), At->getLine());
  return formatv("{0} in {1}", Text, printMBBReference(*MI.getParent()));
}

void wqm::emitRemarks(const Code &C, const Needs &N, const Plan &P) {
  MachineOptimizationRemarkEmitter Remarks(C.MF, nullptr);
  if (!Remarks.allowExtraAnalysis(DEBUG_TYPE))
    return;

  for (MachineBasicBlock &MBB : C.MF)
    for (Index I = C[MBB].Begin, End = C[MBB].End; I < End; ++I) {
      SmallSetVector<const MachineInstr *, 4> Causes;
      DebugLoc Location;
      Index First = I;
      for (; I != End && P.Modes[I].Base == Mode::WQM; ++I) {
        if (N.Instrs[I].Cause)
          Causes.insert(N.Instrs[I].Cause);
        if (const DebugLoc &Own = C[I].MI->getDebugLoc();
            !Location && Own && Own.getLine())
          Location = Own;
      }
      if (I == First)
        continue;
      if (Causes.empty())
        Causes.insert(N.Blocks[MBB.getNumber()].Cause);

      MachineOptimizationRemarkAnalysis Remark(DEBUG_TYPE, "InWQM", Location,
                                               &MBB);
      using Argument = DiagnosticInfoOptimizationBase::Argument;
      Remark << Argument("Instructions", I - First)
             << (I - First == 1 ? " instruction runs" : " instructions run")
             << " in WQM for ";
      ListSeparator And(" and ");
      for (const MachineInstr *Cause : Causes)
        Remark << StringRef(And)
               << Argument("Cause", describeCause(*Cause, C.ST));
      Remarks.emit(Remark);
    }
}

static void printInstr(const MachineInstr &MI, ModuleSlotTracker &Slots,
                       raw_ostream &OS) {
  MI.print(OS, Slots, /*IsStandalone=*/false, /*SkipOpers=*/false,
           /*SkipDebugLoc=*/true, /*AddNewLine=*/false,
           MI.getMF()->getSubtarget().getInstrInfo());
}

void wqm::printNeeds(const Code &C, const Needs &N, const Plan &P,
                     raw_ostream &Out) {
  // One write, so that functions from different threads do not mix.
  buffer_ostream OS(Out);
  ModuleSlotTracker Slots(C.MF.getFunction().getParent());
  Slots.incorporateFunction(C.MF.getFunction());
  OS << "WQM needs of " << C.MF.getName() << ":\n";
  for (const MachineBasicBlock &MBB : C.MF) {
    const BlockNeeds &Edges = N.Blocks[MBB.getNumber()];
    OS << printMBBReference(MBB) << ": in " << nameOf(Edges.In) << ", out "
       << nameOf(Edges.Out) << "\n";
    for (Index I : seq(C[MBB].Begin, C[MBB].End)) {
      OS << formatv("  needs {0,-10} runs {1,-10} ",
                    nameOf(N.Instrs[I].Base, N.Instrs[I].Region),
                    nameOf(P.Modes[I].Base, P.Modes[I].Region));
      printInstr(*C[I].MI, Slots, OS);
      OS << "\n";
    }
  }
}

static StringRef colourOf(RunsIn In) {
  if (In.Region != Strict::No)
    return In.Region == Strict::WQM ? "#d9c8f0" : "#b8d8f5";
  return In.Base == Mode::WQM ? "#ffd9a0" : "#d5efd0";
}

static void printRow(StringRef Text, StringRef Colour, raw_ostream &OS) {
  OS << "    <tr><td align=\"left\" bgcolor=\"" << Colour << "\">";
  // Graphviz reads a label as XML, and then expands backslashes in it.
  for (char Byte : Text)
    if (Byte == '\\')
      OS << "\\\\";
    else
      printHTMLEscaped(isPrint(Byte) ? StringRef(&Byte, 1) : "?", OS);
  OS << "</td></tr>\n";
}

static void printGraph(const Code &C, const Plan &P, raw_ostream &OS) {
  static constexpr StringLiteral Open =
      " [label=<<table border=\"1\" cellborder=\"0\" cellspacing=\"0\">\n";
  static constexpr StringLiteral Close = "  </table>>];\n";
  ModuleSlotTracker Slots(C.MF.getFunction().getParent());
  Slots.incorporateFunction(C.MF.getFunction());

  OS << "digraph {\n  node [shape=plain fontname=monospace fontsize=10];\n";
  OS << "  key" << Open;
  printRow(("@" + C.MF.getName()).str(), "white", OS);
  for (RunsIn In :
       {RunsIn{}, RunsIn{Mode::WQM}, RunsIn{Mode::Exact, Strict::WQM},
        RunsIn{Mode::Exact, Strict::WWM}})
    printRow(nameOf(In.Base, In.Region), colourOf(In), OS);
  OS << Close;

  for (const MachineBasicBlock &MBB : C.MF) {
    OS << "  bb" << MBB.getNumber() << Open;
    printRow(formatv("bb.{0} {1}", MBB.getNumber(), MBB.getName()).str(),
             "white", OS);
    for (Index I : seq(C[MBB].Begin, C[MBB].End)) {
      std::string Text;
      raw_string_ostream Line(Text);
      printInstr(*C[I].MI, Slots, Line);
      printRow(StringRef(Text).split(" implicit").first.rtrim(','),
               colourOf(P.Modes[I]), OS);
    }
    OS << Close;
    for (const MachineBasicBlock *Next : MBB.successors())
      OS << "  bb" << MBB.getNumber() << " -> bb" << Next->getNumber() << ";\n";
  }
  OS << "}\n";
}

/// A name that is not safe in a path gets a hash, to keep it apart from others.
static std::string getFileName(StringRef Function) {
  static constexpr size_t MaxLength = 128;
  std::string Name = Function.take_front(MaxLength).str();
  for (char &Byte : Name)
    if (!isAlnum(Byte) && !StringRef("_.-").contains(Byte))
      Byte = '_';
  if (Name != Function)
    Name += "." + utohexstr(xxh3_64bits(Function), /*LowerCase=*/true);
  return Name + ".dot";
}

void wqm::writeGraph(const Code &C, const Plan &P, StringRef Directory) {
  SmallString<128> Path = Directory;
  sys::path::append(Path, getFileName(C.MF.getName()));
  Error Failure = errorCodeToError(sys::fs::create_directories(Directory));
  if (!Failure)
    Failure = writeToOutput(Path, [&](raw_ostream &OS) {
      printGraph(C, P, OS);
      return Error::success();
    });
  if (Failure)
    reportError(C.MF,
                "cannot write " + Path + ": " + toString(std::move(Failure)));
}

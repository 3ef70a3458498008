//===- Flags.cpp - Command-line flags, turned into Options ----------------===//

#include "Flags.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;

namespace {
enum class Component { Calls, Images, Legalizer, RegBanks, Combiner, WQM };
} // namespace

static cl::OptionCategory Category("Quadrille options");

static cl::bits<Component> Disabled(
    "quadrille-disable", cl::cat(Category), cl::CommaSeparated,
    cl::desc("Leave these components' jobs to the AMDGPU target"),
    cl::values(
        clEnumValN(Component::Calls, "calls", "Call lowering"),
        clEnumValN(Component::Images, "images", "Folds on image intrinsics"),
        clEnumValN(Component::Legalizer, "legalizer",
                   "Required legalizer rules"),
        clEnumValN(Component::RegBanks, "regbanks", "Register bank selection"),
        clEnumValN(Component::Combiner, "combiner", "Bank-aware combines"),
        clEnumValN(Component::WQM, "wqm", "Whole quad mode")));

static cl::opt<bool> FoldNegativeLod(
    "quadrille-fold-negative-lod", cl::cat(Category),
    cl::desc("Treat a negative constant level of detail as zero, which is "
             "inexact if the sampler has a bias of its own"));

static cl::opt<bool>
    Verify("quadrille-verify", cl::cat(Category),
           cl::desc("Check helper lanes, and make each finding an error"));

static cl::opt<quadrille::WQMPolicy>
    Policy("quadrille-wqm-policy", cl::cat(Category),
           cl::desc("What whole quad mode saves"),
           cl::init(quadrille::WQMOptions().Policy),
           cl::values(clEnumValN(quadrille::WQMPolicy::Bandwidth, "bandwidth",
                                 "Reads for helper lanes (the default)"),
                      clEnumValN(quadrille::WQMPolicy::Switches, "switches",
                                 "Writes to EXEC")));

static cl::opt<bool>
    PrintWQM("quadrille-print-wqm", cl::cat(Category),
             cl::desc("Print the mode that each block and instruction needs"));

static cl::opt<std::string> DotDirectory(
    "quadrille-wqm-dot", cl::cat(Category), cl::value_desc("directory"),
    cl::desc("Draw each function with its instructions coloured by mode"));

quadrille::Options quadrille::getOptionsFromFlags() {
  quadrille::Options Chosen;
  Chosen.EnableCalls = !Disabled.isSet(Component::Calls);
  Chosen.EnableImages = !Disabled.isSet(Component::Images);
  Chosen.EnableLegalizer = !Disabled.isSet(Component::Legalizer);
  Chosen.EnableRegBanks = !Disabled.isSet(Component::RegBanks);
  Chosen.EnableCombiner = !Disabled.isSet(Component::Combiner);
  Chosen.EnableWQM = !Disabled.isSet(Component::WQM);
  Chosen.Images.FoldNegativeLod = FoldNegativeLod;
  Chosen.Verify = Verify;
  Chosen.WQM.Policy = Policy;
  Chosen.WQM.PrintTo = PrintWQM ? &errs() : nullptr;
  Chosen.WQM.DotDirectory = DotDirectory;
  return Chosen;
}

//===- Flags.cpp - Command-line flags, turned into Options ----------------===//

#include "Flags.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;

namespace {

enum class Component { Calls, Images, Legalizer, RegBanks, Combiner, WQM };

struct Flags {
  cl::OptionCategory Category{"Quadrille options"};

  cl::bits<Component> Disabled{
      "quadrille-disable", cl::cat(Category), cl::CommaSeparated,
      cl::desc("Leave these components' jobs to the AMDGPU target"),
      cl::values(
          clEnumValN(Component::Calls, "calls", "Call lowering"),
          clEnumValN(Component::Images, "images", "Folds on image intrinsics"),
          clEnumValN(Component::Legalizer, "legalizer",
                     "Required legalizer rules"),
          clEnumValN(Component::RegBanks, "regbanks",
                     "Register bank selection"),
          clEnumValN(Component::Combiner, "combiner", "Bank-aware combines"),
          clEnumValN(Component::WQM, "wqm", "Whole quad mode"))};

  cl::opt<bool> FoldNegativeLod{
      "quadrille-fold-negative-lod", cl::cat(Category),
      cl::desc("Treat a negative constant level of detail as zero, which is "
               "inexact if the sampler has a bias of its own")};

  cl::opt<bool> Verify{
      "quadrille-verify", cl::cat(Category),
      cl::desc("Check helper lanes, and make each finding an error")};

  cl::opt<quadrille::WQMPolicy> Policy{
      "quadrille-wqm-policy", cl::cat(Category),
      cl::desc("What whole quad mode saves"),
      cl::init(quadrille::WQMOptions().Policy),
      cl::values(clEnumValN(quadrille::WQMPolicy::Bandwidth, "bandwidth",
                            "Reads for helper lanes (the default)"),
                 clEnumValN(quadrille::WQMPolicy::Switches, "switches",
                            "Writes to EXEC"))};

  cl::opt<bool> PrintWQM{
      "quadrille-print-wqm", cl::cat(Category),
      cl::desc("Print the mode that each block and instruction needs")};

  cl::opt<std::string> DotDirectory{
      "quadrille-wqm-dot", cl::cat(Category), cl::value_desc("directory"),
      cl::desc("Draw each function with its instructions coloured by mode")};
};

} // namespace

/// Null if another copy of Quadrille has these flags: LLVM would abort.
static Flags *getFlags() {
  static const std::unique_ptr<Flags> Registered =
      cl::getRegisteredOptions().contains("quadrille-disable")
          ? nullptr
          : std::make_unique<Flags>();
  return Registered.get();
}

bool quadrille::ownsFlags() { return getFlags(); }

[[maybe_unused]] static const bool RegisteredAtStart = quadrille::ownsFlags();

quadrille::Options quadrille::getOptionsFromFlags() {
  Flags &Given = *getFlags();
  quadrille::Options Chosen;
  Chosen.EnableCalls = !Given.Disabled.isSet(Component::Calls);
  Chosen.EnableImages = !Given.Disabled.isSet(Component::Images);
  Chosen.EnableLegalizer = !Given.Disabled.isSet(Component::Legalizer);
  Chosen.EnableRegBanks = !Given.Disabled.isSet(Component::RegBanks);
  Chosen.EnableCombiner = !Given.Disabled.isSet(Component::Combiner);
  Chosen.EnableWQM = !Given.Disabled.isSet(Component::WQM);
  Chosen.Images.FoldNegativeLod = Given.FoldNegativeLod;
  Chosen.Verify = Given.Verify;
  Chosen.WQM.Policy = Given.Policy;
  Chosen.WQM.PrintTo = Given.PrintWQM ? &errs() : nullptr;
  Chosen.WQM.DotDirectory = Given.DotDirectory;
  return Chosen;
}

//===- Flags.cpp - Command-line flags, turned into Options ----------------===//

#include "Flags.h"
#include "quadrille/Pipeline/Tables.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;

namespace {

enum class Component { Calls, Images, Legalizer, RegBanks, Combiner, WQM };

struct RuleNameParser : cl::parser<std::string> {
  using parser::parser;

  // cl::list finds this by name, so it is meant to hide the inherited one.
  // NOLINTNEXTLINE(bugprone-derived-method-shadowing-base-method)
  bool parse(cl::Option &Flag, StringRef, StringRef Name, std::string &Result) {
    Result = Name;
    return !quadrille::isRuleName(Name) &&
           Flag.error("Quadrille has no rule named '" + Name +
                      "'; see -quadrille-list-rules");
  }
};

void printRulesAndExit(const bool &IsAskedFor) {
  if (!IsAskedFor)
    return;
  for (const quadrille::RuleEntry &Rule : quadrille::listRules())
    if (Rule.IsNeeded)
      outs() << formatv("{0,-24} {1,-9} {2}\n", Rule.Name, Rule.Kind,
                        Rule.Summary);
  outs().flush();
  std::exit(EXIT_SUCCESS);
}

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

  cl::list<std::string, bool, RuleNameParser> DisabledRules{
      "quadrille-disable-rule", cl::cat(Category), cl::CommaSeparated,
      cl::value_desc("names"),
      cl::desc("Leave out these rules, peepholes and guards")};

  cl::opt<bool> ListRules{
      "quadrille-list-rules", cl::cat(Category),
      cl::desc("Print each rule, peephole and guard, and exit"),
      cl::cb<void, const bool &>(printRulesAndExit)};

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

  cl::opt<bool> Select{
      "quadrille-select", cl::cat(Category),
      cl::desc("Turn GlobalISel on for AMDGPU, and for no other target")};

  cl::opt<std::string> SaveDirectory{
      "quadrille-save", cl::cat(Category), cl::value_desc("directory"),
      cl::desc("Keep the IR of each module, as code generation gets it")};

  cl::opt<std::string> Build{
      "quadrille-build", cl::cat(Category), cl::Hidden,
      cl::desc("Has no effect, but on the keys of caches")};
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

bool quadrille::setFlag(StringRef Word) {
  auto [Name, Value] = Word.ltrim('-').split('=');
  cl::Option *Known = cl::getRegisteredOptions().lookup(Name);
  return Known && !cl::ProvidePositionalOption(Known, Value, /*i=*/0);
}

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
  Chosen.DisabledRules.assign(Given.DisabledRules.begin(),
                              Given.DisabledRules.end());
  Chosen.Verify = Given.Verify;
  Chosen.WQM.Policy = Given.Policy;
  Chosen.WQM.PrintTo = Given.PrintWQM ? &errs() : nullptr;
  Chosen.WQM.DotDirectory = Given.DotDirectory;
  return Chosen;
}

quadrille::HostOptions quadrille::getHostOptionsFromFlags() {
  return {getFlags()->Select, getFlags()->SaveDirectory};
}

//===- NameTables.cpp - AMDGPU names, resolved once -----------------------===//

#include "NameTables.h"
#include "OpcodeIndex.h"
#include "quadrille/Target/Versions.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Error.h"

using namespace llvm;
using namespace quadrille;

static constexpr StringRef OpcodeNames[] = {
#define OPCODE(Name) #Name,
#include "quadrille/Target/Names.def"
};
static constexpr StringRef FamilyPrefixes[] = {
#define FAMILY(Name, Prefix) Prefix,
#include "quadrille/Target/Names.def"
};
static constexpr StringRef RegisterNames[] = {
#define REGISTER(Name) #Name,
#include "quadrille/Target/Names.def"
};
static constexpr StringRef RegClassNames[] = {
#define REGISTER_CLASS(Name) #Name,
#include "quadrille/Target/Names.def"
};
static constexpr StringRef BankNames[] = {
#define BANK(Name) #Name,
#include "quadrille/Target/Names.def"
};
static constexpr StringRef FeatureNames[] = {
#define FEATURE(Name, Key) Key,
#include "quadrille/Target/Names.def"
};

[[noreturn]] static void reportMissing(StringRef Kind, StringRef Name) {
  reportFatalUsageError("Quadrille needs the AMDGPU " + Kind + " '" + Name +
                        "', which this LLVM does not have");
}

std::vector<unsigned>
quadrille::resolveNames(StringRef Kind, ArrayRef<StringRef> Wanted,
                        unsigned Count,
                        function_ref<StringRef(unsigned)> NameOf) {
  StringMap<unsigned> Positions;
  for (auto [Position, Name] : enumerate(Wanted))
    Positions[Name] = Position;

  std::vector<unsigned> Numbers(Wanted.size(), Count);
  for (unsigned Number = 0; Number != Count && !Positions.empty(); ++Number)
    if (auto Found = Positions.find(NameOf(Number)); Found != Positions.end()) {
      Numbers[Found->second] = Number;
      Positions.erase(Found);
    }

  for (auto [Name, Number] : zip(Wanted, Numbers))
    if (Number == Count)
      reportMissing(Kind, Name);
  return Numbers;
}

template <typename Enum>
static std::vector<Enum> invert(ArrayRef<unsigned> Numbers, unsigned Count,
                                Enum Default) {
  std::vector<Enum> Inverse(Count, Default);
  for (auto [Position, Number] : enumerate(Numbers))
    Inverse[Number] = static_cast<Enum>(Position);
  return Inverse;
}

static std::vector<Family> findFamilies(const OpcodeIndex &Index,
                                        unsigned Count) {
  std::vector<Family> Families(Count, Family::Other);
  // The first prefix that matches counts.
  for (unsigned Position : reverse(seq<unsigned>(std::size(FamilyPrefixes)))) {
    SmallVector<unsigned, 0> Members =
        Index.withPrefix(FamilyPrefixes[Position]);
    if (Members.empty())
      reportMissing("opcode prefix", FamilyPrefixes[Position]);
    for (unsigned Opcode : Members)
      Families[Opcode] = static_cast<Family>(Position);
  }
  return Families;
}

NameTables::NameTables(const TargetSubtargetInfo &STI) {
  const TargetInstrInfo &TII = *STI.getInstrInfo();
  const TargetRegisterInfo &TRI = *STI.getRegisterInfo();
  const RegisterBankInfo &RBI = *STI.getRegBankInfo();

  OpcodeIndex Index(TII);
  for (StringRef Name : OpcodeNames) {
    std::optional<unsigned> Opcode = Index.find(Name);
    if (!Opcode)
      reportMissing("opcode", Name);
    Opcodes.push_back(*Opcode);
  }
  Registers = resolveNames("register", RegisterNames, TRI.getNumRegs(),
                           [&](unsigned N) { return TRI.getName(N); });
  RegClasses = resolveNames(
      "register class", RegClassNames, TRI.getNumRegClasses(),
      [&](unsigned N) { return TRI.getRegClassName(TRI.getRegClass(N)); });
  Banks = resolveNames("register bank", BankNames, RBI.getNumRegBanks(),
                       [&](unsigned N) { return RBI.getRegBank(N).getName(); });

  ArrayRef<SubtargetFeatureKV> AllFeatures = STI.getAllProcessorFeatures();
  Features = resolveNames(
      "feature", map_to_vector(FeatureNames, currentFeatureName),
      AllFeatures.size(), [&](unsigned N) { return nameOf(AllFeatures[N]); });
  for (unsigned &Position : Features)
    Position = AllFeatures[Position].Value;

  OpOfOpcode = invert(Opcodes, TII.getNumOpcodes(), Op::Other);
  BankOfID = invert(Banks, RBI.getNumRegBanks(), Bank::None);
  FamilyOfOpcode = findFamilies(Index, TII.getNumOpcodes());

  MaskOpOfOp.assign(to_underlying(Op::Other) + 1, MaskOp::Other);
#define MASK_OPCODE(Name, Wave32, Wave64)                                      \
  MaskOpOfOp[to_underlying(Op::Wave32)] = MaskOp::Name;                        \
  MaskOpOfOp[to_underlying(Op::Wave64)] = MaskOp::Name;
#include "quadrille/Target/Names.def"
}

const NameTables &NameTables::get(const TargetSubtargetInfo &STI) {
  static const NameTables Tables(STI);
  return Tables;
}

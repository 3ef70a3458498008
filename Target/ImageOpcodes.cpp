//===- ImageOpcodes.cpp - The image instructions of each processor --------===//
//
// An image opcode is named IMAGE_<mnemonic>_V<n>[_V<n>][_nsa][_<encoding>], so
// the opcode names say which encodings have each instruction.
//
//===----------------------------------------------------------------------===//

#include "OpcodeIndex.h"
#include "quadrille/Target/ImageIntrinsic.h"
#include "quadrille/Target/Invariant.h"
#include "quadrille/Target/Subtarget.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include <atomic>

using namespace llvm;
using namespace quadrille;

namespace {
enum Encoding : uint8_t {
  GFX6 = 1 << 0,
  GFX8 = 1 << 1,
  GFX90A = 1 << 2,
  GFX10 = 1 << 3,
  GFX11 = 1 << 4,
  GFX12 = 1 << 5,
};
} // namespace

static Encoding getEncoding(const Subtarget &ST) {
  static constexpr std::pair<Feature, Encoding> NewestFirst[] = {
      {Feature::GFX12Insts, GFX12},
      {Feature::GFX11Insts, GFX11},
      {Feature::GFX10Insts, GFX10},
      {Feature::GFX90AInsts, GFX90A},
      {Feature::GFX8Insts, GFX8}};
  for (auto [Insts, Found] : NewestFirst)
    if (ST.has(Insts))
      return Found;
  return GFX6;
}

static uint8_t getEncodings(StringRef OpcodeName) {
  return StringSwitch<uint8_t>(OpcodeName.rsplit('_').second)
      .Case("si", GFX6)
      .Case("vi", GFX8)
      .Case("gfx90a", GFX90A)
      .Case("gfx10", GFX10)
      .Case("gfx11", GFX11)
      .Case("gfx12", GFX12)
      .StartsWith("gfx", 0)
      .Default(GFX6 | GFX8);
}

static std::string getOpcodeMnemonic(const ImageIntrinsic &Form) {
  std::string Name = Form.Mnemonic.upper();
  llvm::replace(Name, '.', '_');
  if (StringRef(Name).starts_with("GET"))
    Name.insert(3, "_");
  return Form.IsPrefetch ? Name + "_nortn" : Name;
}

bool Subtarget::supports(const ImageIntrinsic &Form) const {
  // The generic processors have the instructions of GFX6, but no feature that
  // says so.
  Encoding Own = getEncoding(*this);
  if (Own != GFX6 && !has(Feature::ImageInsts))
    return false;
  // Two instructions are in fewer processors than their encoding is.
  if (Form.Kind == ImageIntrinsic::Operation::GetLod && Own != GFX6 &&
      !has(Feature::ExtendedImageInsts))
    return false;
  if (Form.Kind == ImageIntrinsic::Operation::MSAALoad &&
      !has(Feature::GFX10AEncoding))
    return false;

  // Zero until an encoding is found. Threads that race store the same.
  ArrayRef<ImageIntrinsic> Forms = ImageIntrinsic::all();
  static std::vector<std::atomic<uint8_t>> EncodingsOfForm(Forms.size());
  std::atomic<uint8_t> &Known =
      EncodingsOfForm[ImageIntrinsic::get(Form.ID) - Forms.begin()];
  if (!Known) {
    uint8_t Found = 0;
    for (unsigned Opcode :
         OpcodeIndex(TII).withPrefix("IMAGE_" + getOpcodeMnemonic(Form) + "_V"))
      Found |= getEncodings(TII.getName(Opcode));
    Known = Found;
  }
  return Known & Own;
}

// The operands run: data, addresses, resource, sampler, dmask, and further
// immediates that end in d16.
std::optional<SelectedImageRead>
Subtarget::matchImageRead(MachineInstr &MI) const {
  if (!is_contained({Family::Image, Family::Gather4}, family(MI)) ||
      MI.mayStore() || MI.getNumExplicitDefs() != 1)
    return std::nullopt;
  auto *DMask = find_if(MI.explicit_operands(),
                        [](const MachineOperand &MO) { return MO.isImm(); });
  auto *Resource =
      std::find_if(MI.operands_begin(), DMask, [&](const MachineOperand &MO) {
        return bankOf(MO.getReg()) == Bank::SGPR;
      });
  invariant(DMask != MI.explicit_operands().end() && Resource != DMask,
            "an image read has a resource in SGPRs, and then immediates");

  StringRef Name = TII.getName(MI.getOpcode());
  bool ReadsChannels =
      Name.starts_with("IMAGE_SAMPLE") ||
      (Name.starts_with("IMAGE_LOAD") && !Name.contains("_PCK"));
  // A status takes one more dword.
  uint64_t Dwords = TRI.getRegSizeInBits(MI.getOperand(0).getReg(), MRI) / 32;
  return SelectedImageRead{
      Resource, DMask,
      ReadsChannels && !imageD16Operand(MI).getImm() &&
          Dwords == unsigned(popcount(uint64_t(DMask->getImm())))};
}

MachineOperand &Subtarget::imageD16Operand(MachineInstr &Image) const {
  return Image.getOperand(Image.getNumExplicitOperands() - 1);
}

//===- ShrinkDMask.cpp - Fetch only the channels that are read ------------===//
//
// Results are packed: element I holds the channel of the Ith set bit of the
// dmask, and the elements past the last set bit are undefined.
//
//===----------------------------------------------------------------------===//

#include "ImageRules.h"
#include "quadrille/Target/Invariant.h"
#include "quadrille/Target/Vectors.h"

using namespace llvm;
using namespace quadrille;

static constexpr unsigned NumChannels = 4;

static unsigned getDMask(const ImageInstr &Image) {
  return Image.operand(ImageArg::DMask).getImm() &
         maskTrailingOnes<unsigned>(NumChannels);
}

/// The dmask bit of each defined element of the result.
static SmallVector<unsigned, NumChannels> getChannels(const ImageInstr &Image,
                                                      LLT Ty) {
  SmallVector<unsigned, NumChannels> Channels;
  for (unsigned Channel : seq(NumChannels))
    if (getDMask(Image) >> Channel & 1)
      Channels.push_back(1U << Channel);
  Channels.truncate(std::min<size_t>(Channels.size(),
                                     Ty.isVector() ? Ty.getNumElements() : 1));
  return Channels;
}

bool quadrille::isRemovableRead(const ImageInstr &Image) {
  const MachineInstr &MI = Image.instr();
  if (MI.getNumExplicitDefs() == 0 || Image.form().has(ImageArg::Data) ||
      !findMalformation(Image, MI.getMF()->getRegInfo()).empty())
    return false;
  return !(Image.operand(ImageArg::CachePolicy).getImm() & VolatilePolicy) &&
         all_of(MI.memoperands(), [](const MachineMemOperand *MMO) {
           return MMO->isUnordered();
         });
}

std::optional<unsigned> quadrille::planDMask(const ImageInstr &Image,
                                             const APInt &Used,
                                             const MachineRegisterInfo &MRI) {
  LLT Ty = MRI.getType(Image.instr().getOperand(0).getReg());
  unsigned Width = Ty.getScalarSizeInBits();
  if (!Image.form().returnsMaskedChannels() || (Width != 16 && Width != 32))
    return std::nullopt;

  SmallVector<unsigned, NumChannels> Channels = getChannels(Image, Ty);
  unsigned DMask = 0;
  for (auto [Element, Channel] : enumerate(Channels))
    if (!Used.extractBits(Width, Element * Width).isZero())
      DMask |= Channel;
  // The hardware reports no status without fetching something.
  if (!DMask && Image.hasStatus() && !Channels.empty())
    DMask = Channels.front();
  if (DMask == getDMask(Image))
    return std::nullopt;
  return DMask;
}

void quadrille::eraseImage(const ImageInstr &Image, MachineIRBuilder &B) {
  B.setInstrAndDebugLoc(Image.instr());
  for (const MachineOperand &Result : Image.instr().defs())
    B.buildUndef(Result.getReg());
  Image.instr().eraseFromParent();
}

void quadrille::shrinkDMask(const ImageInstr &Image, unsigned DMask,
                            LegalizerHelper &Helper) {
  MachineInstr &MI = Image.instr();
  MachineIRBuilder &B = Helper.MIRBuilder;
  MachineRegisterInfo &MRI = *B.getMRI();
  Register Old = MI.getOperand(0).getReg();
  LLT OldTy = MRI.getType(Old);
  LLT ElementTy = OldTy.getScalarType();
  LLT NewTy =
      LLT::scalarOrVector(ElementCount::getFixed(popcount(DMask)), ElementTy);
  SmallVector<unsigned, NumChannels> OldChannels = getChannels(Image, OldTy);

  invariant(DMask && !(DMask & ~getDMask(Image)),
            "a dmask shrinks to some of its channels");

  Register New = NewTy == OldTy ? Old : MRI.createGenericVirtualRegister(NewTy);
  Helper.Observer.changingInstr(MI);
  Image.operand(ImageArg::DMask).setImm(DMask);
  MI.getOperand(0).setReg(New);
  Helper.Observer.changedInstr(MI);
  if (New == Old)
    return;

  // Rebuild the old value, so that no user has to change.
  moveAfter(MI, B);
  Registers Fetched = buildElements(New, B);
  SmallVector<Register, NumChannels> Elements(
      OldTy.getNumElements(), B.buildUndef(ElementTy).getReg(0));
  for (auto [Element, Channel] : zip(Elements, OldChannels))
    if (DMask & Channel)
      Element = Fetched[popcount(DMask & (Channel - 1))];
  B.buildBuildVector(Old, Elements);
}

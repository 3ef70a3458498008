//===- Windows.cpp - Does each window give back what it found? ------------===//

#include "Windows.h"
#include "quadrille/Target/Exec.h"

using namespace llvm;
using namespace quadrille;
using namespace quadrille::verifier;

bool Windows::opensWindow(const MachineInstr *MI) const {
  return MI && (ST.identifyMaskOp(*MI) == MaskOp::AndSaveExec ||
                (ST.identifyMaskOp(*MI) == MaskOp::OrSaveExec &&
                 MI->getOperand(1).isImm()) ||
                startsStrictRegion(*MI, ST));
}

std::optional<ValueID> Windows::findOnlySource(ValueID ID) {
  if (Definition V = Flow[ID]; opensWindow(V.Writer) && !(V.Where == Exec))
    return Flow.before(*V.Writer, Exec);
  auto Sources = Flow.sourcesOf(ID);
  if (!Sources || Sources->empty())
    return std::nullopt;
  // A branch around a call brings the same value in twice.
  for (ValueID &Source : *Sources)
    if (Definition V = Flow[Source]; Sources->size() > 1 && V.Block &&
                                     !V.Writer && V.Block->pred_size() == 1)
      Source = Flow.sourcesOf(Source)->front();
  return all_equal(*Sources) ? std::optional(Sources->front()) : std::nullopt;
}

ValueID Windows::findOrigin(ValueID ID) {
  SmallVector<ValueID> Path;
  while (Origins.try_emplace(ID, ID).second) {
    Path.push_back(ID);
    ID = findOnlySource(ID).value_or(ID);
  }
  ValueID Origin = Origins[ID];
  for (ValueID Step : Path)
    Origins[Step] = Origin;
  return Origin;
}

bool Windows::endsWithWrongMask(const MachineInstr &MI) {
  bool IsMove = MI.isCopy() || ST.identifyMaskOp(MI) == MaskOp::Move ||
                endsStrictRegion(MI, ST);
  if (!IsMove || !ST.isExec(MI.getOperand(0).getReg()) ||
      !MI.getOperand(1).isReg())
    return false;
  const MachineInstr *Opener = Flow[findOrigin(Flow.before(MI, Exec))].Writer;
  if (!opensWindow(Opener))
    return false;

  ValueID Mask =
      findOrigin(Flow.before(MI, Flow.cellsOf(MI.getOperand(1)).front()));
  // An if looks like a window, and one inside it may start with a move.
  if (const MachineInstr *Writer = Flow[Mask].Writer;
      Writer && !ST.isExec(Writer->getOperand(0).getReg()) &&
      is_contained({MaskOp::And, MaskOp::AndNot}, ST.identifyMaskOp(*Writer)))
    return false;
  for (SmallPtrSet<const MachineInstr *, 4> Seen;
       opensWindow(Opener) && Seen.insert(Opener).second;) {
    ValueID Found = findOrigin(Flow.before(*Opener, Exec));
    if (Found == Mask)
      return false;
    Opener = Flow[Found].Writer;
  }
  return true;
}

//===- Operation.cpp - An instruction, bound to its meaning ---------------===//

#include "Machine/Operation.h"

using namespace llvm;

namespace quadrille::check::machine {

void RunningWave::stop(Ending How, const Twine &Why) {
  Status = Ended;
  if (Into.End != Ending::Finished)
    return;
  Into.End = How;
  Into.Reason = Why.str();
  if (Current)
    Into.Reason.insert(0, "'" + Current->Text + "' ");
}

void RunningWave::checkRead(Registers Used) {
  if (const Instruction *Load = InFlight.loadOf(Used, exec()))
    stop(Ending::Fault,
         "reads the result of '" + Load->Text + "' without waiting for it");
}

void RunningWave::checkWrite(Registers Used, std::optional<Queue> Behind) {
  if (const Instruction *Load = InFlight.loadOf(Used, exec(), Behind))
    stop(Ending::Fault, "overwrites the result of '" + Load->Text +
                            "' without waiting for it");
}

} // namespace quadrille::check::machine

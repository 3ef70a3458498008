//===- Attachment.cpp - What enable() leaves in a TargetMachine -----------===//
//
// LLVM tells nobody when a machine is destroyed, so nothing here points to one.
// The machine holds weak references to its handles instead, and learns that one
// has gone when it next builds a pipeline.
//
// The only object that a machine will own for us is its list of functions for
// basic block sections, a MemoryBuffer. Ours has the text of the host's, if
// any.
//
//===----------------------------------------------------------------------===//

#include "Attachment.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Target/CGPassBuilderOption.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;
using namespace quadrille;

/// Its address tells this copy of Quadrille from others in the process.
static char ThisCopy;

namespace {

struct Request {
  /// The Options, which only the copy of Quadrille at MadeBy may read.
  std::weak_ptr<const void> Chosen;
  const void *MadeBy;
  bool Aborts;

  bool hasGone() const { return Chosen.expired(); }
};

/// What the machine had before its first handle.
struct HostSettings {
  bool GlobalISel;
  GlobalISelAbortMode Abort;
  std::shared_ptr<MemoryBuffer> Buffer;
};

/// Never changed, since copies of a machine's TargetOptions share it.
class Attachment final : public MemoryBuffer {
public:
  Attachment(HostSettings Settings, std::vector<Request> Requests)
      : Host(std::move(Settings)), Requests(std::move(Requests)) {
    StringRef Text = Host.Buffer ? Host.Buffer->getBuffer() : "";
    init(Text.begin(), Text.end(), /*RequiresNullTerminator=*/false);
  }

  static const Attachment *find(const TargetMachine &TM) {
    const MemoryBuffer *Buffer = TM.Options.BBSectionsFuncListBuf.get();
    return Buffer && Buffer->getBufferIdentifier() == Identifier
               ? static_cast<const Attachment *>(Buffer)
               : nullptr;
  }

  StringRef getBufferIdentifier() const override { return Identifier; }
  BufferKind getBufferKind() const override { return MemoryBuffer_Malloc; }

  GlobalISelAbortMode abortMode() const {
    if (Requests.back().Aborts)
      return GlobalISelAbortMode::Enable;
    // Enable is LLVM's default, so it is no sign of a choice.
    return Host.Abort == GlobalISelAbortMode::Enable
               ? GlobalISelAbortMode::DisableWithDiag
               : Host.Abort;
  }

  const HostSettings Host;
  /// Oldest first, and never empty.
  const std::vector<Request> Requests;

private:
  /// Every copy of Quadrille reads this class, so a new layout needs a new
  /// number.
  static constexpr StringLiteral Identifier = "Quadrille handles, layout 1";
};

} // namespace

static void install(TargetMachine &TM, HostSettings Host,
                    std::vector<Request> Requests) {
  auto New = std::make_shared<Attachment>(std::move(Host), std::move(Requests));
  TM.setGlobalISel(true);
  TM.setGlobalISelAbort(New->abortMode());
  TM.Options.BBSectionsFuncListBuf = std::move(New);
}

/// Gives \p TM the host's settings back, and returns the requests that still
/// stand. What the host has changed in the meantime stays.
static std::vector<Request> uninstall(TargetMachine &TM) {
  const Attachment *Old = Attachment::find(TM);
  if (!Old)
    return {};
  std::vector<Request> Requests = Old->Requests;
  erase_if(Requests, std::mem_fn(&Request::hasGone));
  HostSettings Host = Old->Host;
  if (TM.Options.EnableGlobalISel)
    TM.setGlobalISel(Host.GlobalISel);
  if (TM.Options.GlobalISelAbort == Old->abortMode())
    TM.setGlobalISelAbort(Host.Abort);
  TM.Options.BBSectionsFuncListBuf = std::move(Host.Buffer);
  return Requests;
}

static HostSettings readSettings(const TargetMachine &TM) {
  return {bool(TM.Options.EnableGlobalISel), TM.Options.GlobalISelAbort,
          TM.Options.BBSectionsFuncListBuf};
}

void quadrille::attach(TargetMachine &TM,
                       const std::shared_ptr<const Options> &Chosen) {
  std::vector<Request> Requests = uninstall(TM);
  Requests.push_back({Chosen, &ThisCopy, Chosen->AbortOnFallback});
  install(TM, readSettings(TM), std::move(Requests));
}

AttachedOptions quadrille::settleHandles(TargetMachine &TM) {
  while (const Attachment *Current = Attachment::find(TM)) {
    const Request &Newest = Current->Requests.back();
    if (std::shared_ptr<const void> Chosen = Newest.Chosen.lock()) {
      if (Newest.MadeBy != &ThisCopy)
        return {nullptr, /*IsForeign=*/true};
      return {std::static_pointer_cast<const Options>(Chosen)};
    }
    if (std::vector<Request> Requests = uninstall(TM); !Requests.empty())
      install(TM, readSettings(TM), std::move(Requests));
    // LLVM has applied -global-isel-abort already, and that has the last word.
    if (auto Flag = getCGPassBuilderOption().EnableGlobalISelAbort)
      TM.setGlobalISelAbort(*Flag);
  }
  return {};
}

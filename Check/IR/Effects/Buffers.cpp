//===- Buffers.cpp - The buffer intrinsics --------------------------------===//
//
//   llvm.amdgcn.{raw,struct}[.ptr][.atomic].{buffer,tbuffer}.OPERATION[.format]
//
//   [data [, expected]]  descriptor  [index]  offset  soffset  [format]  policy
//
//===----------------------------------------------------------------------===//

#include "IR/Effects/Atomics.h"
#include "IR/Effects/Channels.h"
#include "IR/Effects/Effects.h"

using namespace llvm;
using namespace quadrille::check;
using namespace quadrille::check::ir;

namespace {

struct BufferOperands {
  unsigned Descriptor = 0;
  bool HasIndex = false, IsFormatted = false;
  std::optional<unsigned> TypedFormat;

  BufferAccess read(OperandReader &Read) const {
    BufferAccess Buffer;
    Read.words(Descriptor, Buffer.Descriptor);
    if (HasIndex)
      Buffer.Index = Read(Descriptor + 1);
    Buffer.Offset = Read(Descriptor + HasIndex + 1);
    Buffer.ScalarOffset = Read(Descriptor + HasIndex + 2);
    return Buffer;
  }

  Access whole(Wave &W, unsigned Lane, unsigned Bytes) const {
    OperandReader Read(W, Lane);
    BufferAccess Buffer = read(Read);
    return Access::inBuffer(W, Lane, Buffer, Bytes, Read.Doubts);
  }
};

} // namespace

static bool hasChannels(Type &Ty) {
  return is_contained({16u, 32u}, Ty.getScalarSizeInBits()) &&
         leafTypes(Ty).size() <= 4;
}

static Action prepareLoad(const Instruction &I, BufferOperands Operands) {
  bool HasStatus = I.getType()->isStructTy();
  Type &Ty = *(HasStatus ? I.getType()->getStructElementType(0) : I.getType());
  if (Operands.IsFormatted && !hasChannels(Ty))
    return {};
  return [=, Layout = Shape(Ty, I.getDataLayout()),
          Width = Ty.getScalarSizeInBits()](Wave &W) {
    auto Load = [&](unsigned Lane, MutableArrayRef<Scalar> Result) {
      OperandReader Read(W, Lane);
      BufferAccess Buffer = Operands.read(Read);
      if (HasStatus)
        Result.consume_back() = Read.result(Scalar(32, bufferStatus(Buffer)));
      if (!Operands.IsFormatted)
        return Access::inBuffer(W, Lane, Buffer, Layout.Bytes, Read.Doubts)
            .load(Layout, W.step().Source, Result);
      for (unsigned Channel = 0; Channel != Result.size(); ++Channel)
        Result[Channel] = fromChannel(
            Access::at(W, Lane,
                       locateChannel(Buffer, Channel, Operands.TypedFormat),
                       Read.Doubts)
                .load(0, 4, {W.step().Source, Channel}),
            Width);
    };
    if (W.SkippedStores.empty())
      W.compute(Load);
    else
      W.computeEach(Load);
  };
}

static Action prepareStore(const Instruction &I, BufferOperands Operands) {
  Type &Ty = *I.getOperand(0)->getType();
  if (Operands.IsFormatted && !hasChannels(Ty))
    return {};
  return [=, Layout = Shape(Ty, I.getDataLayout())](Wave &W) {
    W.forEachLane(W.active(), [&](unsigned Lane) {
      if (!Operands.IsFormatted)
        return Operands.whole(W, Lane, Layout.Bytes)
            .store(Layout, W.in(0, Lane));
      OperandReader Read(W, Lane);
      BufferAccess Buffer = Operands.read(Read);
      for (auto [Channel, Element] : enumerate(W.in(0, Lane)))
        Access::at(W, Lane,
                   locateChannel(Buffer, Channel, Operands.TypedFormat),
                   Read.Doubts)
            .store(0, toChannel(Element));
    });
  };
}

static Action prepareScalarLoad(const Instruction &I) {
  return [Layout = Shape(*I.getType(), I.getDataLayout())](Wave &W) {
    W.compute([&](unsigned Lane, MutableArrayRef<Scalar> Result) {
      OperandReader Read(W, Lane);
      BufferAccess Buffer;
      Read.words(0, Buffer.Descriptor);
      Buffer.Offset = Read(1);
      // The scalar unit drops the low bits, and the vector unit does not.
      if (Buffer.Offset % std::min(Layout.Bytes, 4u))
        Read.Doubts = Doubt::Undef;
      Access::inBuffer(W, Lane, Buffer, Layout.Bytes, Read.Doubts)
          .load(Layout, W.step().Source, Result);
    });
  };
}

Action ir::prepareBufferAccess(Step &S, Program &Whole) {
  const auto *Call = dyn_cast<IntrinsicInst>(S.Source);
  if (!Call)
    return {};
  if (Call->getIntrinsicID() == Intrinsic::amdgcn_s_buffer_load) {
    S.Memory.IsInvariant = true;
    return prepareScalarLoad(*Call);
  }

  BufferOperands Operands;
  StringRef Name = Intrinsic::getBaseName(Call->getIntrinsicID());
  Operands.HasIndex = Name.consume_front("llvm.amdgcn.struct.");
  if (!Operands.HasIndex && !Name.consume_front("llvm.amdgcn.raw."))
    return {};
  Name.consume_front("ptr.");
  constexpr unsigned Volatile = 1u << 31;
  S.Memory.IsOrdered = Name.consume_front("atomic.") ||
                       immediate(*Call, Call->arg_size() - 1) & Volatile;
  if (Name.consume_front("tbuffer."))
    Operands.TypedFormat = immediate(*Call, Call->arg_size() - 2);
  Name.consume_front("buffer.");
  Operands.IsFormatted = Name.consume_back(".format") || Operands.TypedFormat;

  if (Name == "load") {
    S.Memory.IsInvariant = Call->hasMetadata(LLVMContext::MD_invariant_load) ||
                           Call->doesNotAccessMemory();
    S.Memory.Base = dyn_cast<Argument>(Call->getArgOperand(0));
    return prepareLoad(*Call, Operands);
  }

  std::optional<Atomic> Update;
  if (Name.consume_front("atomic."))
    Update = Atomic::named(Name);
  if (!Update && Name != "store")
    return {};
  Operands.Descriptor = Update && Update->Expected ? 2 : 1;
  S.Memory.Writes = spaceBit(Space::Global);
  S.Memory.Base = dyn_cast<Argument>(Call->getArgOperand(Operands.Descriptor));
  if (!Update)
    return prepareStore(*Call, Operands);
  unsigned Bytes = Whole.Layout.getTypeStoreSize(Call->getType());
  return prepareAtomic(S, *Update, [=](Wave &W, unsigned Lane) {
    return Operands.whole(W, Lane, Bytes);
  });
}

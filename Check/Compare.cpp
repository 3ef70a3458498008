//===- Compare.cpp - Hold one outcome against another ---------------------===//

#include "Compare.h"
#include "Describe.h"
#include "World/Launch.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/AMDGPUAddrSpace.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace quadrille;
using namespace quadrille::check;

namespace {

class Comparer {
public:
  Comparer(const Function &F, const Launch &Start, Outcome &Expected,
           Outcome &Actual);

  Comparison run() {
    for (unsigned Thread = 0; Thread != Expected.Threads.size(); ++Thread)
      compareThread(Thread);
    compareMessages();
    compareMemory();
    compareVariables();
    return std::move(Found);
  }

private:
  /// Text is made only for the first finding.
  using Text = function_ref<std::string()>;
  void differ(Text What, std::optional<unsigned> Thread = {});
  void doubt(Text What);
  void compareValue(const Scalar &Wanted, const Scalar &Got, Text Subject,
                    std::optional<unsigned> Thread, const Type *Ty = nullptr);

  void compareThread(unsigned Thread);
  void compareExport(unsigned Thread, unsigned Target, const Export &Wanted,
                     const Export &Got);
  void compareMessages();
  bool isVisible(Place At) const;
  unsigned compareStored(Place Wanted, Place Got, Text Subject);
  void compareMemory();
  void compareVariables();

  const Function &F;
  const Launch &Start;
  Outcome &Expected, &Actual;
  SmallVector<Type *, 4> ResultTypes;
  bool IsLocalVisible;
  Comparison Found;
};

} // namespace

Comparer::Comparer(const Function &F, const Launch &Start, Outcome &Expected,
                   Outcome &Actual)
    : F(F), Start(Start), Expected(Expected), Actual(Actual),
      ResultTypes(leafTypes(*F.getReturnType())) {
  // A kernel's LDS ends with it, and the compiler lays out several variables as
  // it likes.
  IsLocalVisible =
      !F.hasKernelCallingConv() &&
      count_if(F.getParent()->globals(), [](const GlobalVariable &Variable) {
        return Variable.getAddressSpace() == AMDGPUAS::LOCAL_ADDRESS;
      }) <= 1;
}

void Comparer::differ(Text What, std::optional<unsigned> Thread) {
  if (Found.Different++)
    return;
  Found.Thread = Thread;
  Found.Reason = What();
  if (Thread)
    Found.Reason.insert(
        0, formatv("{0} {1}: ", Start.Exec.size() > 1 ? "thread" : "lane",
                   *Thread));
}

void Comparer::doubt(Text What) {
  if (!Found.Undecided++ && !Found.Different)
    Found.Reason = What();
}

/// Whether \p Got, which is IR too, is undef or poison where \p Wanted is not.
static bool isLessDefined(const Scalar &Got, const Scalar &Wanted) {
  return !Got.IsUnsure && !Got.Range && !Got.Open.isSubsetOf(Wanted.Open);
}

void Comparer::compareValue(const Scalar &Wanted, const Scalar &Got,
                            Text Subject, std::optional<unsigned> Thread,
                            const Type *Ty) {
  if (Wanted.Open.isAllOnes() && !Wanted.IsUnsure && !Wanted.Range)
    ++Found.Open;
  else if (!Wanted.allows(Got.Bits) || isLessDefined(Got, Wanted))
    differ(
        [&] {
          return formatv("{0} is {1}, and should be {2}", Subject(),
                         describe(Got, Ty), describe(Wanted, Ty));
        },
        Thread);
  else if (Wanted.IsUnsure && Wanted.Bits != Got.Bits)
    doubt([&] {
      return Subject() +
             " depends on a choice that the IR leaves to the compiler";
    });
  else
    ++Found.Same;
}

void Comparer::compareThread(unsigned Thread) {
  const ThreadOutcome &Wanted = Expected.Threads[Thread],
                      &Got = Actual.Threads[Thread];
  if (Wanted.IsOpen) {
    ++Found.Open;
    return;
  }
  if (Wanted.IsUndecided)
    return doubt([&] { return Expected.ThreadDoubt; });
  // Only an export or a return shows that a pixel is still there.
  if (F.getCallingConv() == CallingConv::AMDGPU_PS && ResultTypes.empty() &&
      Wanted.Exports.empty() && Got.Exports.empty())
    return;
  if (Wanted.Survives != Got.Survives)
    return differ(
        [&] {
          return Got.Survives ? "it survives, and should not"
                              : "it does not survive, and should";
        },
        Thread);
  if (!Wanted.Survives)
    return;

  for (size_t Leaf = 0;
       Leaf != std::min(Wanted.Result.size(), Got.Result.size()); ++Leaf)
    compareValue(
        Wanted.Result[Leaf], Got.Result[Leaf],
        [&]() -> std::string {
          return ResultTypes.size() == 1 ? "the result"
                                         : "result " + std::to_string(Leaf);
        },
        Thread, ResultTypes[Leaf]);
  if (Wanted.Result.size() > Got.Result.size())
    differ([] { return "it does not return, and should"; }, Thread);
  if (Got.LacksExtension && !Wanted.Result.empty() &&
      Wanted.Result.front().isExact())
    differ([] { return "the result is not extended, and should be"; }, Thread);

  static const Export Nothing;
  for (const auto &[Target, Channels] : Wanted.Exports) {
    auto Match = Got.Exports.find(Target);
    compareExport(Thread, Target, Channels,
                  Match == Got.Exports.end() ? Nothing : Match->second);
  }
  for (const auto &[Target, Channels] : Got.Exports)
    if (!Wanted.Exports.count(Target))
      compareExport(Thread, Target, Nothing, Channels);
}

void Comparer::compareExport(unsigned Thread, unsigned Target,
                             const Export &Wanted, const Export &Got) {
  for (unsigned Channel = 0; Channel != 4; ++Channel) {
    auto Subject = [&] {
      return formatv("channel {0} of export {1}", Channel, Target).str();
    };
    const std::optional<Scalar> &Want = Wanted.Channels[Channel],
                                &Have = Got.Channels[Channel];
    if (Want && !Have && !Want->Open.isAllOnes())
      differ([&] { return Subject() + " is missing"; }, Thread);
    if (!Want && Have)
      differ([&] { return Subject() + " is written, and should not be"; },
             Thread);
    if (!Want || !Have)
      continue;
    if (Wanted.Halves[Channel].empty())
      compareValue(*Want, *Have, Subject, Thread,
                   Type::getFloatTy(F.getContext()));
    for (auto [Index, Half] : enumerate(Wanted.Halves[Channel]))
      compareValue(
          Half, extractBits(*Have, 16 * Index, 16),
          [&, IsHigh = bool(Index)] {
            return (IsHigh ? "the high half of " : "the low half of ") +
                   Subject();
          },
          Thread, Type::getHalfTy(F.getContext()));
  }
}

void Comparer::compareMessages() {
  if (any_of(Expected.Threads,
             [](const ThreadOutcome &Thread) { return Thread.IsUndecided; }))
    return;
  Expected.Messages.resize(Start.Exec.size());
  Actual.Messages.resize(Start.Exec.size());
  for (auto [Wanted, Got] : zip(Expected.Messages, Actual.Messages)) {
    if (!equal(make_first_range(Wanted), make_first_range(Got)))
      return differ([] { return "it sends other messages than it should"; });
    for (auto [Want, Have] : zip(Wanted, Got))
      compareValue(Want.second, Have.second, [] { return "M0 at a message"; },
                   {});
  }
}

bool Comparer::isVisible(Place At) const {
  switch (At.In) {
  case Space::Global:
    return At.Address < layout::MachineImage ||
           At.Address >= layout::IRVariables +
                             (layout::IRVariables - layout::MachineImage);
  case Space::Local:
    return IsLocalVisible;
  case Space::Private:
    // A byval argument is the callee's own copy.
    return isCallableCC(F.getCallingConv()) &&
           Lo_32(At.Address) < layout::StackBase &&
           none_of(
               F.args(),
               [&](const Argument &Arg) {
                 return Arg.hasByValAttr() &&
                        Lo_32(At.Address) - Start.Arguments[Arg.getArgNo()]
                                                .front()
                                                .front()
                                                .Bits.getZExtValue() <
                            Arg.getPassPointeeByValueCopySize(
                                F.getDataLayout());
               });
  default:
    return true;
  }
}

/// Compares the value that starts at \p Wanted, and returns its size.
unsigned Comparer::compareStored(Place Wanted, Place Got, Text Subject) {
  Scalar Value = Expected.Final.storedAround(Wanted).second;
  unsigned Bytes = Value.width() / 8;
  // A whole dword reads better than its first wrong byte.
  if (Bytes == 1 && Wanted.Address % 4 == 0 && all_of(seq(1, 4), [&](int Next) {
        return Expected.Final.isWritten(Wanted + Next) &&
               Expected.Final.storedAround(Wanted + Next).second.width() == 8;
      }))
    Value = Expected.Final.load(Wanted, Bytes = 4);

  Scalar Actually = Actual.Final.load(Got, Bytes);
  if (!Expected.MemoryDoubt.empty() && !Value.allows(Actually.Bits))
    doubt([&] { return Expected.MemoryDoubt; });
  else
    compareValue(Value, Actually, Subject,
                 Wanted.In == Space::Private
                     ? std::optional(Hi_32(Wanted.Address))
                     : Expected.Final.lastWriter(Wanted));
  return Bytes;
}

void Comparer::compareMemory() {
  std::vector<Place> Written;
  for (Outcome *Side : {&Expected, &Actual})
    Side->Final.forEachWritten([&](Place At) {
      if (isVisible(At))
        Written.push_back(At);
    });
  auto Before = [](Place A, Place B) {
    return std::tie(A.In, A.Address) < std::tie(B.In, B.Address);
  };
  sort(Written, Before);

  Place Done{Space::Global, 0};
  for (Place At : Written)
    if (!Before(At, Done))
      Done = At + compareStored(At, At, [&] { return describe(At); });
}

void Comparer::compareVariables() {
  for (const GlobalVariable &Variable : F.getParent()->globals()) {
    auto Wanted = Expected.Variables.find(Variable.getName()),
         Got = Actual.Variables.find(Variable.getName());
    if (Wanted == Expected.Variables.end() || Got == Actual.Variables.end() ||
        Wanted->second.In != Space::Global || Variable.isConstant())
      continue;
    // Whatever their size, only the bytes that were written are looked at.
    uint64_t Size = F.getDataLayout().getTypeAllocSize(Variable.getValueType());
    std::vector<uint64_t> Offsets;
    for (auto [Side, Base] : {std::pair(&Expected, Wanted->second),
                              std::pair(&Actual, Got->second)})
      Side->Final.forEachWritten([&, Base = Base](Place At) {
        if (At.In == Base.In && At.Address - Base.Address < Size)
          Offsets.push_back(At.Address - Base.Address);
      });
    sort(Offsets);
    uint64_t Done = 0;
    for (uint64_t Offset : Offsets)
      if (Offset >= Done)
        Done =
            Offset +
            compareStored(Wanted->second + Offset, Got->second + Offset, [&] {
              return formatv("byte {0} of @{1}", Offset, Variable.getName());
            });
  }
}

Comparison check::compare(const Function &F, const Launch &Start,
                          Outcome &Expected, Outcome &Actual) {
  return Comparer(F, Start, Expected, Actual).run();
}

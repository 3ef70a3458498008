// The other way in: a subtarget returns PackedCallLowering to the IRTranslator.
//
// The installed AMDGPU lowering casts the subtarget to its private class, so
// this host has a small lowering of its own to wrap.

#include "Translate.h"
#include "quadrille/CallLowering/PackedCallLowering.h"
#include "quadrille/Target/Versions.h"
#include "quadrille/Testing/MIRTest.h"
#include "llvm/CodeGen/GlobalISel/MachineIRBuilder.h"

using namespace llvm;
using namespace quadrille;

namespace {

/// Passes each register that it is given in the next VGPR.
class InOrder : public CallLowering {
public:
  using CallLowering::CallLowering;

  bool lowerFormalArguments(MachineIRBuilder &B, const Function &,
                            ArrayRef<ArrayRef<Register>> VRegs,
                            FunctionLoweringInfo &) const override {
    unsigned Next = 0;
    for (ArrayRef<Register> Argument : VRegs)
      for (Register Reg : Argument)
        B.buildCopy(Reg, vgpr(B, Next++));
    return true;
  }
  bool lowerReturn(MachineIRBuilder &B, const Value *, ArrayRef<Register> VRegs,
                   FunctionLoweringInfo &) const override {
    for (auto [I, Reg] : enumerate(VRegs))
      B.buildCopy(vgpr(B, I), Reg);
    return true;
  }
  bool lowerCall(MachineIRBuilder &B, CallLoweringInfo &Info) const override {
    unsigned Next = 0;
    for (const ArgInfo &Argument : Info.OrigArgs)
      for (Register Reg : Argument.Regs)
        B.buildCopy(vgpr(B, Next++), Reg);
    B.buildInstr(TargetOpcode::KILL);
    for (auto [I, Reg] : enumerate(Info.OrigRet.Regs))
      B.buildCopy(Reg, vgpr(B, I));
    return true;
  }

private:
  static Register vgpr(MachineIRBuilder &B, unsigned Index) {
    const TargetRegisterInfo &TRI = *B.getMRI()->getTargetRegisterInfo();
    return *find_if(seq(TRI.getNumRegs()), [&](unsigned Reg) {
      return TRI.getName(Reg) == "VGPR" + std::to_string(Index);
    });
  }
};

/// The least that this LLVM asks of a subtarget.
class BareSubtarget : public TargetSubtargetInfo {
public:
#if LLVM_VERSION_MAJOR >= 23
  explicit BareSubtarget(const TargetSubtargetInfo &Real)
      : TargetSubtargetInfo(Real.getTargetTriple(), "", "", "",
                            StringTable("\0"), Real.getAllProcessorFeatures(),
                            {}, nullptr, nullptr, nullptr, nullptr, nullptr,
                            nullptr, nullptr) {}

  const FeatureBitset &getInlineIgnoreFeatures() const override { return None; }
  const FeatureBitset &getInlineInverseFeatures() const override {
    return None;
  }
  const FeatureBitset &getInlineMustMatchFeatures() const override {
    return None;
  }

private:
  FeatureBitset None;
#else
  explicit BareSubtarget(const TargetSubtargetInfo &Real)
      : TargetSubtargetInfo(Real.getTargetTriple(), "", "", "", {},
                            Real.getAllProcessorFeatures(), {}, nullptr,
                            nullptr, nullptr, nullptr, nullptr, nullptr) {}
#endif
};

class Host : public BareSubtarget {
public:
  explicit Host(const TargetSubtargetInfo &Real)
      : BareSubtarget(Real), Real(Real), Base(Real.getTargetLowering()),
        Packed(Real.getTargetLowering(), Base) {
    setFeatureBits(Real.getFeatureBits());
  }

  const CallLowering *getCallLowering() const override { return &Packed; }

  const TargetInstrInfo *getInstrInfo() const override {
    return Real.getInstrInfo();
  }
  const TargetFrameLowering *getFrameLowering() const override {
    return Real.getFrameLowering();
  }
  const TargetLowering *getTargetLowering() const override {
    return Real.getTargetLowering();
  }
  const TargetRegisterInfo *getRegisterInfo() const override {
    return Real.getRegisterInfo();
  }
  const RegisterBankInfo *getRegBankInfo() const override {
    return Real.getRegBankInfo();
  }

private:
  const TargetSubtargetInfo &Real;
  InOrder Base;
  PackedCallLowering Packed;
};

class HostSubtarget : public MIRTest {
protected:
  void translate(StringRef Processor, StringRef IR) {
    std::optional<Host> Subtarget;
    Translation T(Processor, IR);
    Subtarget.emplace(*T.machine().getSubtargetImpl(T.function()));
    T.MMI->insertFunction(
        T.function(),
        std::make_unique<MachineFunction>(T.function(), T.machine(), *Subtarget,
                                          T.MMI->getContext(), 0));
    // Loading it verifies it, which takes the real subtarget.
    load(Processor, T.run({new IRTranslator()}));
  }
};

} // namespace

TEST_F(HostSubtarget, PacksEveryPosition) {
  translate("gfx900", R"(declare <5 x i16> @g(<3 x half>)
                         define <5 x i16> @f(<3 x half> %a) {
                           %r = call <5 x i16> @g(<3 x half> %a)
                           ret <5 x i16> %r
                         })");
  check(R"(CHECK: (s32) = COPY $vgpr1
           CHECK-NOT: $vgpr2
           CHECK: (<3 x s16>) = G_BUILD_VECTOR
           CHECK: $vgpr1 = COPY
           CHECK-NEXT: KILL
           CHECK: (s32) = COPY $vgpr2
           CHECK: (<5 x s16>) = G_BUILD_VECTOR
           CHECK: $vgpr2 = COPY
           CHECK-NOT: $vgpr3)");
}

TEST_F(HostSubtarget, FollowsThisLLVMOnGFX7) {
  translate("gfx700",
            "define <2 x half> @f(<2 x half> %a) { ret <2 x half> %a }");
  check(AlwaysPacksHalves ? R"(CHECK-NOT: {{G_FPTRUNC|G_FPEXT|vgpr1}}
                               CHECK: $vgpr0 = COPY
                               CHECK-NOT: vgpr1)"
                          : R"(CHECK-COUNT-2: G_FPTRUNC
           CHECK-COUNT-2: G_FPEXT
           CHECK: $vgpr1 = COPY)");
}

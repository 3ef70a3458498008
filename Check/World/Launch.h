//===- Launch.h - How one workgroup starts ----------------------*- C++ -*-===//
//
// A thread is a lane of a wave: thread T is lane T % WaveSize of wave T /
// WaveSize. A function that is no kernel or compute shader runs on one wave.
//
//===----------------------------------------------------------------------===//

#ifndef QUADRILLE_CHECK_WORLD_LAUNCH_H
#define QUADRILLE_CHECK_WORLD_LAUNCH_H

#include "World/Processor.h"
#include "World/Scalar.h"
#include <array>
#include <vector>

namespace quadrille::check {

/// Addresses that both sides agree on.
namespace layout {
/// Flat addresses with these high halves lead to LDS and to private memory.
constexpr uint32_t LocalAperture = 0x10000, PrivateAperture = 0x20000;
/// What a kernel's dispatch, queue and argument pointers hold. The hidden
/// arguments follow the explicit ones, as in code object version 5.
constexpr uint64_t DispatchPacket = 0x7000'0000'0000, Queue = 0x7000'0001'0000,
                   KernelArguments = 0x7000'0002'0000;
/// What llvm.amdgcn.implicit.buffer.ptr gives a shader under Mesa.
constexpr uint64_t ImplicitBuffer = 0x7000'0003'0000;
/// From here on the machine puts its code and global variables, and the IR its
/// own copies of the variables. Neither touches the other's.
constexpr uint64_t MachineImage = 0x7100'0000'0000,
                   IRVariables = 0x7200'0000'0000;
/// Private memory below this belongs to the caller, who sees what is written
/// there. An entry point has no caller, and may start its stack at 0.
constexpr uint32_t StackBase = 0x4000;
} // namespace layout

struct Launch {
  /// For whatever else a side has to make up, such as stale registers.
  uint64_t Seed;
  /// For each wave, the lanes that are on. A pixel shader's helpers are not.
  llvm::SmallVector<uint64_t, 4> Exec;
  std::array<unsigned, 3> GroupSize, GroupId, GroupCount;
  /// By argument, then by thread, whether it is on or not. An inreg argument is
  /// the same throughout a wave. Empty for a kernel, whose arguments are in
  /// memory at layout::KernelArguments.
  std::vector<std::vector<Leaves>> Arguments;
  /// Where a kernel's hidden arguments are.
  uint64_t HiddenArguments = 0;
  /// The high half of a 32-bit constant pointer.
  uint32_t HighAddressBits = 0;

  std::array<unsigned, 3> workitemId(unsigned Thread) const {
    return {Thread % GroupSize[0], Thread / GroupSize[0] % GroupSize[1],
            Thread / GroupSize[0] / GroupSize[1] % GroupSize[2]};
  }
};

} // namespace quadrille::check

#endif // QUADRILLE_CHECK_WORLD_LAUNCH_H

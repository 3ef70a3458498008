//===- ImageIntrinsic.h - The operands of image intrinsics ------*- C++ -*-===//

#ifndef QUADRILLE_TARGET_IMAGEINTRINSIC_H
#define QUADRILLE_TARGET_IMAGEINTRINSIC_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/CodeGen/MachineInstr.h"
#include "llvm/IR/Intrinsics.h"
#include <array>
#include <optional>

namespace quadrille {

/// The roles of an image intrinsic's arguments, in the order of the arguments.
enum class ImageArg : uint8_t {
  Data,
  DMask,
  Offset,
  Bias,
  Compare,
  Gradients,
  Coordinates,
  Lod,
  Clamp,
  Mip,
  Resource,
  Sampler,
  Unorm,
  TexFailControl,
  CachePolicy,
};

/// The bit of the cache policy that marks an access as volatile.
inline constexpr uint32_t VolatilePolicy = 1U << 31;

/// One llvm.amdgcn.image.* intrinsic, as its name describes it.
struct ImageIntrinsic {
  enum class Operation : uint8_t {
    Sample,
    Gather4,
    GetLod,
    GetResInfo,
    Load,
    MSAALoad,
    Store,
    Atomic,
  };

  /// Null for any other intrinsic, and for ray tracing, which has no texels.
  static const ImageIntrinsic *get(llvm::Intrinsic::ID ID);
  static llvm::ArrayRef<ImageIntrinsic> all();

  llvm::Intrinsic::ID ID;
  Operation Kind;
  /// The name's part before the dimension, such as "sample.c.b".
  llvm::StringRef Mnemonic;
  /// Such as "2darray".
  llvm::StringRef Dimension;
  /// A "nortn" sample, which only warms the cache.
  bool IsPrefetch;

  /// The position of the first argument with this role.
  unsigned index(ImageArg Arg) const { return Starts[unsigned(Arg)]; }
  unsigned count(ImageArg Arg) const {
    return Starts[unsigned(Arg) + 1] - index(Arg);
  }
  bool has(ImageArg Arg) const { return count(Arg) != 0; }
  unsigned numArguments() const { return Starts.back(); }

  bool isMultisampled() const { return Dimension.ends_with("msaa"); }
  /// Whether the level of detail comes from neighbouring lanes.
  bool hasImplicitDerivative() const;
  /// Whether the dmask says which channels come back, one element each.
  bool returnsMaskedChannels() const;

  /// The intrinsic that means the same as this one with a zero for \p Arg, and
  /// lacks that argument. Null if there is none.
  const ImageIntrinsic *without(ImageArg Arg) const;

private:
  static std::optional<ImageIntrinsic> parse(llvm::Intrinsic::ID ID);

  std::array<uint8_t, unsigned(ImageArg::CachePolicy) + 2> Starts;
};

/// A generic instruction that calls an image intrinsic, before or after the
/// target has legalized it.
class ImageInstr {
public:
  static std::optional<ImageInstr> match(llvm::MachineInstr &MI);

  llvm::MachineInstr &instr() const { return *MI; }
  const ImageIntrinsic &form() const { return *Form; }

  /// Empty if the intrinsic has no such argument.
  llvm::MutableArrayRef<llvm::MachineOperand> operands(ImageArg Arg) const;
  llvm::MachineOperand &operand(ImageArg Arg) const {
    return operands(Arg).front();
  }
  /// Whether TFE or LWE adds a second result.
  bool hasStatus() const { return MI->getNumExplicitDefs() == 2; }

  /// Removes \p Arg and calls form().without(Arg), which must exist.
  void drop(ImageArg Arg);

private:
  ImageInstr(llvm::MachineInstr &MI, const ImageIntrinsic &Form)
      : MI(&MI), Form(&Form) {}

  llvm::MachineInstr *MI;
  const ImageIntrinsic *Form;
};

} // namespace quadrille

#endif // QUADRILLE_TARGET_IMAGEINTRINSIC_H

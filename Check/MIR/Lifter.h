//===- Lifter.h - Says in IR what one machine instruction does --*- C++ -*-===//
//
// A register has only a size and a shape. Its IR value keeps the type that it
// was computed in, and each reader asks for the type that it wants.
//
//===----------------------------------------------------------------------===//

#ifndef QUADRILLE_CHECK_MIR_LIFTER_H
#define QUADRILLE_CHECK_MIR_LIFTER_H

#include "World/Processor.h"
#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/NoFolder.h"
#include <string>

namespace quadrille::check {

/// An index is that of an operand of the current instruction. After a refusal
/// everything still returns a value of the type that was asked for.
class Lifter {
public:
  Lifter(const llvm::MachineFunction &MF, llvm::LLVMContext &Context);

  /// Makes \p Next the current instruction, and adopts its fast-math flags.
  void moveTo(const llvm::MachineInstr &Next);
  const llvm::MachineInstr &instr() const { return *MI; }
  llvm::StringRef opcodeName() const;
  int64_t immediate(unsigned Index);

  /// Integers or pointers, in the operand's shape.
  llvm::Type *plainType(unsigned Index);
  llvm::Type *plainType(llvm::LLT Ty);
  llvm::Type *integerType(unsigned Index);
  llvm::Type *realType(unsigned Index) { return realsLike(integerType(Index)); }
  llvm::Type *realsLike(llvm::Type *Integers);
  /// A bit for each lane.
  llvm::Type *maskType() { return B.getIntNTy(Chip.WaveSize); }
  unsigned widthOf(llvm::Type *Ty) const;

  llvm::Value *operand(unsigned Index);
  llvm::Value *as(llvm::Type *Ty, unsigned Index);
  llvm::Value *plain(unsigned Index) { return as(plainType(Index), Index); }
  llvm::Value *integer(unsigned Index) { return as(integerType(Index), Index); }
  llvm::Value *real(unsigned Index) { return as(realType(Index), Index); }
  /// A scalar condition is as wide as its register, and holds unless it is 0.
  llvm::Value *condition(unsigned Index);
  void define(unsigned Index, llvm::Value *Result);

  /// The same bits as a \p Ty. A boolean and a lane mask convert too.
  llvm::Value *convert(llvm::Value *From, llvm::Type *Ty);
  /// Cuts integers short, or extends them by undefined bits.
  llvm::Value *resize(llvm::Value *From, llvm::Type *Ty);
  llvm::Value *ballot(llvm::Value *Boolean);

  /// Gives up on the function. \p What goes before the name of the opcode.
  llvm::Value *refuse(const llvm::Twine &What = "", llvm::Type *Ty = nullptr);
  /// The first reason to give up, if there was one.
  const std::string &refusal() const { return Refusal; }

  const llvm::MachineFunction &MF;
  const llvm::MachineRegisterInfo &MRI;
  const Processor Chip;
  /// Folding would choose a value for undef.
  llvm::IRBuilder<llvm::NoFolder> B;

private:
  llvm::Value *maskOf(llvm::Value *Boolean);

  const llvm::MachineInstr *MI = nullptr;
  llvm::DenseMap<llvm::Register, llvm::Value *> Values;
  std::string Refusal;
};

/// Returns the first result, or null if it has defined the results itself.
using Lifting = llvm::Value *(*)(Lifter &);

template <typename Table, typename Key>
Lifting findRow(const Table &Rows, Key Wanted) {
  for (const auto &[Opcode, Lift] : Rows)
    if (Opcode == Wanted)
      return Lift;
  return nullptr;
}

/// The row for the current instruction in each table, or null.
Lifting findArithmetic(const Lifter &L);
Lifting findMovement(const Lifter &L);
Lifting findTargetInstruction(const Lifter &L);

/// Calls \p ID on the explicit operands, and defines the results. Where the
/// intrinsic takes any type, \p PrefersReals decides.
void liftAsCall(Lifter &L, llvm::Intrinsic::ID ID, bool PrefersReals = false);

/// The lesser or greater float, or a quiet NaN if either is a signalling one.
llvm::Value *buildIEEEMinOrMax(Lifter &L, bool IsMin, llvm::Value *X,
                               llvm::Value *Y);
/// Rounds the product, whatever the flags allow.
llvm::Value *buildUnfusedMultiplyAdd(Lifter &L, llvm::Value *X, llvm::Value *Y,
                                     llvm::Value *Addend);

} // namespace quadrille::check

#endif // QUADRILLE_CHECK_MIR_LIFTER_H

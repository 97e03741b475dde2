// Runs LLVM IR under the module's own data layout, whatever machine that
// describes.
//
// Unlike compiled code, the interpreter tracks poison, stops at undefined
// behaviour, and gives a pointer different bits in each address space, and so
// shows faults that this machine would hide. It runs no external code.

#ifndef SLOTBENCH_CHECK_INTERPRETER_INTERPRETER_H
#define SLOTBENCH_CHECK_INTERPRETER_INTERPRETER_H

#include "bench/check/interpreter/Arithmetic.h"
#include "bench/check/interpreter/Memory.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/ADT/Twine.h"

#include <deque>

namespace llvm {
class AllocaInst;
class BasicBlock;
class CallInst;
class Function;
class GEPOperator;
class GlobalVariable;
class IntrinsicInst;
class MemIntrinsic;
class Value;
} // namespace llvm

namespace slotbench::interpreter {

/// One thing that the caller of a function can see it do.
struct Effect {
  /// The start of a sentence that describes the effect, such as "returns". The
  /// values in `lanes` complete it.
  std::string verb;
  Lanes lanes;
};

struct Run {
  enum Ending : uint8_t { Returned, UndefinedBehaviour, TooLong, Unsupported };

  Ending ending = Returned;
  /// For any ending but `Returned`: what the function did, such as "divides by
  /// zero".
  std::string reason;
  /// In order: each call of an external void function, which is recorded but
  /// not run; the result; the final bytes behind each pointer argument.
  std::vector<Effect> effects;
  bool callsExternals = false;
  uint64_t steps = 0;
};

class Interpreter {
public:
  Interpreter(const llvm::DataLayout &layout, Choices choices)
      : layout(layout), memory(layout, choices) {}

  /// Calls `function` in fresh memory. Its arguments take `numbers` in turn,
  /// but a pointer gets the address of a buffer of its own.
  Run call(const llvm::Function &function, llvm::ArrayRef<int64_t> numbers,
           uint64_t maxSteps);

private:
  // Interpreter.cpp: values and control flow.
  /// Ends the run, unless it has ended already.
  void stop(Run::Ending ending, const llvm::Twine &reason);
  bool hasStopped() const { return run.ending != Run::Returned; }
  /// Returns the storage for the lanes (the scalars) of `value`. A constant is
  /// evaluated on first use.
  Lanes &lanesOf(const llvm::Value *value);
  void appendConstant(const llvm::Constant &constant, Lanes &lanes);
  void evaluate(const llvm::Operator &op, Lanes &result);
  void evaluatePure(const llvm::Operator &op, Operands operands, Lanes &result);
  void evaluateCall(const llvm::CallInst &call, Operands operands,
                    Lanes &result);
  /// Runs `function`, whose arguments must have been given their values.
  void runBody(const llvm::Function &function, Lanes &result);
  /// Returns the block that `terminator` branches to. For a return, it sets
  /// `result` and returns null.
  const llvm::BasicBlock *chooseSuccessor(const llvm::Instruction &terminator,
                                          Lanes &result);
  void setPhis(const llvm::BasicBlock &from, const llvm::BasicBlock &to);

  // Accesses.cpp: pointers and memory.
  Lane makePointer(uint64_t address, llvm::Type *type);
  uint64_t getAddress(const Lane &pointer, llvm::Type *type);
  /// Checks an access through an operand of `op`, and returns its address. If
  /// the access is invalid, stops the run and returns nothing.
  std::optional<uint64_t> access(const llvm::Operator &op, unsigned operand,
                                 uint64_t size, llvm::Align alignment,
                                 bool writes);
  uint64_t allocate(uint64_t size, llvm::Align alignment, bool pinned = false);
  void placeGlobal(const llvm::GlobalVariable &global, Lanes &pointer);
  Lane offsetPointer(const llvm::GEPOperator &op, Operands operands);
  void fillOrCopy(const llvm::MemIntrinsic &call, Operands operands);
  void accessUnderMask(const llvm::IntrinsicInst &call, Operands operands,
                       Lanes &result);
  /// These two return false if they do not know the operation.
  bool evaluateIntrinsic(const llvm::IntrinsicInst &call, Operands operands,
                         Lanes &result);
  bool evaluateAccess(const llvm::Operator &op, Operands operands,
                      Lanes &result);

  const llvm::DataLayout &layout;
  Memory memory;
  Run run;
  uint64_t stepLimit = 0;
  /// The functions that are being run. Recursion is unsupported, since each
  /// value has only one entry in `places`.
  llvm::SmallPtrSet<const llvm::Function *, 8> activeFunctions;
  llvm::DenseMap<const llvm::Value *, Lanes *> places;
  std::deque<Lanes> storage;
  /// Whether `places` has a constant that is valid only in the current run,
  /// such as the address of a global.
  bool hasStaleConstants = false;
  /// The addresses of the `alloca`s of the active functions.
  std::vector<uint64_t> stack;
};

} // namespace slotbench::interpreter

#endif // SLOTBENCH_CHECK_INTERPRETER_INTERPRETER_H

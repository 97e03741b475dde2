// Turns a workload into the bytes that each of its samples is given.

#ifndef SLOTBENCH_MEASURE_INPUT_H
#define SLOTBENCH_MEASURE_INPUT_H

#include "bench/ir/Counts.h"
#include "bench/plan/Plan.h"

namespace slotbench {

/// One workload at one size, imported and past its set-up step.
struct Input {
  Workload workload;
  /// The size that a family was asked for, or the slots that a file has.
  uint64_t slots = 0;
  IrCounts counts;
  std::string hash;
  std::optional<double> setupSeconds;

  /// For workers, which read it several times faster than text.
  std::string bytecode;
  /// The generated text or the user's own bytes, if `isAsWritten`. Otherwise an
  /// import or a set-up step has changed them, and this is the outcome as text
  /// for tools, or empty if the group has none.
  std::string source;
  bool isAsWritten = false;
  /// Why our MLIR cannot read a file that a tool may know. If this is set,
  /// `bytecode` is empty and the counts are zero.
  std::string unreadable;

  size_t getBytes() const { return bytecode.size() + source.size(); }
};

/// Generates or reads the input, and has a worker check it. Fails if it is
/// malformed, unless it is MLIR and `group` has a tool.
llvm::Expected<Input> prepareInput(const Group &group, uint64_t size,
                                   const Plan &plan);

/// Tries the plugins, pipelines and other builds of `plan` on an empty module,
/// so that a misspelling is refused before anything is measured.
llvm::Error checkVariants(const Plan &plan);

struct Inspection {
  enum Verdict { Valid, Unparsable, Invalid };

  Verdict verdict = Valid;
  std::string message;
  IrCounts counts;
};

/// Has a worker parse, verify and count MLIR, such as a tool's output.
llvm::Expected<Inspection> inspectIr(llvm::StringRef bytes, const Plan &plan);

} // namespace slotbench

#endif // SLOTBENCH_MEASURE_INPUT_H

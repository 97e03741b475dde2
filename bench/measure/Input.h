// Turns a workload (a source of IR) at one size into the IR that is given to
// workers (our measuring processes) and to external tools such as mlir-opt.

#ifndef SLOTBENCH_MEASURE_INPUT_H
#define SLOTBENCH_MEASURE_INPUT_H

#include "bench/measure/Source.h"

namespace slotbench {

/// One workload at one size, imported into MLIR and after its set-up passes.
struct Input {
  Workload workload;
  /// The size that was asked for, or the slots that a file has.
  uint64_t slots = 0;
  uint64_t ops = 0;
  /// The `input_hash` and `source_hash` in results; see InputHash.h.
  std::string hash, sourceHash;
  /// The size of all slots together, if it is known.
  std::optional<double> slotBytes;
  std::optional<double> setupNanoseconds;

  /// The IR for workers, which read bytecode several times faster than text.
  std::string bytecode;
  /// The IR for tools. If `isAsWritten`, it is the generated text or the user's
  /// own bytes. Otherwise an import or a set-up step has changed the IR, and
  /// this is the result as text, or empty if no tool is measured on it.
  std::string source;
  bool isAsWritten = false;
  /// Why our MLIR cannot read IR that a tool can. If this is set, `bytecode` is
  /// empty, and the counts come from the tool's generic form or are zero.
  std::string unreadable;

  size_t getBytes() const { return bytecode.size() + source.size(); }
};

/// Reads the source, and has a worker check it. Fails if it is malformed,
/// unless it is a user's MLIR that a tool of `group` can read.
llvm::Expected<Input> prepareInput(const CellGroup &group, uint64_t size,
                                   const Plan &plan);

llvm::Expected<Input> prepareInput(const CellGroup &group, uint64_t size,
                                   std::string source, const Plan &plan);

} // namespace slotbench

#endif // SLOTBENCH_MEASURE_INPUT_H

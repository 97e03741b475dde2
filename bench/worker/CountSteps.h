// Counts the instructions of each pass, in a process that runs under Callgrind.

#ifndef SLOTBENCH_WORKER_COUNTSTEPS_H
#define SLOTBENCH_WORKER_COUNTSTEPS_H

#include "bench/ir/Promoter.h"

namespace slotbench {

/// Runs the `steps` that `Promoter::splitIntoSteps` gave, and has Callgrind
/// dump a profile of each, labelled with its name. Returns the size of the IR
/// after each step, as `IrCounts::elements`.
llvm::Expected<std::vector<uint64_t>>
countSteps(Promoter &promoter, llvm::ArrayRef<std::string> steps);

/// The task --serve: counts the steps on each module of standard input, where a
/// module is its length in bytes, a newline, and the bytes. Answers each with a
/// line: the size of the IR before the first step, and after every step.
llvm::Error serveCounts(const VariantSpec &variant,
                        const mlir::DialectRegistry &registry,
                        llvm::raw_ostream &answer);

} // namespace slotbench

#endif // SLOTBENCH_WORKER_COUNTSTEPS_H

// The command line of slotbench-worker, the child process that measures a pass.

#ifndef SLOTBENCH_WORKER_FLAGS_H
#define SLOTBENCH_WORKER_FLAGS_H

#include "bench/worker/Tasks.h"

#include "llvm/Support/CommandLine.h"

namespace slotbench {

enum class Task : uint8_t {
  Measure,
  Try,
  VerifyEach,
  TimeFunctions,
  Prepare,
  Serve
};

struct WorkerFlags {
  template <typename T>
  using Flag = llvm::cl::opt<T>;
  template <typename T>
  using Flags = llvm::cl::list<T>;
  using Help = llvm::cl::desc;

  llvm::cl::OptionCategory category{"Worker options"};
  llvm::cl::cat ours{category};

  Flag<std::string> input{llvm::cl::Positional, Help("FILE"),
                          llvm::cl::init("-"), ours};
  Flags<std::string> variants{
      "variant", Help("NAME or LABEL=pipeline:PASSES; fused by default"), ours};
  Flags<std::string> passPlugins{"load-pass-plugin",
                                 Help("A library of passes"), ours};
  Flags<std::string> dialectPlugins{"load-dialect-plugin",
                                    Help("A library of dialects"), ours};
  Flag<std::string> setup{"setup", Help("Passes to run before promotion"),
                          ours};

  Flag<std::string> metric{"metric", Help("Take one sample of this metric"),
                           ours};
  Flag<double> seconds{"seconds", Help("How long a sample iterates"),
                       llvm::cl::init(0.1), ours};
  Flag<bool> reparse{
      "reparse",
      Help("Parse the input for each iteration, and do not clone it"), ours};
  Flags<uint64_t> parts{
      "part", Help("The bytes of standard input that each --variant takes"),
      ours};
  Flag<Task> task{
      Help("Instead of measuring:"),
      llvm::cl::values(
          clEnumValN(Task::Try, "try", "Only see that the variant exists"),
          clEnumValN(Task::VerifyEach, "verify-each",
                     "Run pass by pass, and verify after each"),
          clEnumValN(Task::TimeFunctions, "time-functions",
                     "Time the variant on each function alone"),
          clEnumValN(Task::Prepare, "prepare", "Only check, set up and count"),
          clEnumValN(Task::Serve, "serve",
                     "Count the passes' instructions on module after module")),
      llvm::cl::init(Task::Measure), ours};
  Flag<bool> isLlvm{"llvm-input", Help("Standard input is LLVM IR"), ours};
  Flag<Emit> emit{
      "emit", Help("The form in which --prepare passes the module on"),
      llvm::cl::values(clEnumValN(Emit::Text, "text", "MLIR"),
                       clEnumValN(Emit::Bytecode, "bytecode", "MLIR bytecode"),
                       clEnumValN(Emit::Functions, "functions",
                                  "Some functions, each as a module")),
      llvm::cl::init(Emit::Nothing), ours};
  Flag<bool> generic{"generic",
                     Help("Have --prepare only count, with no dialect loaded"),
                     ours};
  Flag<std::string> runningPass{
      "running-pass",
      Help("A file in which to keep the name of the running pass"), ours};

  /// Whether a person started the worker directly, and `slotbench` did not.
  bool isByHand() const { return task == Task::Measure && metric.empty(); }
};

} // namespace slotbench

#endif // SLOTBENCH_WORKER_FLAGS_H

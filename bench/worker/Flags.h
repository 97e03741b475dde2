// The worker's command line.

#ifndef SLOTBENCH_WORKER_FLAGS_H
#define SLOTBENCH_WORKER_FLAGS_H

#include "llvm/Support/CommandLine.h"

namespace slotbench {

enum class Emit : uint8_t { Nothing, Text, Bytecode };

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
  Flag<bool> onlyTry{"try", Help("Only see that the variant exists"), ours};
  Flag<bool> prepare{"prepare", Help("Only check, set up and count"), ours};
  Flag<bool> isLlvm{"llvm-input", Help("Standard input is LLVM IR"), ours};
  Flag<Emit> emit{
      "emit", Help("The form in which --prepare passes the module on"),
      llvm::cl::values(clEnumValN(Emit::Text, "text", "MLIR"),
                       clEnumValN(Emit::Bytecode, "bytecode", "MLIR bytecode")),
      llvm::cl::init(Emit::Nothing), ours};

  bool isByHand() const { return metric.empty() && !prepare && !onlyTry; }
};

} // namespace slotbench

#endif // SLOTBENCH_WORKER_FLAGS_H
